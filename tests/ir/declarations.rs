//! A user's dialect, declared with only the public macros, gets every engine.

use crate::round_trip::assert_round_trips;
use crate::samples::function;
use spirula::ir::constraints::*;
use spirula::ir::*;
use spirula::spirv::{self, MemoryAccess};
use spirula::{dialect, ir_enum, ir_type, op, op_family};

#[ir_enum]
#[derive(Clone, Debug, PartialEq)]
enum Rounding {
    #[alias(Floor)]
    Down,
    #[availability(min_version = V1_3, capabilities(Int64, Float64))]
    Nearest = 4,
    #[name("2Step")]
    Step(u32, String),
}

struct Even;

impl Constraint for Even {
    fn accepts(module: &Module, ty: Type) -> bool {
        module.lanes(ty).is_multiple_of(2)
    }
    fn describe() -> String {
        "a vector of even length".to_owned()
    }
}

#[dialect]
mod numbers {
    use super::*;

    /// A number with `fraction` bits after the point.
    #[ir_type(name = "acme.fixed", opcode = 64000, assembly_format = "`<` $fraction (`,` $limit^)? `>`")]
    pub struct Fixed {
        pub fraction: u32,
        pub limit: Option<f32>,
    }

    /// Drops bits after the point.
    ///
    /// It never adds any.
    #[op(
        name = "acme.Narrow",
        opcode = 64001,
        traits(Pure),
        arguments(value: Fixed, rounding: Rounding),
        results(result: Fixed),
        assembly_format = "$rounding $value attr-dict `:` type($value) `to` type($result)",
        verify = drops_bits,
    )]
    pub(super) struct Narrow;

    fn drops_bits(module: &Module, op: Narrow) -> Result<(), String> {
        let fraction = |value| module.type_as::<Fixed>(module.type_of(value)).unwrap().fraction;
        if fraction(op.result(module)) < fraction(op.value(module)) { Ok(()) } else { Err("it must drop bits".into()) }
    }
}

#[op_family(prefix = "acme", traits(Pure), arguments(whole: Even), results(low: AnyType, high: AnyType))]
struct Halving;

#[dialect(include(super::numbers))]
mod acme {
    use super::*;

    #[op(family = Halving, assembly_format = "$whole attr-dict `:` functional-type(operands, results)")]
    pub(super) struct Split;

    #[op(
        name = "acme.Log",
        opcode = 64002,
        arguments(r#type: String, level: u64, first: Optional<Numeric>, rest: Variadic<Numeric>),
        assembly_format = "$type `at` $level (`with` $first^ `:` type($first))? `[` type($rest) `]` $rest attr-dict",
    )]
    pub struct Log;
}

#[dialect]
mod clashing {
    #[spirula::op(name = "other.Add", opcode = 9128)]
    pub struct Add;

    #[spirula::op(name = "other.Sum", opcode = 9128)]
    pub struct Sum;
}

fn registry() -> Registry {
    Registry::spirv().with_dialect(acme::DIALECT).with_dialect(numbers::DIALECT)
}

#[test]
fn declared_ops_are_built_read_printed_and_encoded() {
    let mut module = Module::new();
    let fine = module.intern(numbers::Fixed { fraction: 16, limit: Some(0.5) });
    let coarse = module.intern(numbers::Fixed { fraction: 8, limit: None });
    let int = module.int_type(32);
    let ir = &mut module.define_function("f", &[fine, int], coarse);
    let x = ir.parameter(1);
    let rounding = Rounding::Step(3, "up".into());
    let narrow = numbers::Narrow::build(ir, coarse, ir.parameter(0), rounding.clone());
    let full = acme::Log::build(ir, "a\"b", u64::MAX, Some(x), &[x, x]);
    let bare = acme::Log::build(ir, "", 0, None, &[]);
    spirv::ReturnValue::build(ir, narrow.result(ir));

    assert_eq!(narrow.rounding(&module), rounding);
    assert_eq!((full.r#type(&module), full.level(&module), full.rest(&module)), ("a\"b".into(), u64::MAX, vec![x, x]));
    assert_eq!((full.first(&module), bare.first(&module)), (Some(x), None));
    let text = module.to_string();
    assert!(text.contains("acme.Narrow <2Step, 3, \"up\"> %0 : !acme.fixed<16, 0.5> to !acme.fixed<8>"), "{text}");
    assert_round_trips(&registry(), &module);

    let message = registry().parse(&text.replace("fixed<8>", "fixed<24>")).unwrap().verify().unwrap_err().to_string();
    assert_eq!(message, "`acme.Narrow`: it must drop bits (in `f`)");
    module.set_operands(bare.op, &[&module.operands(bare.op)[..3], &[Operand::End, x.into()]].concat());
    assert!(module.verify().unwrap_err().to_string().contains("`first` must be given"));
}

#[test]
fn an_op_with_no_opcode_lives_in_text_but_not_in_binary() {
    let text = function("%v: vector<2xf32>", "%a, %b = acme.Split %v : (vector<2xf32>) -> (f32, f32)");
    let module = registry().parse(&text).unwrap();
    module.verify().unwrap();
    assert_eq!(module.to_string(), text);
    assert!(module.to_words().unwrap_err().to_string().contains("`acme.Split`: it has no opcode"));
    let odd = registry().parse(&text.replace("<2x", "<3x")).unwrap();
    assert!(odd.verify().unwrap_err().to_string().contains("`whole` must be a vector of even length"));
}

#[test]
fn descriptors_hold_the_docs_and_traits() {
    let narrow = registry().op("acme.Narrow").unwrap();
    assert_eq!((narrow.summary, narrow.description), ("Drops bits after the point.", "It never adds any."));
    assert!(acme::Split::DESCRIPTOR.has(traits::Pure) && !acme::Log::DESCRIPTOR.has(traits::Pure));
}

#[test]
fn enums_have_words_aliases_and_availability() {
    assert_eq!([0, 4, 5, 6].map(Rounding::from_word), [Some(Rounding::Floor), Some(Rounding::Nearest), None, None]);
    assert_eq!(Rounding::Nearest.availability().min_version(), Some(Version::V1_3));
    let access = MemoryAccess::Aligned(8) | MemoryAccess::Volatile;
    assert_eq!((access.word(), format!("{access:?}")), (3, "Volatile|Aligned".into()));
    assert!(access.parameters().eq([Operand::Word(8)]));
}

#[test]
fn a_registry_refuses_a_clash_and_suggests_a_pass() {
    let message = Registry::spirv().with_dialect(clashing::DIALECT).parse("").unwrap_err().to_string();
    assert_eq!(message, "`other.Add` and `other.Sum` have the same opcode; change one");
    let registry = Registry::spirv().with_pass(Pass::new("lower-acme", |_| Ok(())));
    assert!(registry.pass("lower-acne").unwrap_err().to_string().contains("did you mean `lower-acme`?"));
}
