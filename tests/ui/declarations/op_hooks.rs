// Each hook has its parameters swapped.

use spirula::ir::{Module, Printer};
use spirula::{Error, ir::Parser, ir_type, op};

#[op(name = "a.B", verify = check)]
struct Verified;

fn check(_: Verified, _: &Module) -> Result<(), String> {
    Ok(())
}

#[op(name = "a.B", print = show, parse = read)]
struct Printed;

fn show(_: Printed, _: &mut Printer) {}

fn read(_: &mut Parser) -> Result<(), Error> {
    Ok(())
}

#[ir_type(name = "a.b", verify = check_type)]
struct Checked;

fn check_type(_: Checked, _: &Module) -> Result<(), String> {
    Ok(())
}

fn main() {}
