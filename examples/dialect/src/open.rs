//! A pass that builds the dialect's ops.

use crate::fixed::*;
use spirula::ir::{Builder, Pass, Successor, Value};
use spirula::spirv::Branch;

/// Spells out each `fixed.Settle` in the dialect's other ops.
pub const OPEN: Pass = Pass::new("open-fixed", |module| module.rewrite(|ir, op| Some(open(ir, op))));

fn open(ir: &mut Builder, op: settle) -> Value {
    let number = ir.intern(Q { fraction: 16 });
    let word = ir.int_type(32);
    let years = op.years(ir);
    let [balance, credit_rate, debit_rate] = [op.balance(ir), op.credit_rate(ir), op.debit_rate(ir)]
        .map(|bits| FromBits::build(ir, number, bits).result(ir));

    // The rest of the block takes the rate as its argument.
    let rest = ir.split_block(&[number]);
    let in_debt = ir.split_block(&[]);
    BranchOnSign::build(ir, balance, in_debt.into(), Successor::new(rest, [credit_rate]), rest);
    Branch::build(&mut ir.at_end(in_debt), Successor::new(rest, [debit_rate]));

    let ir = &mut ir.before(op.op);
    let repeat = Repeat::build(ir, number, years, balance);
    let body = repeat.body(ir);
    let sum = repeat.result(ir);
    let year = ir.add_block(body, &[number]);
    let so_far = ir.arguments(year)[0];
    let rate = ir.arguments(rest)[0];
    let grown = Product::build(&mut ir.at_end(year), number, so_far, rate, Rounding::Nearest).result(ir);
    Yield::build(&mut ir.at_end(year), grown);
    ToBits::build(ir, word, sum).result(ir)
}
