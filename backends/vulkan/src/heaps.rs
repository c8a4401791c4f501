//! Which of a device's types of memory suit each use, the best first.

use ash::vk::{self, MemoryPropertyFlags as Is};
use spirula_hal::DeviceKind;

/// Where memory lies.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Placement {
    /// The device's fastest. Where host and device share memory, it is mapped too.
    Device,
    /// Any that the device can reach, for when its own is full.
    Anywhere,
    /// Mapped, coherent and if possible cached: for staging, argument blocks and panic buffers.
    Host,
}

pub(crate) struct Heaps {
    pub(crate) types: Vec<Is>,
    /// Whether the device's own memory is the host's.
    pub(crate) is_shared: bool,
}

const MAPPED: Is = Is::from_raw(Is::HOST_VISIBLE.as_raw() | Is::HOST_COHERENT.as_raw());

impl Heaps {
    pub(crate) fn new(memory: &vk::PhysicalDeviceMemoryProperties, kind: DeviceKind) -> Self {
        let types = memory.memory_types_as_slice().iter().map(|it| it.property_flags).collect();
        Self { types, is_shared: matches!(kind, DeviceKind::IntegratedGpu | DeviceKind::Cpu) }
    }

    /// The types to try, of those whose bits are `allowed`. Among equals, the driver has listed the faster first.
    pub(crate) fn ranked(&self, placement: Placement, allowed: u32) -> Vec<u32> {
        // The other properties need features, or are for attachments alone.
        let plain = MAPPED | Is::DEVICE_LOCAL | Is::HOST_CACHED;
        let needed = match placement {
            Placement::Device => Is::DEVICE_LOCAL,
            Placement::Anywhere => Is::empty(),
            Placement::Host => MAPPED,
        };
        let suits = |&index: &u32| {
            let flags = self.types[index as usize];
            allowed >> index & 1 == 1 && plain.contains(flags) && flags.contains(needed)
        };
        let mut found: Vec<u32> = (0..self.types.len() as u32).filter(suits).collect();
        found.sort_by_key(|&index| {
            let [is_local, is_mapped, is_cached] =
                [Is::DEVICE_LOCAL, MAPPED, Is::HOST_CACHED].map(|it| self.types[index as usize].contains(it));
            // A discrete GPU lets the host map only a small window of its memory, and that is slow to read.
            match placement {
                Placement::Host => [!is_cached, is_local, false],
                _ => [!is_local, is_mapped != self.is_shared, is_cached != self.is_shared],
            }
        });
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heaps(is_shared: bool) -> Heaps {
        let cached = MAPPED | Is::HOST_CACHED;
        let types = vec![Is::DEVICE_LOCAL | Is::PROTECTED, Is::DEVICE_LOCAL, MAPPED, Is::DEVICE_LOCAL | MAPPED, cached];
        Heaps { types, is_shared }
    }

    #[test]
    fn only_a_device_that_shares_memory_gets_it_mapped() {
        assert_eq!(heaps(false).ranked(Placement::Device, !0), [1, 3]);
        assert_eq!(heaps(true).ranked(Placement::Device, !0), [3, 1]);
        assert_eq!(heaps(true).ranked(Placement::Device, 0b10), [1]);
    }

    #[test]
    fn the_hosts_memory_is_the_last_resort_and_the_first_for_staging() {
        assert_eq!(heaps(false).ranked(Placement::Anywhere, !0), [1, 3, 2, 4]);
        assert_eq!(heaps(false).ranked(Placement::Host, !0), [4, 2, 3]);
    }
}
