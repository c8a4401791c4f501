//! Interfaces: who has them, and what their methods can take.

use crate::{function, read};
use spirula::ir::{AsOp, Builder, Module, Registry, Value};
use spirula::spirv::IMul;
use spirula::{dialect, op_family, op_interface};

#[op_interface(external(IMul))]
pub trait Cost {
    fn cycles(self, module: &Module) -> i64;

    fn label(self, module: &Module) -> &str {
        module.result(self.op()).and_then(|result| module.names(result).next()).unwrap_or("nothing")
    }

    fn total(self, module: &Module, rounds: i64) -> i64 {
        self.cycles(module) * rounds + self.label(module).len() as i64
    }
}

#[op_interface]
trait Forward {
    fn forwarded<'m>(self, ir: &mut Builder<'m>) -> Vec<Value>;
}

#[op_family(prefix = "acme", implements(Cost))]
struct Timed;

#[dialect]
mod acme {
    use super::{Cost, Forward};
    use spirula::ir::constraints::AnyType;

    #[spirula::op(
        family = super::Timed,
        implements(Forward),
        arguments(by: i64, inputs: Variadic<AnyType>),
        results(outputs: Variadic<AnyType>),
        assembly_format = "$by `[` $inputs `]` attr-dict `:` functional-type($inputs, results)",
    )]
    pub struct Hold;

    #[spirula::op(family = super::Timed, assembly_format = "attr-dict")]
    pub struct Idle;
}

impl Cost for acme::Hold {
    fn cycles(self, module: &Module) -> i64 {
        self.by(module)
    }
}

impl Cost for acme::Idle {
    fn cycles(self, _: &Module) -> i64 {
        1
    }

    fn total(self, _: &Module, _: i64) -> i64 {
        0
    }
}

impl Cost for IMul {
    fn cycles(self, _: &Module) -> i64 {
        3
    }
}

impl Forward for acme::Hold {
    fn forwarded(self, ir: &mut Builder<'_>) -> Vec<Value> {
        acme::Idle::build(ir);
        self.inputs(ir)
    }
}

fn module() -> Module {
    let body = "    %held, %other = acme.Hold -4[%n, %n] : (i32, i32) -> (i32, i32)
    %square = spirv.IMul %held, %other : i32
    acme.Idle
    spirv.Return";
    read(&Registry::spirv().with_dialect(acme::DIALECT), &function("%n: i32", "", body))
}

#[test]
fn a_pass_asks_any_op_for_an_interface() {
    let module = module();
    let timed: Vec<_> = module.all_ops().filter_map(|op| module.interface::<dyn Cost>(op)).collect();
    assert!(timed.iter().map(|op| op.cycles(&module)).eq([-4, 3, 1]));
    assert!(timed.iter().map(|op| op.label(&module)).eq(["held", "square", "nothing"]));
    assert!(timed.iter().map(|op| op.total(&module, 10)).eq([-36, 36, 0]));
    assert_eq!(module.kind(timed[1].op()), IMul::KIND);
    assert!(Registry::spirv().with_dialect(acme::DIALECT).explain("acme.Hold").unwrap().contains("Forward"));
}

#[test]
fn a_method_can_change_the_module() {
    let mut module = module();
    let forward = |ir: &mut Builder, op| match ir.interface::<dyn Forward>(op) {
        Some(op) => spirula::ir::Rewrite::ReplaceAll(op.forwarded(ir)),
        None => spirula::ir::Rewrite::Keep,
    };
    module.rewrite_all(forward).unwrap();
    assert!(module.to_string().contains("acme.Idle\n    %square = spirv.IMul %n, %n : i32"), "{module}");
}
