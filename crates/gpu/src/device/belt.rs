//! Moving parcels to the device and back, a slice at a time.
//!
//! A slice uploads new parcels into free bays and posts their tasks, runs the kernel for a fixed
//! budget, and downloads the tally and the parcels that an earlier tally showed to be done. Several
//! slices are in flight, so the host fills and empties some while the device runs another.

use std::{collections::VecDeque, sync::Arc};

use super::{
    Gpu,
    buffers::{Buffers, Staging, TALLY_HEAD, bytes},
};
use crate::{
    DeviceError, DeviceKind,
    kernel::{Build, Kernel},
    parcel::{BAY_WORDS, Consignment},
};

/// The most tasks in a parcel, which sets the size of the queue.
const MAX_TASKS: usize = 4096;

/// With fewer tasks than this share of the workers, the device counts as idle.
const IDLE_SHARE: usize = 8;

/// One runs and one waits its turn, while the host empties and fills the third.
const SLICES_IN_FLIGHT: usize = 3;

/// The turns of the loop with which a workgroup signs off.
const SIGNATURE: u32 = 2;

pub(crate) struct Belt {
    gpu: Arc<Gpu>,
    build: Build,
    pipeline: wgpu::ComputePipeline,
    buffers: Buffers,
    waiting: VecDeque<Consignment>,
    bays: Vec<Bay>,
    free_bays: Vec<usize>,
    /// Bays whose tasks are all done, and that no slice fetches yet.
    done_bays: VecDeque<usize>,
    /// The most bays that one slice fills, and that it fetches.
    bays_per_slice: usize,
    in_flight: VecDeque<Slice>,
    spare: Vec<Staging>,
    /// The tasks ever posted, and the signatures due from the slices that have ended. Like the
    /// counts of the tally, they wrap round.
    posted: u32,
    signatures: u32,
    /// The tasks in bays that are not known to be done.
    unfinished: usize,
}

#[derive(Default)]
struct Bay {
    consignment: Option<Consignment>,
    is_running: bool,
    /// What the tally will say of this bay when its tasks are done.
    due: u32,
}

struct Slice {
    staging: Staging,
    submission: wgpu::SubmissionIndex,
    fetched: Vec<usize>,
}

