//! The memory of one kernel on the device, and the staging memory of a slice. The bindings are
//! those of `tasks.wgsl`.

use std::sync::{Arc, OnceLock};

use wgpu::{Buffer, BufferUsages as Usage, CommandEncoder, ComputePipeline, MapMode};

use super::Gpu;
use crate::DeviceError;

/// The words of the orders, and those of the tally that come before the counts for the bays.
pub(super) const ORDERS: usize = 4;
pub(super) const TALLY_HEAD: usize = 2;

pub(super) struct Buffers {
    pub orders: Buffer,
    pub tally: Buffer,
    pub queue: Buffer,
    pub bays: Buffer,
    pub bindings: wgpu::BindGroup,
}

pub(super) fn bytes(words: usize) -> u64 {
    4 * words as u64
}

fn buffer(gpu: &Gpu, size: u64, usage: Usage, mapped_at_creation: bool) -> Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation,
    })
}

impl Buffers {
    /// `sizes` are the bytes of the tally, the queue, the bays and the workers' memory.
    pub fn new(
        gpu: &Gpu,
        pipeline: &ComputePipeline,
        sizes: [u64; 4],
    ) -> Result<Self, DeviceError> {
        let orders = buffer(gpu, bytes(ORDERS), Usage::UNIFORM | Usage::COPY_DST, false);
        let usage = Usage::STORAGE | Usage::COPY_DST | Usage::COPY_SRC;
        let [tally, queue, bays, memory] = sizes.map(|size| buffer(gpu, size, usage, false));
        gpu.health()?;
        let entries = [(0, &orders), (1, &tally), (2, &queue), (3, &bays), (4, &memory)].map(
            |(binding, it)| wgpu::BindGroupEntry { binding, resource: it.as_entire_binding() },
        );
        let layout = &pipeline.get_bind_group_layout(0);
        let description = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        let bindings = gpu.device.create_bind_group(&description);
        Ok(Self { orders, tally, queue, bays, bindings })
    }
}

/// Host memory that a slice's input and output pass through. It is mapped between slices.
pub(super) struct Staging {
    up: Buffer,
    down: Buffer,
    /// The bytes of each that the slice has used so far.
    filled: [u64; 2],
    /// Whether each could be mapped again, once the slice has ended.
    mapped: Arc<[OnceLock<bool>; 2]>,
}

impl Staging {
    pub fn new(gpu: &Gpu, size: u64) -> Self {
        let up = buffer(gpu, size, Usage::MAP_WRITE | Usage::COPY_SRC, true);
        let down = buffer(gpu, size, Usage::MAP_READ | Usage::COPY_DST, false);
        Self { up, down, filled: [0; 2], mapped: Arc::default() }
    }

    /// Has these words copied to a place in a buffer.
    pub fn upload(
        &mut self,
        commands: &mut CommandEncoder,
        words: &[u32],
        (target, word): (&Buffer, usize),
    ) -> Result<(), DeviceError> {
        let (start, size) = (self.filled[0], bytes(words.len()));
        if size > 0 {
            let mut view =
                self.up.get_mapped_range_mut(start..start + size).map_err(|_| DeviceError::Lost)?;
            view.copy_from_slice(bytemuck::cast_slice(words));
            commands.copy_buffer_to_buffer(&self.up, start, target, bytes(word), size);
            self.filled[0] += size.next_multiple_of(wgpu::MAP_ALIGNMENT);
        }
        Ok(())
    }

    /// Has words of a buffer copied to the host, after those of earlier calls.
    pub fn download(
        &mut self,
        commands: &mut CommandEncoder,
        from: (&Buffer, usize),
        words: usize,
    ) {
        commands.copy_buffer_to_buffer(
            from.0,
            bytes(from.1),
            &self.down,
            self.filled[1],
            bytes(words),
        );
        self.filled[1] += bytes(words);
    }

    /// Hands the memory to the device until these commands have run.
    pub fn release(&mut self, commands: &CommandEncoder) {
        self.up.unmap();
        self.mapped = Arc::default();
        let both = [
            (&self.up, MapMode::Write, self.up.size()),
            (&self.down, MapMode::Read, self.filled[1]),
        ];
        for (index, (buffer, mode, size)) in both.into_iter().enumerate() {
            let mapped = self.mapped.clone();
            let note = move |outcome: Result<(), _>| _ = mapped[index].set(outcome.is_ok());
            commands.map_buffer_on_submit(buffer, mode, ..size, note);
        }
    }

    /// Whether the slice has ended, for better or worse.
    pub fn is_back(&self) -> bool {
        self.mapped.iter().all(|it| it.get().is_some())
    }

    /// Shows all that was downloaded, and makes ready for another slice.
    pub fn read<T>(&mut self, reader: impl FnOnce(&[u32]) -> T) -> Result<T, DeviceError> {
        let size = std::mem::take(&mut self.filled)[1];
        let is_mapped = self.mapped.iter().all(|it| it.get() == Some(&true));
        let view = is_mapped.then(|| self.down.get_mapped_range(..size).ok()).flatten();
        let read = reader(bytemuck::cast_slice(&view.ok_or(DeviceError::Lost)?));
        self.down.unmap();
        Ok(read)
    }
}
