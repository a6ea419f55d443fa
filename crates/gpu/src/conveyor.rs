//! Sharing a device among threads.
//!
//! Each kernel has one conveyor in a process, and each thread a [`Port`] on it. No thread belongs
//! to the conveyor: whichever comes by drives the belt for a turn, for everybody's parcels.

use std::{
    collections::{HashMap, VecDeque},
    panic::{AssertUnwindSafe, catch_unwind},
    process,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError, Weak,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver, Sender},
    },
};

use crate::{
    DeviceError, DeviceKind,
    device::{Belt, Gpu},
    kernel::{Build, Kernel},
    parcel::{Consignment, Parcel},
};

/// Opening a device can take a second, so it stays open. A conveyor, with the device's memory
/// that it holds, lasts only as long as its ports.
static OPEN: Mutex<Option<Open>> = Mutex::new(None);

pub(crate) struct Open {
    pub gpu: Arc<Gpu>,
    conveyors: HashMap<Kernel, Weak<Conveyor>>,
}

/// Opens the chosen device, unless it is open and well.
pub fn open() -> Result<(), DeviceError> {
    with_device(|_| Ok(()))
}

pub(crate) fn with_device<T>(
    action: impl FnOnce(&mut Open) -> Result<T, DeviceError>,
) -> Result<T, DeviceError> {
    claim_process()?;
    let mut open = lock(&OPEN);
    open.take_if(|open| open.gpu.health().is_err());
    match &mut *open {
        Some(open) => action(open),
        none => {
            action(none.insert(Open { gpu: Arc::new(Gpu::open()?), conveyors: HashMap::new() }))
        }
    }
}

/// Fails in the child of a process that has loaded the drivers, where calling them could hang.
pub(crate) fn claim_process() -> Result<(), DeviceError> {
    static OWNER: OnceLock<u32> = OnceLock::new();
    if *OWNER.get_or_init(process::id) == process::id() { Ok(()) } else { Err(DeviceError::Forked) }
}

pub(crate) struct Conveyor {
    desk: Mutex<Desk>,
    turned: Condvar,
    kind: DeviceKind,
    workers: usize,
    /// Tasks that have been sent, and are not known to be done.
    tasks: AtomicUsize,
}

struct Desk {
    /// Absent while a thread drives it, and after a failure.
    belt: Option<Belt>,
    waiting: VecDeque<Consignment>,
    failure: Option<DeviceError>,
}

impl Conveyor {
    pub fn new(gpu: &Arc<Gpu>, kernel: Kernel, build: Build) -> Result<Arc<Self>, DeviceError> {
        let belt = Belt::new(gpu, kernel, build)?;
        let (kind, workers) = (gpu.kind(), belt.workers());
        let desk = Mutex::new(Desk { belt: Some(belt), waiting: VecDeque::new(), failure: None });
        Ok(Arc::new(Self { desk, turned: Condvar::new(), kind, workers, tasks: 0.into() }))
    }

    fn turn(&self, waits: bool) -> Result<(), DeviceError> {
        let mut desk = lock(&self.desk);
        desk.failure.map_or(Ok(()), Err)?;
        let Some(mut belt) = desk.belt.take() else {
            if waits {
                drop(self.turned.wait(desk));
            }
            return Ok(());
        };
        belt.accept(desk.waiting.drain(..));
        drop(desk);
        let backlog = belt.backlog();
        // The sender may have lost interest.
        let deliver = |Consignment { parcel, sender }| drop(sender.send(parcel));
        // wgpu panics if it finds the device lost while it waits for it.
        let outcome = catch_unwind(AssertUnwindSafe(|| belt.turn(waits, deliver)));
        let outcome = outcome.unwrap_or_else(|_| Err(belt.fail(DeviceError::Lost)));
        self.tasks.fetch_sub(backlog.saturating_sub(belt.backlog()), Ordering::Relaxed);
        let mut desk = lock(&self.desk);
        (desk.belt, desk.failure) = (outcome.is_ok().then_some(belt), outcome.err());
        self.turned.notify_all();
        outcome
    }
}

/// One thread's place at a conveyor.
pub(crate) struct Port {
    conveyor: Arc<Conveyor>,
    sender: Sender<Parcel>,
    returns: Receiver<Parcel>,
}

impl Port {
    pub fn open(kernel: Kernel) -> Result<Self, DeviceError> {
        with_device(|Open { gpu, conveyors }| {
            let known = conveyors.get(&kernel).and_then(Weak::upgrade);
            let conveyor =
                known.map_or_else(|| Conveyor::new(gpu, kernel, kernel.build(gpu.kind())), Ok)?;
            conveyors.insert(kernel, Arc::downgrade(&conveyor));
            Ok(Self::at(conveyor))
        })
    }

    pub fn at(conveyor: Arc<Conveyor>) -> Self {
        let (sender, returns) = mpsc::channel();
        Self { conveyor, sender, returns }
    }

    pub fn kind(&self) -> DeviceKind {
        self.conveyor.kind
    }

    /// The tasks of all ports that are under way, for each that the device can run at once.
    pub fn load(&self) -> f32 {
        self.conveyor.tasks.load(Ordering::Relaxed) as f32 / self.conveyor.workers as f32
    }

    /// Queues a parcel. It leaves at the next [`turn`](Self::turn) of any port.
    pub fn send(&self, parcel: Parcel) {
        self.conveyor.tasks.fetch_add(parcel.tasks, Ordering::Relaxed);
        let consignment = Consignment { parcel, sender: self.sender.clone() };
        lock(&self.conveyor.desk).waiting.push_back(consignment);
    }

    /// Keeps the device busy and, if `waits`, waits for one slice to end.
    pub fn turn(&self, waits: bool) -> Result<(), DeviceError> {
        self.conveyor.turn(waits)
    }

    /// A parcel that has come back.
    pub fn receive(&self) -> Option<Parcel> {
        self.returns.try_recv().ok()
    }

    /// Disowns the parcels that are under way.
    pub fn forget(&mut self) {
        (self.sender, self.returns) = mpsc::channel();
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
