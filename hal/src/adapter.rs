//! What is known of a device before it is opened.

/// What a device is. The best for computing comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DeviceKind {
    /// A GPU with memory of its own, or one that the API says no more of.
    Gpu,
    /// One that shares the host's memory.
    IntegratedGpu,
    /// One in a virtual machine.
    VirtualGpu,
    /// None of the others.
    Other,
    /// The host's processor.
    Cpu,
}

/// A device that could be opened.
#[derive(Clone, Debug)]
pub struct AdapterInfo {
    /// What it calls itself.
    pub name: String,
    /// What it is.
    pub kind: DeviceKind,
    /// The name and the version of its driver.
    pub driver: String,
}
