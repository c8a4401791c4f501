//! Several programs in one kernel, and how that is launched.

use crate::cases::{Case, STRIDE};
use spirula::__private::kernel::{self, Kernel, Parameter};
use spirula::{Device, Error};

pub type OnHost = fn(u32, u32, u32, &[u32], &mut [u32]) -> u32;

pub struct Program {
    pub seed: u64,
    pub on_host: OnHost,
    pub topics: &'static str,
    /// Whether it may need integers of 64 bits.
    pub is_wide: bool,
}

pub struct Group {
    pub number: u64,
    pub kernel: fn() -> Kernel,
    pub programs: &'static [Program],
}

/// What a launch left.
pub struct Seen {
    /// For each case, the result, or `None` if its invocation didn't come to the end.
    pub results: Vec<Option<u32>>,
    /// [`STRIDE`] words for each case.
    pub out: Vec<u32>,
    pub error: Option<Error>,
}

/// Declares a [`Group`]. Its kernel runs the program `which`, with an invocation for each case.
///
/// Only the programs whose bits are in `included` are compiled, so one that is refused can be left out.
#[allow(unused_macros, reason = "there may be no seeds")]
macro_rules! group {
    ($name:ident $number:literal: $($index:literal $program:ident $seed:literal $topics:literal $is_wide:literal,)*) => {
        mod $name {
            use crate::cases::{GUARD, STRIDE};
            use crate::group::{Group, Program};

            #[spirula::kernel]
            fn all(
                #[spec_constant] included: u32,
                #[spec_constant] takes_views: bool,
                which: u32,
                cases: &[[u32; 5]],
                data: &[u32],
                out: &mut [u32],
                results: &mut [[u32; 2]],
            ) {
                let i = spirula::prelude::global_id().x as usize;
                let Some(&[a, b, n, data_len, out_len]) = cases.get(i) else { return };
                let start = i * STRIDE + GUARD;
                // SAFETY: The launch has these words for each case. Checks here would only cost the driver time.
                let (data, out, result) = unsafe {
                    (
                        if takes_views { data } else { data.get_unchecked(start..start + data_len as usize) },
                        if takes_views { out } else { out.get_unchecked_mut(start..start + out_len as usize) },
                        results.get_unchecked_mut(i),
                    )
                };
                let value = match which {
                    $($index if included >> $index & 1 == 1 => super::$program::run(a, b, n, data, out),)*
                    _ => return,
                };
                *result = [1, value];
            }

            pub const GROUP: Group = Group {
                number: $number,
                kernel: all::__kernel,
                programs: &[$(Program { seed: $seed, on_host: super::$program::run, topics: $topics, is_wide: $is_wide }),*],
            };
        }
    };
}

impl Group {
    /// Whether its programs get whole views of buffers, and so a launch for each case, or else parts of one slice.
    pub fn takes_views(&self) -> bool {
        self.number % 8 == 3
    }

    pub fn indices(&self) -> Vec<usize> {
        (0..self.programs.len()).collect()
    }

    /// The kernel with the programs at these indices.
    pub fn kernel_of(&self, indices: &[usize]) -> Kernel {
        let included: u32 = indices.iter().map(|index| 1 << index).sum();
        kernel::specialised(kernel::specialised((self.kernel)(), included), self.takes_views())
    }

    /// Runs a program of `kernel`. A kernel's own `launch` would not take the one without passes.
    pub fn launch(&self, device: &Device, kernel: &Kernel, which: usize, cases: &[Case]) -> Result<Seen, Error> {
        let scalars = |case: &Case| [case.a, case.b, case.n, case.data.len as u32, case.out.len as u32];
        let scalars = device.upload(&cases.iter().map(scalars).collect::<Vec<_>>())?;
        let data = device.upload(cases.iter().map(|case| case.data.words).collect::<Vec<_>>().as_flattened())?;
        let mut out = device.upload(cases.iter().map(|case| case.out.words).collect::<Vec<_>>().as_flattened())?;
        let mut results = device.zeroed::<[u32; 2]>(cases.len())?;
        {
            let whole = 0..cases.len() * STRIDE;
            let data = data.slice(if self.takes_views() { cases[0].data.range() } else { whole.clone() });
            let mut out = out.slice_mut(if self.takes_views() { cases[0].out.range() } else { whole });
            let arguments = [
                u32::erase(which as u32),
                <&[[u32; 5]]>::erase(&scalars),
                <&[u32]>::erase(&data),
                <&mut [u32]>::erase(&mut out),
                <&mut [[u32; 2]]>::erase(&mut results),
            ];
            kernel::launch(device, kernel, cases.len().into(), &arguments)?;
        }
        let error = device.wait().err();
        let results = results.to_vec()?.into_iter().map(|[is_done, value]| (is_done == 1).then_some(value)).collect();
        Ok(Seen { results, out: out.to_vec()?, error })
    }
}
