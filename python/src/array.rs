//! Reading arrays of any numeric type, byte order and layout, through the buffer protocol.

use std::ops::Range;

use pyo3::{
    buffer::{ElementType, PyUntypedBuffer},
    exceptions::PyTypeError,
    prelude::*,
    sync::PyOnceLock,
    types::PyType,
};

use crate::values::{Any, has, show};

/// What elements are read as.
pub trait Cell: Copy {
    /// A negative number stands for anything that is not a natural number.
    fn from_number(number: i64) -> Self;
}

/// 255 stands for everything that is not from 0 to 254.
impl Cell for u8 {
    #[inline]
    fn from_number(number: i64) -> Self {
        Self::try_from(number).unwrap_or(Self::MAX)
    }
}

impl Cell for i64 {
    #[inline]
    fn from_number(number: i64) -> Self {
        number
    }
}

/// Whether this is NumPy's own kind of array, which spares a look for a mask or other attributes.
pub fn is_ndarray(object: &Any<'_>) -> bool {
    static NDARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let (py, kind) = (object.py(), object.get_type());
    if NDARRAY.get(py).is_none()
        && kind.fully_qualified_name().is_ok_and(|it| it == "numpy.ndarray")
    {
        let _ = NDARRAY.set(py, kind.clone().unbind());
    }
    NDARRAY.get(py).is_some_and(|ndarray| kind.is(ndarray))
}

/// An array with at least one axis, whose memory is held for as long as this lives.
pub struct Array<'py> {
    object: Any<'py>,
    buffer: PyUntypedBuffer,
    kind: ElementType,
    swapped: bool,
}

/// Elements at equal distances, by their offsets in bytes from the array's first element.
#[derive(Clone, Copy)]
struct Lane {
    start: isize,
    step: isize,
    len: usize,
}

impl<'py> Array<'py> {
    pub fn new(object: &Any<'py>) -> PyResult<Self> {
        use ElementType::{Bool, Float, SignedInteger, UnsignedInteger};
        let refusal = || {
            let kind = object.get_type().name()?;
            Err(PyTypeError::new_err(match object.getattr("dtype") {
                Ok(dtype) if object.hasattr("__array_interface__")? => {
                    format!("expected an array of integers or booleans, not of {dtype}")
                }
                _ => format!("expected a NumPy array, not a {kind}; convert it with numpy.asarray"),
            }))
        };
        let Ok(buffer) = PyUntypedBuffer::get(object) else { return refusal() };
        if !is_ndarray(object) && has(object, pyo3::intern!(object.py(), "mask"))? {
            return Err(PyTypeError::new_err("the array has a mask; fill it with .filled(0)"));
        }
        let kind = ElementType::from_format(buffer.format());
        let size = match kind {
            Bool => 1,
            SignedInteger { bytes } | UnsignedInteger { bytes } | Float { bytes: bytes @ 4.. } => {
                bytes
            }
            _ => return refusal(),
        };
        if size != buffer.item_size() || buffer.suboffsets().is_some() || buffer.dimensions() == 0 {
            return refusal();
        }
        let foreign: &[u8] = if cfg!(target_endian = "little") { b">!" } else { b"<" };
        let swapped = foreign.contains(&buffer.format().to_bytes()[0]);
        Ok(Self { object: object.clone(), buffer, kind, swapped })
    }

    pub fn shape(&self) -> &[usize] {
        self.buffer.shape()
    }

    /// The element at a place in row-major order, as it is quoted in a message.
    pub fn show(&self, mut place: usize) -> String {
        let mut indices = vec![0; self.shape().len()];
        for (index, length) in indices.iter_mut().zip(self.shape()).rev() {
            (*index, place) = (place % length, place / length);
        }
        let indices = pyo3::types::PyTuple::new(self.object.py(), indices);
        let element = indices.and_then(|indices| self.object.get_item(indices));
        element.map_or_else(|_| show(&self.object), |element| element.to_string())
    }

    /// Appends the elements at these indices of the first axis, in row-major order.
    pub fn read<T: Cell>(&self, indices: Range<usize>, out: &mut Vec<T>) {
        let (shape, strides) = (self.shape(), self.buffer.strides());
        assert!(indices.end <= shape[0], "the indices lie within the array");
        if self.buffer.is_c_contiguous() {
            let (inner, size) = (shape[1..].iter().product::<usize>(), self.buffer.item_size());
            let start = (indices.start * inner * size) as isize;
            self.read_lane(Lane { start, step: size as isize, len: indices.len() * inner }, out);
        } else {
            let start = indices.start as isize * strides[0];
            self.read_axis(1, Lane { start, step: strides[0], len: indices.len() }, out);
        }
    }

    /// Reads the blocks that start at the places of `outer`, and extend along `axis` and the rest.
    fn read_axis<T: Cell>(&self, axis: usize, outer: Lane, out: &mut Vec<T>) {
        let Some(&len) = self.shape().get(axis) else { return self.read_lane(outer, out) };
        for index in 0..outer.len {
            let start = outer.start + index as isize * outer.step;
            self.read_axis(axis + 1, Lane { start, step: self.buffer.strides()[axis], len }, out);
        }
    }

    fn read_lane<T: Cell>(&self, lane: Lane, out: &mut Vec<T>) {
        use ElementType::{Bool, Float, SignedInteger, UnsignedInteger};
        macro_rules! integers {
            ($type:ty) => {
                self.decode(lane, out, |bytes| <$type>::from_ne_bytes(bytes) as i64)
            };
        }
        let whole = |float: f64| if float as i64 as f64 == float { float as i64 } else { -1 };
        match self.kind {
            Bool => self.decode(lane, out, |[byte]| (byte != 0).into()),
            SignedInteger { bytes: 1 } => integers!(i8),
            SignedInteger { bytes: 2 } => integers!(i16),
            SignedInteger { bytes: 4 } => integers!(i32),
            UnsignedInteger { bytes: 1 } => integers!(u8),
            UnsignedInteger { bytes: 2 } => integers!(u16),
            UnsignedInteger { bytes: 4 } => integers!(u32),
            Float { bytes: 4 } => self.decode(lane, out, |it| whole(f32::from_ne_bytes(it).into())),
            Float { .. } => self.decode(lane, out, |bytes| whole(f64::from_ne_bytes(bytes))),
            _ => self.decode(lane, out, i64::from_ne_bytes),
        }
    }

    #[inline]
    fn decode<const N: usize, T: Cell>(
        &self,
        Lane { start, step, len }: Lane,
        out: &mut Vec<T>,
        number: impl Fn([u8; N]) -> i64,
    ) {
        assert_eq!(N, self.buffer.item_size());
        let first = self.buffer.buf_ptr().cast::<u8>().wrapping_offset(start);
        // SAFETY: lanes are made from the buffer's own shape and strides, so each offset is that
        // of an element, which has N bytes. The buffer is held, and a byte array has no alignment.
        let bytes = move |offset: isize| unsafe { first.offset(offset).cast::<[u8; N]>().read() };
        let cell = |bytes| T::from_number(number(bytes));
        if step == N as isize && !self.swapped {
            // With a constant step, the compiler uses vectors.
            out.extend((0..len).map(|index| cell(bytes((index * N) as isize))));
        } else {
            out.extend((0..len).map(|index| {
                let mut bytes = bytes(index as isize * step);
                if self.swapped {
                    bytes.reverse();
                }
                cell(bytes)
            }));
        }
    }
}
