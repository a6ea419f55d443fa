//! What stands for the devices in a build without wgpu: types that have no values.

use std::sync::Arc;

use crate::{
    Device, DeviceError, DeviceKind,
    kernel::{Build, Kernel},
    parcel::Consignment,
};

pub(crate) enum Gpu {}

pub(crate) enum Belt {}

pub(crate) fn list() -> Result<Vec<Device>, DeviceError> {
    Err(DeviceError::NotBuilt)
}

impl Gpu {
    pub fn open() -> Result<Self, DeviceError> {
        Err(DeviceError::NotBuilt)
    }

    pub fn kind(&self) -> DeviceKind {
        match *self {}
    }

    pub fn health(&self) -> Result<(), DeviceError> {
        match *self {}
    }
}

impl Belt {
    pub fn new(gpu: &Arc<Gpu>, _: Kernel, _: Build) -> Result<Self, DeviceError> {
        match **gpu {}
    }

    pub fn workers(&self) -> usize {
        match *self {}
    }

    pub fn backlog(&self) -> usize {
        match *self {}
    }

    pub fn accept(&mut self, _: impl Iterator<Item = Consignment>) {}

    pub fn turn(&mut self, _: bool, _: impl Fn(Consignment)) -> Result<(), DeviceError> {
        match *self {}
    }

    pub fn fail(&self, _: DeviceError) -> DeviceError {
        match *self {}
    }
}
