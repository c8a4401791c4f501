//! Reading and changing a module through its handles.

use crate::samples::{function, parse, sum_kernel};
use spirula::ir::{Module, Rewrite, Successor};
use spirula::spirv::*;

#[test]
fn a_module_can_go_to_another_thread() {
    let module = sum_kernel(32);
    let copy = module.clone();
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| copy.to_words()).join().unwrap()), module.to_words());
}

#[test]
fn constants_are_interned_by_their_bits() {
    let mut module = Module::new();
    assert_eq!(module.constant(-1i32), module.constant(u32::MAX));
    assert_ne!(module.constant(0f32), module.constant(-0f32));
    let byte = module.constant(-2i8);
    assert_eq!(module.constant_bits(byte), Some(0xfe));
}

#[test]
fn a_rewrite_sees_earlier_replacements() {
    let body = "%0 = spirv.SNegate %x : i32\n%1 = spirv.SNegate %0 : i32\n%2 = spirv.IAdd %1, %0 : i32";
    let mut module = parse(&function("%x: i32", body));
    let to_not =
        module.rewrite(|ir, op: SNegate| Some(Not::build(ir, ir.type_of(op.result(ir)), op.operand(ir)).result(ir)));
    to_not.unwrap();
    assert_eq!(module.to_string(), parse(&function("%x: i32", &body.replace("SNegate", "Not"))).to_string());

    let message = module.rewrite(|ir, _: IAdd| Some(ir.constant(1f32))).unwrap_err().to_string();
    assert!(message.contains("`spirv.IAdd`: a rewrite must give a value of the type"), "{message}");
    module.verify().unwrap();
}

#[test]
fn removing_an_argument_updates_its_edges() {
    let mut module = sum_kernel(32);
    let function = module.functions().next().unwrap().op;
    let header = module.blocks(function)[1];
    let &[counter, total] = module.arguments(header) else { unreachable!() };
    let users: Vec<_> = module.uses().of(total).iter().map(|&op| module.kind(op)).collect();
    assert_eq!(users, [IAdd::KIND, Store::KIND]);

    module.replace_uses(total, counter);
    module.retain_arguments(function, |argument| argument != total);
    let uses = module.uses();
    let is_dead =
        |module: &Module, op| module.op_as::<IAdd>(op).is_some_and(|add| uses.of(add.result(module)).is_empty());
    module.rewrite_all(|ir, op| if is_dead(ir, op) { Rewrite::Erase } else { Rewrite::Keep }).unwrap();
    module.verify().unwrap();
    assert_eq!(module.ops::<IAdd>().count(), 1);

    let five = module.constant(5u32);
    let enter = module.ops::<Branch>().next().unwrap();
    module.set_successor(enter.op, 0, &Successor::new(header, [five]));
    assert_eq!(enter.target(&module).arguments, [five]);
}
