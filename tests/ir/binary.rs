//! The binary's own rules and limits, and seeded random modules on their way through it.

use crate::samples::{IRREGULAR, parse};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};
use spirula::Capability;
use spirula::ir::{Module, Registry, Subject, Type, Value, from_rspirv, to_rspirv};
use spirula::spirv::types::{Array, Struct};
use spirula::spirv::{self, Decoration, StorageClass};
use spirula_tests::judges;

/// A module of these instructions, each an opcode and its operands, after a capability and the memory model.
fn binary(instructions: &[&[u32]]) -> Vec<u32> {
    let mut words = vec![0x0723_0203, 0x0001_0600, 0, 100_000, 0];
    for instruction in [&[17, 1][..], &[14, 0, 1]].iter().chain(instructions) {
        words.push((instruction.len() as u32) << 16 | instruction[0]);
        words.extend(&instruction[1..]);
    }
    words
}

const INT: &[u32] = &[21, 1, 32, 0];

#[track_caller]
fn assert_refused(result: Result<Module, spirula::Error>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_foreign_file_is_named() {
    let whole = judges::bytes(&binary(&[INT]));
    for (bytes, expected) in [
        (&b""[..], "word 0: this is not SPIR-V: it is empty"),
        (b"#version 450\nvoid main() {}\n", "it looks like GLSL"),
        (b"; SPIR-V\nOpCapability Shader\n", "run `spirv-as`"),
        (b"\x7fELF\x02\x01\x01\0", "doesn't start with the word 0x07230203"),
        (&whole[..12], "word 3: the module is cut short in its header"),
        (&whole[..whole.len() - 1], "word 13: the module is cut short: its 55 bytes"),
        (
            &whole[..whole.len() - 4],
            "word 10: `spirv.int`: the module is cut short: this takes 4 words, and 3 are left",
        ),
    ] {
        assert_refused(Registry::spirv().decode_bytes(bytes), expected);
    }
}

#[test]
fn bytes_may_be_in_either_order() {
    let words = parse(IRREGULAR).to_words().unwrap();
    let big_endian: Vec<_> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
    assert_eq!(Registry::spirv().decode_bytes(&big_endian).unwrap().to_words().unwrap(), words);
}

#[test]
fn what_the_ir_cannot_hold_is_refused() {
    for (instructions, expected) in [
        (&[INT, &[5, 1, 0]][..], "word 14: `spirv.Name`: it must come before types"),
        (&[INT, INT], "word 14: `spirv.int`: %1 is defined twice"),
        (&[&[23, 2, 1, 4], INT], "word 10: `spirv.vector`: in `element`, %1 is not defined above"),
        (&[INT, &[28, 2, 1, 3], &[43, 1, 3, 4]], "in `length`, %3 is not defined above"),
        (&[&[39, 2, 5]], "word 10: `spirv.TypeForwardPointer`: %2 is not defined"),
        (&[&[39, 1, 5], INT], "%1 must be the kind of pointer that was declared above"),
        (&[INT, &[43, 1, 2, 4], &[128, 1, 3, 2, 2]], "`spirv.IAdd`: it must be in a function"),
        (&[INT, &[52, 1, 2, 61, 1]], "it can't wrap `spirv.Load`"),
        (&[INT, &[6090, 1]], "it must follow the instruction that it continues"),
        (&[&[72, 1, 0, 35, 0], INT], "%1 has no member 0"),
        (&[&[74, 1, 1], INT], "%1 must be a decoration group"),
        (&[&[7, 1, 0xFF]], "the string is not UTF-8"),
        (&[&[7, 1, 0x6161_6161]], "the string has no NUL"),
        (&[&[19, 100_000]], "the id 100000 must be above 0 and below the bound"),
    ] {
        assert_refused(Registry::spirv().decode(&binary(instructions)), expected);
    }
}

#[test]
fn a_group_cannot_multiply_without_bound() {
    let decorations: Vec<_> = (0..3_000).map(|offset| [71, 2, 35, offset]).collect();
    let application: Vec<_> = [74, 2].into_iter().chain([1; 60_000]).collect();
    let mut instructions: Vec<&[u32]> = decorations.iter().map(|words| &words[..]).collect();
    instructions.extend([&[73, 2], &application[..], INT]);
    assert_refused(Registry::spirv().decode(&binary(&instructions)), "repeat too many operands; the limit is 4194304");
}

#[test]
fn a_long_composite_is_continued() {
    let mut module = Module::new();
    let int = module.int_type(32);
    let one = module.constant(1u32);
    let long = module.intern(Struct { members: vec![int; 140_000] });
    let constant = module.constant_composite(long, &vec![one; 140_000]);
    let global = module.add_global(StorageClass::Private, long);
    let variable = module.defining_op(global).unwrap();
    module.set_operands(variable, &[StorageClass::Private.word().into(), constant.into()]);
    assert!(module.to_words().unwrap_err().to_string().contains("an instruction holds 65535"));

    module.header.requirements = Registry::spirv().decode(&binary(&[])).unwrap().header.requirements;
    module.header.requirements.as_mut().unwrap().capabilities.push(Capability::LongCompositesINTEL);
    let words = module.to_words().unwrap();
    let decoded = Registry::spirv().decode(&words).unwrap();
    let initializer = decoded.ops::<spirv::GlobalVariable>().next().unwrap().initializer(&decoded).unwrap();
    assert_eq!(decoded.member_count(decoded.type_of(initializer)), Some(140_000));
    assert_eq!(decoded.to_words().unwrap(), words);
}

#[test]
fn depth_takes_no_stack() {
    let nest = || {
        let mut module = Module::new();
        let mut value = module.constant(1u32);
        for _ in 0..20_000 {
            let members = vec![module.type_of(value)];
            let ty = module.intern(Struct { members });
            value = module.constant_composite(ty, &[value]);
        }
        let ty = module.type_of(value);
        spirv::SpecConstantComposite::build(&mut module.at_end(module.body()), ty, &[value]);
        let words = module.to_words().unwrap();
        assert!(Registry::spirv().decode(&words).unwrap().to_words().unwrap() == words);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(nest).unwrap().join().unwrap();
}

#[test]
fn rspirv_gets_and_gives_the_same_module() {
    let registry = Registry::spirv();
    let module = parse(IRREGULAR);
    let mut theirs = to_rspirv(&module).unwrap();
    assert_eq!(theirs.functions.len(), module.functions().count());
    assert_eq!(from_rspirv(&registry, &theirs).unwrap().to_words().unwrap(), module.to_words().unwrap());
    theirs.header = None;
    assert_refused(from_rspirv(&registry, &theirs), "has no header");
}

/// One random addition to a module. The indices pick among the types or values so far.
#[derive(Clone, Debug)]
enum Step {
    Struct(Vec<Index>),
    Array(Index, u32),
    List(Index),
    Global(Index),
    Constant(u32),
    SpecConstant(u32),
    Sum(Index, Index),
    Loop(Index),
    Name(Index, String),
    Annotate(Index, String),
    Line(String, u32),
}

fn step() -> impl Strategy<Value = Step> {
    let index = any::<Index>;
    let text = || "[^\\x00]{0,9}";
    prop_oneof![
        prop::collection::vec(index(), 0..4).prop_map(Step::Struct),
        (index(), 1..5u32).prop_map(|(element, length)| Step::Array(element, length)),
        index().prop_map(Step::List),
        index().prop_map(Step::Global),
        any::<u32>().prop_map(Step::Constant),
        any::<u32>().prop_map(Step::SpecConstant),
        (index(), index()).prop_map(|(a, b)| Step::Sum(a, b)),
        index().prop_map(Step::Loop),
        (index(), text()).prop_map(|(value, name)| Step::Name(value, name)),
        (index(), text()).prop_map(|(ty, text)| Step::Annotate(ty, text)),
        (text(), any::<u32>()).prop_map(|(file, line)| Step::Line(file, line)),
    ]
}

fn build(steps: &[Step]) -> Module {
    let mut module = Module::new();
    let int = module.int_type(32);
    let body = module.body();
    let ir = &mut module.define_function("main", &[int], int);
    let (mut types, mut values): (Vec<Type>, Vec<Value>) = (vec![int], vec![ir.parameter(0)]);
    for step in steps {
        match step {
            Step::Struct(members) => {
                types.push(ir.distinct(Struct { members: members.iter().map(|at| *at.get(&types)).collect() }))
            }
            Step::Array(element, length) => {
                let length = ir.constant(*length);
                types.push(ir.intern(Array { element: *element.get(&types), length }));
            }
            Step::List(item) => {
                let next = ir.declare_pointer(StorageClass::PhysicalStorageBuffer);
                let node = ir.distinct(Struct { members: vec![*item.get(&types), next] });
                ir.define_pointer(next, node);
                types.push(node);
            }
            Step::Global(pointee) => drop(ir.add_global(StorageClass::Private, *pointee.get(&types))),
            Step::Constant(number) => values.push(ir.constant(*number)),
            Step::SpecConstant(number) => {
                values.push(spirv::SpecConstant::build(&mut ir.at_end(body), int, &[*number]).result(ir))
            }
            Step::Sum(a, b) => values.push(spirv::IAdd::build(ir, int, *a.get(&values), *b.get(&values)).result(ir)),
            Step::Loop(first) => {
                let head = ir.create_block(&[int]);
                let done = ir.create_block(&[]);
                let again = ir.constant(false);
                spirv::Branch::build(ir, spirula::ir::Successor::new(head, [*first.get(&values)]));
                ir.switch_to(head);
                let counter = ir.arguments(head)[0];
                let doubled = spirv::IAdd::build(ir, int, counter, counter).result(ir);
                spirv::BranchConditional::build(
                    ir,
                    again,
                    spirula::ir::Successor::new(head, [doubled]),
                    done.into(),
                    &[],
                );
                ir.switch_to(done);
                values.push(doubled);
            }
            Step::Name(value, name) => ir.add_name(*value.get(&values), name),
            Step::Annotate(ty, text) => match *ty.get(&types) {
                ty if ir.type_is::<Struct>(ty) && ir.member_count(ty) > Some(0) => {
                    ir.decorate(Subject::Member(ty, 0), Decoration::UserSemantic(text.clone()))
                }
                ty => ir.add_name(ty, text),
            },
            Step::Line(file, line) => {
                let location = ir.intern_location(file, *line, 1);
                ir.locate(Some(location));
            }
        }
    }
    spirv::ReturnValue::build(ir, values[values.len() - 1]);
    module
}

#[test]
fn random_modules_come_back_word_for_word() {
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() };
    let registry = Registry::spirv();
    let outcome = TestRunner::new(config).run(&prop::collection::vec(step(), 0..40), |steps| {
        let words = build(&steps).to_words().unwrap();
        let decoded = registry.decode(&words).unwrap();
        prop_assert_eq!(&decoded.to_words().unwrap(), &words);
        prop_assert_eq!(&registry.parse(&decoded.to_string()).unwrap().to_words().unwrap(), &words);
        let sums = decoded.ops::<spirv::IAdd>().count();
        prop_assert_eq!(sums, steps.iter().filter(|step| matches!(step, Step::Sum(..) | Step::Loop(_))).count());
        prop_assert_eq!(from_rspirv(&registry, &judges::rspirv(&words)).unwrap().to_words().unwrap(), words);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn remarks_and_decorations_outside_functions_cannot_use_a_local_value() {
    let mut module = Module::new();
    let void = module.void_type();
    let int = module.int_type(32);
    let token = module.intern(spirv::types::Token);
    let ir = &mut module.define_function("main", &[int], void);
    spirv::Return::build(ir);
    let local = ir.parameter(0);
    let body = ir.body();
    let ir = &mut module.at_end(body);
    let set = spirv::ExtInstImport::build(ir, token, "NonSemantic.Acme").result(ir);
    spirv::ExtInst::build(ir, void, set, 1, &[local], &[]);
    let global = module.add_global(StorageClass::Private, int);
    module.decorate(global, Decoration::AlignmentId(local));
    let message = module.verify().unwrap_err().to_string();
    assert!(message.contains("`operands` must be defined outside functions"), "{message}");
    assert!(message.contains("`AlignmentId` can only take values that are defined outside functions"), "{message}");
    Registry::spirv().decode(&module.to_words().unwrap()).unwrap();
}

#[test]
fn a_constant_cannot_be_decorated_with_its_own_user() {
    let mut module = Module::new();
    let int = module.int_type(32);
    let body = module.body();
    let size = spirv::SpecConstant::build(&mut module.at_end(body), int, &[8]).result(&module);
    let twice = spirv::IAdd::build(&mut module.at_end(body), int, size, size).result(&module);
    module.decorate(size, Decoration::MaxByteOffsetId(twice));
    let message = module.verify().unwrap_err().to_string();
    assert!(message.contains("`spirv.IAdd`: it uses a value that can't be written before it"), "{message}");
}

#[test]
fn a_type_that_is_decorated_with_its_own_constant_is_refused_and_can_be_printed() {
    let decorate_id = 332;
    let alignment_id = 46;
    let constant = 43;
    let words = binary(&[&[decorate_id, 1, alignment_id, 2], INT, &[constant, 1, 2, 1]]);
    assert_refused(Registry::spirv().decode(&words), "a value of its own type");

    let mut module = Module::new();
    let word = module.int_type(32);
    let one = module.constant(1u32);
    module.decorate(word, Decoration::AlignmentId(one));
    assert!(module.display_type(word).contains(".."));
}
