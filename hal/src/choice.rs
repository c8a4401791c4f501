//! Choosing one of a driver's devices, and saying why.

/// What a device is. The best for computing comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

/// The first of the best kind among the `adapters` of `api`. `describe` gives the name and the kind of each.
pub fn choose<A>(api: &str, adapters: Vec<A>, describe: impl Fn(&A) -> (&str, DeviceKind)) -> Option<A> {
    let (best, (name, kind)) = adapters.iter().map(&describe).enumerate().min_by_key(|&(_, (_, kind))| kind)?;
    log::info!("{api}: chose `{name}` ({kind:?}), the first of the best kind among {}", adapters.len());
    for (_, (other, its_kind)) in adapters.iter().map(&describe).enumerate().filter(|&(index, _)| index != best) {
        log::info!("{api}: passed over `{other}` ({its_kind:?}), which is of no better kind");
    }
    adapters.into_iter().nth(best)
}
