//! The ways in which a GPU can fail.

/// Why a GPU gave no answer. No result ever rests on work that a failure touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// The program was built without the feature `gpu`.
    #[error("this build has no GPU support; build it with the feature `gpu`")]
    NotBuilt,
    /// No driver offers an adapter that can run the kernels.
    #[error("no GPU adapter was found; is a Vulkan, Metal or DirectX 12 driver installed?")]
    NoAdapter,
    /// The environment variable `PAVANE_GPU` names none of the adapters.
    #[error("PAVANE_GPU is not the number of an adapter that `pavane devices` lists")]
    NoSuchAdapter,
    /// The device has too little free memory.
    #[error("the GPU has too little free memory")]
    OutOfMemory,
    /// The device was reset or removed.
    #[error("the GPU was lost: its driver was reset, or it was removed")]
    Lost,
    /// The driver ended a kernel early without saying so.
    #[error("the GPU's driver cut a kernel short")]
    CutShort,
    /// A parent of this process had opened the device, which drivers do not allow.
    #[error("the GPU cannot be used after a fork; start the process afresh instead")]
    Forked,
    /// The driver refused something, in these words.
    #[error("the GPU's driver failed: {0}")]
    Driver(&'static str),
}

impl DeviceError {
    /// The words are kept for good, so that the error is `Copy`. A device fails only once.
    pub(crate) fn driver(words: impl ToString) -> Self {
        Self::Driver(words.to_string().leak())
    }
}
