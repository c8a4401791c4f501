//! Finds out whether a driver fuses a multiply-add, the first time that a kernel would gain by it.

use spirula_compiler::Compiled;
use spirula_hal::{Address, Backend, Binding, Dispatch, Extent};
use spirula_runtime::__private::Widths;
use spirula_runtime::{Capability, Error};

/// `(1 + e)² - (1 + 2e)` is `e²`, which rounding the square would lose.
pub(crate) fn probe(backend: &dyn Backend) -> Result<Widths, Error> {
    let e = 2f32.powi(-13);
    let singles = [1.0 + e, 1.0 + e, -1.0 - 2.0 * e].map(f32::to_ne_bytes);
    let single = gives(backend, singles.as_flattened(), &(e * e).to_ne_bytes())?;
    let e = 2f64.powi(-28);
    let doubles = [1.0 + e, 1.0 + e, -1.0 - 2.0 * e].map(f64::to_ne_bytes);
    let double = backend.info().target.has(Capability::Float64)
        && gives(backend, doubles.as_flattened(), &(e * e).to_ne_bytes())?;
    Ok(Widths { half: false, single, double })
}

fn gives(backend: &dyn Backend, terms: &[u8], expected: &[u8]) -> Result<bool, Error> {
    let pipeline = &backend.pipeline(&Compiled::multiply_add(8 * expected.len() as u32, &backend.info().target)?)?;
    let extent = Extent { len: terms.len(), element_size: 1 };
    let memory = backend.upload(extent, &mut |run, bytes| bytes.copy_from_slice(&terms[run]))?;
    let buffers = &[Binding { writable: true, ..Binding::read_only(0, memory.clone(), extent) }];
    let workgroups = [1; 3];
    backend.dispatch(&Dispatch {
        pipeline,
        workgroups,
        block: &[],
        buffers,
        handles: &[],
        panic_reader: None,
        timer: None,
    })?;
    Ok(backend.download_bytes(Address::start_of(&memory), extent)?.starts_with(expected))
}
