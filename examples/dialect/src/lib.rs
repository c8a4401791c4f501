//! A dialect for fixed-point numbers, in a crate of its own and with only the public macros.
//!
//! Kernels call [`fixed::settle()`]. The pass [`OPEN`] spells that op out in the dialect's other ops, and [`LOWER`]
//! turns those into SPIR-V. `cargo run -p fixed-dialect --bin accounts` checks a kernel with and without them, and
//! `cargo run -p fixed-dialect -- --help` is the dialect's own command.

mod dialect;
mod lower;
mod open;

pub use dialect::fixed;
pub use lower::LOWER;
pub use open::OPEN;

use spirula::ir::Registry;
use spirula::prelude::*;

/// SPIR-V, this dialect and its passes.
pub fn registry() -> Registry {
    Registry::spirv().with_dialect(fixed::DIALECT).with_pass(OPEN).with_pass(LOWER)
}

/// Adds `years` of interest to each balance. All numbers but `years` have 16 bits after the point.
#[kernel]
pub fn add_interest(balances: &mut [i32], credit_rate: i32, debit_rate: i32, years: u32) {
    let i = global_id().x as usize;
    if i < balances.len() {
        balances[i] = fixed::settle(balances[i], credit_rate, debit_rate, years);
    }
}

/// Launches [`add_interest()`] on `device`, and says whether each result is the one that the CPU gives.
pub fn agrees_with_the_cpu(device: &Device) -> Result<bool, spirula::Error> {
    let credit_rate = 0x1_0800;
    let debit_rate = 0x1_2000;
    let years = 12;
    let balances: Vec<i32> = (-500..500).map(|account| account * 40_503).collect();
    let mut settled = device.upload(&balances)?;
    add_interest::launch(device, balances.len(), &mut settled, credit_rate, debit_rate, years)?;
    let expected = balances.iter().map(|&balance| fixed::settle(balance, credit_rate, debit_rate, years));
    Ok(settled.to_vec()?.into_iter().eq(expected))
}
