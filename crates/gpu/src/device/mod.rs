//! Finding and opening a device, and compiling kernels for it. This folder holds all use of wgpu.

mod belt;
mod buffers;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock},
};

pub(crate) use belt::Belt;
use pollster::block_on;
use wgpu::{Adapter, Backends, ComputePipeline, DeviceType, DownlevelFlags, Limits};

use crate::{
    Device, DeviceError, DeviceKind, adapter,
    conveyor::lock,
    kernel::{Build, GROUP, Kernel},
    parcel::{BAY_WORDS, GIVEN_UP},
};

/// An open device.
pub(crate) struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    kind: DeviceKind,
    /// The first thing that went wrong. wgpu reports most errors here, and then carries on.
    failure: Arc<OnceLock<DeviceError>>,
    pipelines: Mutex<HashMap<Kernel, ComputePipeline>>,
}

pub(crate) fn list() -> Result<Vec<Device>, DeviceError> {
    let describe = |adapter: &Adapter| {
        let info = adapter.get_info();
        let driver = format!("{} {}", info.driver, info.driver_info).trim().to_owned();
        let (kind, backend) = (kind(adapter), info.backend.to_str());
        Device { name: info.name, kind, backend, driver, is_chosen: false }
    };
    Ok(adapters().iter().map(describe).collect())
}

/// The adapters that can run the kernels, the most able first.
fn adapters() -> Vec<Adapter> {
    if wgpu::Instance::enabled_backend_features().is_empty() {
        return Vec::new();
    }
    let mut description = wgpu::InstanceDescriptor::new_without_display_handle();
    description.flags = wgpu::InstanceFlags::empty();
    let mut adapters =
        block_on(wgpu::Instance::new(description).enumerate_adapters(Backends::all()));
    adapters.retain(|adapter| {
        adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::COMPUTE_SHADERS)
            && Limits::downlevel_defaults().check_limits(&adapter.limits())
    });
    adapters.sort_by_key(kind);
    adapters
}

fn kind(adapter: &Adapter) -> DeviceKind {
    match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => DeviceKind::Discrete,
        DeviceType::IntegratedGpu => DeviceKind::Integrated,
        DeviceType::VirtualGpu | DeviceType::Other => DeviceKind::Other,
        DeviceType::Cpu => DeviceKind::Software,
    }
}

impl Gpu {
    pub fn open() -> Result<Self, DeviceError> {
        let adapters = adapters();
        let adapter = &adapters[adapter::chosen(adapters.len())?];
        let wishes = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            block_on(adapter.request_device(&wishes)).map_err(DeviceError::driver)?;
        let failure = Arc::<OnceLock<_>>::default();
        let noted = failure.clone();
        device.on_uncaptured_error(Arc::new(move |error| {
            noted.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => DeviceError::OutOfMemory,
                other => DeviceError::driver(other),
            });
        }));
        let noted = failure.clone();
        device.set_device_lost_callback(move |_, _| _ = noted.set(DeviceError::Lost));
        Ok(Self { device, queue, kind: kind(adapter), failure, pipelines: Mutex::default() })
    }

    pub fn kind(&self) -> DeviceKind {
        self.kind
    }

    /// Fails if anything has ever gone wrong with the device.
    pub fn health(&self) -> Result<(), DeviceError> {
        self.failure.get().map_or(Ok(()), |&error| Err(error))
    }

    /// Retires the device, and gives the first cause.
    fn fail(&self, error: DeviceError) -> DeviceError {
        *self.failure.get_or_init(|| error)
    }

    /// The threads of a workgroup that sign off. Lavapipe counts turns for each few threads apart.
    fn signers(&self) -> usize {
        if self.kind == DeviceKind::Software { GROUP } else { 1 }
    }

    fn pipeline(&self, kernel: Kernel, build: &Build) -> ComputePipeline {
        lock(&self.pipelines).entry(kernel).or_insert_with(|| self.compile(build)).clone()
    }

    fn compile(&self, build: &Build) -> ComputePipeline {
        let shared = [
            ("BAY_WORDS", BAY_WORDS),
            ("GIVEN_UP", GIVEN_UP as usize),
            ("GROUP", GROUP),
            ("SIGNERS", self.signers()),
        ];
        let constants = shared.iter().chain(&build.constants);
        let mut source: String =
            constants.map(|(name, it)| format!("const {name} = {it}u;\n")).collect();
        source.push_str(include_str!("../shaders/tasks.wgsl"));
        source.extend(build.sources.iter().copied());
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &module,
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &[],
                zero_initialize_workgroup_memory: false,
            },
            cache: None,
        })
    }

    /// Loses the device, as a reset of its driver would.
    pub fn destroy(&self) {
        self.device.destroy();
    }
}