impl Belt {
    pub fn new(gpu: &Arc<Gpu>, kernel: Kernel, mut build: Build) -> Result<Self, DeviceError> {
        let limits = gpu.device.limits();
        let largest = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size);
        build.groups = build.groups.min((largest / build.memory_per_group as u64).max(1) as usize);
        let bays = match gpu.kind {
            DeviceKind::Discrete => 512,
            DeviceKind::Integrated | DeviceKind::Other => 128,
            DeviceKind::Software => 32,
        };
        let bays_per_slice = bays / 16;
        let memory = (build.groups * build.memory_per_group) as u64;
        let pipeline = gpu.pipeline(kernel, &build);
        gpu.health()?;
        let sizes =
            [bytes(TALLY_HEAD + bays), bytes(bays * MAX_TASKS), bytes(bays * BAY_WORDS), memory];
        let buffers = Buffers::new(gpu, &pipeline, sizes)?;
        // Room for a bay more covers the orders, the tally and the padding.
        let staged = bytes((bays_per_slice + 1) * (BAY_WORDS + MAX_TASKS));
        let spare = (0..SLICES_IN_FLIGHT).map(|_| Staging::new(gpu, staged)).collect();
        gpu.health()?;
        Ok(Self {
            gpu: gpu.clone(),
            build,
            pipeline,
            buffers,
            waiting: VecDeque::new(),
            bays: (0..bays).map(|_| Bay::default()).collect(),
            free_bays: (0..bays).rev().collect(),
            done_bays: VecDeque::new(),
            bays_per_slice,
            in_flight: VecDeque::new(),
            spare,
            posted: 0,
            signatures: 0,
            unfinished: 0,
        })
    }

    /// How many tasks the device runs at once.
    pub fn workers(&self) -> usize {
        self.build.groups * self.build.tasks_per_group
    }

    /// The tasks that have been accepted, and are not known to be done.
    pub fn backlog(&self) -> usize {
        self.unfinished + self.waiting.iter().map(|it| it.parcel.tasks).sum::<usize>()
    }

    pub fn accept(&mut self, consignments: impl Iterator<Item = Consignment>) {
        self.waiting.extend(consignments);
    }

    /// Retires the device, and gives the first cause.
    pub fn fail(&self, error: DeviceError) -> DeviceError {
        self.gpu.fail(error)
    }

    /// Delivers what has come back, and starts further slices. If `waits`, one slice at least has
    /// ended by then, unless there is no work.
    pub fn turn(&mut self, waits: bool, deliver: impl Fn(Consignment)) -> Result<(), DeviceError> {
        self.try_turn(waits, deliver).map_err(|error| self.fail(error))
    }

    fn try_turn(&mut self, waits: bool, deliver: impl Fn(Consignment)) -> Result<(), DeviceError> {
        self.launch_all()?;
        let Some(oldest) = self.in_flight.front() else { return Ok(()) };
        let submission_index = Some(oldest.submission.clone());
        let wait = wgpu::PollType::Wait { submission_index, timeout: None };
        let poll = if waits { wait } else { wgpu::PollType::Poll };
        self.gpu.device.poll(poll).map_err(DeviceError::driver)?;
        self.gpu.health()?;
        // Slices that come back meanwhile wait for the next turn, or this one might never end.
        for _ in 0..self.in_flight.iter().take_while(|slice| slice.staging.is_back()).count() {
            self.land(&deliver)?;
            self.launch_all()?;
        }
        Ok(())
    }

    fn launch_all(&mut self) -> Result<(), DeviceError> {
        while (self.unfinished > 0 || !self.done_bays.is_empty() || self.can_fill())
            && let Some(staging) = self.spare.pop()
        {
            self.launch(staging)?;
        }
        self.gpu.health()
    }

    fn can_fill(&self) -> bool {
        !self.waiting.is_empty() && !self.free_bays.is_empty()
    }

    fn launch(&mut self, mut staging: Staging) -> Result<(), DeviceError> {
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        self.fill_bays(&mut staging, &mut commands)?;
        let Build { slice, patience, idle_patience, groups, .. } = self.build;
        let is_idle = self.waiting.is_empty() && self.unfinished * IDLE_SHARE <= self.workers();
        let orders =
            [self.posted, slice, if is_idle { idle_patience } else { patience }, SIGNATURE];
        staging.upload(&mut commands, &orders, (&self.buffers.orders, 0))?;

        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.buffers.bindings, &[]);
        pass.dispatch_workgroups(groups as u32, 1, 1);
        drop(pass);

        staging.download(&mut commands, (&self.buffers.tally, 0), TALLY_HEAD + self.bays.len());
        let fetched = self.done_bays.len().min(self.bays_per_slice);
        let fetched: Vec<usize> = self.done_bays.drain(..fetched).collect();
        for &bay in &fetched {
            let words =
                self.bays[bay].consignment.as_ref().map_or(0, |it| it.parcel.records().len());
            staging.download(&mut commands, (&self.buffers.bays, bay * BAY_WORDS), words);
        }
        staging.release(&commands);
        let submission = self.gpu.queue.submit([commands.finish()]).ok_or(DeviceError::Lost)?;
        self.in_flight.push_back(Slice { staging, submission, fetched });
        Ok(())
    }

    /// Uploads waiting parcels, and posts the address of each task in the queue, which is a ring.
    fn fill_bays(
        &mut self,
        staging: &mut Staging,
        commands: &mut wgpu::CommandEncoder,
    ) -> Result<(), DeviceError> {
        let count = self.waiting.len().min(self.free_bays.len()).min(self.bays_per_slice);
        let free = self.free_bays.drain(self.free_bays.len() - count..).rev();
        let mut addresses = Vec::new();
        for (index, consignment) in free.zip(self.waiting.drain(..count)) {
            let (bay, parcel, start) =
                (&mut self.bays[index], &consignment.parcel, index * BAY_WORDS);
            assert!(parcel.words.len() <= BAY_WORDS && (1..=MAX_TASKS).contains(&parcel.tasks));
            staging.upload(commands, &parcel.words, (&self.buffers.bays, start))?;
            addresses.extend((0..parcel.tasks).map(|task| (start + task * parcel.stride) as u32));
            let due = bay.due.wrapping_add(parcel.tasks as u32);
            *bay = Bay { consignment: Some(consignment), is_running: true, due };
        }
        let ring = self.bays.len() * MAX_TASKS;
        let next = self.posted as usize % ring;
        let (before, after) = addresses.split_at(addresses.len().min(ring - next));
        self.posted = self.posted.wrapping_add(addresses.len() as u32);
        self.unfinished += addresses.len();
        staging.upload(commands, before, (&self.buffers.queue, next))?;
        staging.upload(commands, after, (&self.buffers.queue, 0))
    }

    /// Takes in the oldest slice, which has ended.
    fn land(&mut self, deliver: impl Fn(Consignment)) -> Result<(), DeviceError> {
        let Some(Slice { mut staging, fetched, .. }) = self.in_flight.pop_front() else {
            return Ok(());
        };
        let signers = self.build.groups * self.gpu.signers();
        self.signatures = self.signatures.wrapping_add(SIGNATURE * signers as u32);
        staging.read(|words| {
            let (tally, mut records) = words.split_at(TALLY_HEAD + self.bays.len());
            if tally[1] != self.signatures {
                return Err(DeviceError::CutShort);
            }
            self.unfinished = 0;
            for (index, (bay, &done)) in self.bays.iter_mut().zip(&tally[TALLY_HEAD..]).enumerate()
            {
                self.unfinished += bay.due.wrapping_sub(done) as usize;
                if bay.is_running && done == bay.due {
                    bay.is_running = false;
                    self.done_bays.push_back(index);
                }
            }
            for bay in fetched {
                let mut consignment = self.bays[bay].consignment.take().expect("the bay is full");
                let (results, rest) = records.split_at(consignment.parcel.records().len());
                consignment.parcel.words[..results.len()].copy_from_slice(results);
                records = rest;
                self.free_bays.push(bay);
                deliver(consignment);
            }
            Ok(())
        })??;
        self.spare.push(staging);
        Ok(())
    }
}
