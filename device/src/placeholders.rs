//! Memory for a binding that has no buffer, since nothing can be bound without some.

use std::collections::HashMap;
use std::sync::Mutex;

use spirula_hal::{Backend, Binding, Extent, Memory, lock};
use spirula_runtime::Error;

/// One for each binding, since WebGPU lets a dispatch write to a buffer only if it is bound once.
#[derive(Default)]
pub(crate) struct Placeholders(Mutex<HashMap<Key, Memory>>);

#[derive(PartialEq, Eq, Hash)]
struct Key {
    binding: u32,
    element_size: usize,
}

impl Placeholders {
    /// A read-only binding of no elements.
    pub(crate) fn bind(&self, backend: &dyn Backend, binding: u32, element_size: usize) -> Result<Binding, Error> {
        let extent = Extent { len: 0, element_size };
        let key = Key { binding, element_size };
        let known = lock(&self.0).get(&key).cloned();
        let memory = known.map_or_else(|| backend.zeroed(extent), Ok)?;
        lock(&self.0).entry(key).or_insert_with(|| memory.clone());
        Ok(Binding { bytes: 0..extent.padded_bytes(), ..Binding::read_only(binding, memory, extent) })
    }
}
