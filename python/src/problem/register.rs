//! Numbering Python objects. A dict could do this, but would box every number.

use hashbrown::HashTable;
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyFloat};

use super::draft::{ROOM, push};
use crate::{
    errors::invalid,
    room,
    values::{Any, show},
};

/// Distinct objects, numbered in order of arrival. Python's equality tells them apart.
pub struct Register<'py> {
    /// What the objects are, for messages.
    noun: &'static str,
    /// The hash and the number of each object.
    numbers: HashTable<(u64, usize)>,
    pub objects: Vec<Any<'py>>,
}

impl<'py> Register<'py> {
    pub fn new(noun: &'static str) -> Self {
        Self { noun, numbers: HashTable::with_capacity(ROOM), objects: Vec::with_capacity(ROOM) }
    }

    #[inline]
    pub fn find(&self, object: &Any<'py>) -> PyResult<Option<usize>> {
        let hash = self.hash(object)?;
        for &(other, number) in self.numbers.iter_hash(hash) {
            let known = &self.objects[number];
            if other == hash && (known.is(object) || known.eq(object)?) {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    /// Adds an object that was not found.
    pub fn add(&mut self, object: &Any<'py>) -> PyResult<usize> {
        if object.cast::<PyFloat>().is_ok_and(|float| float.value().is_nan()) {
            return Err(invalid(format_args!("{} nan is not equal to itself", self.noun)));
        }
        let (hash, number) = (self.hash(object)?, self.objects.len());
        if number == self.numbers.capacity() {
            room::check(number.saturating_mul(40), "items")?;
        }
        push(&mut self.objects, object.clone(), "items")?;
        self.numbers.insert_unique(hash, (hash, number), |&(hash, _)| hash);
        Ok(number)
    }

    /// An integer is its own hash in Python, and the table needs all bits to vary.
    #[inline]
    fn hash(&self, object: &Any<'py>) -> PyResult<u64> {
        match object.hash() {
            Ok(hash) => {
                let product = u128::from(hash as u64) * 0x9e37_79b9_7f4a_7c15;
                Ok(product as u64 ^ (product >> 64) as u64)
            }
            Err(error) if error.is_instance_of::<PyTypeError>(object.py()) => {
                Err(PyTypeError::new_err(format!("{} {} is not hashable", self.noun, show(object))))
            }
            Err(error) => Err(error),
        }
    }
}
