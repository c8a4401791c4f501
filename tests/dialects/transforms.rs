//! The public transforms, on a dialect that they know only by its declarations, and on a shader that GLSL gave.

use crate::{assert_says, function};
use spirula::ir::constraints::{AnyType, IntLike};
use spirula::ir::transform::{self, Mapping};
use spirula::ir::{Module, Pass, PassOption, Registry};
use spirula::spirv::{self, types::FunctionType};
use spirula::{Error, dialect, op};
use spirula_tests::judges;

#[dialect]
mod own {
    use super::*;

    #[op(
        name = "own.mean", traits(Pure, Commutative, AllTypesMatch(a, b, result)), arguments(a: IntLike, b: IntLike),
        results(result: IntLike), eval = u64::midpoint, assembly_format = "operands attr-dict `:` type($a)",
    )]
    pub struct Mean;

    #[op(name = "own.send", arguments(value: AnyType), assembly_format = "$value attr-dict `:` type($value)")]
    pub struct Send;

    #[op(
        name = "own.scope", traits(Pure), results(result: AnyType), regions(body: SingleBlock),
        assembly_format = "attr-dict `:` type($result) $body",
    )]
    pub struct Scope;

    #[op(name = "own.island", traits(IsolatedFromAbove), regions(body: SingleBlock), assembly_format = "$body attr-dict")]
    pub struct Island;

    #[op(
        name = "own.yield", traits(Terminator, ReturnLike), arguments(value: AnyType),
        assembly_format = "$value attr-dict `:` type($value)",
    )]
    pub struct Yield;

    #[op(name = "own.trap", traits(Terminator, MayTrap), assembly_format = "attr-dict")]
    pub struct Trap;

    #[op(name = "own.func", traits(ModuleScope), results(symbol: FunctionType), regions(body: SingleBlock))]
    pub struct Func;

    #[op(name = "own.call", traits(Call), arguments(callee: FunctionType, value: AnyType), results(result: AnyType))]
    pub struct Invoke;
}

fn read(body: &str) -> Result<Module, Error> {
    let module = Registry::spirv().with_dialect(own::DIALECT).parse(&function("%x: i32, %y: i32", " -> i32", body))?;
    module.verify().map(|()| module)
}

fn count(module: &Module, op: &str) -> usize {
    module.verify().unwrap_or_else(|error| panic!("{error} in\n{module}"));
    module.all_ops().filter(|&it| module.descriptor(it).name == op).count()
}

#[test]
fn a_clone_has_its_own_regions_and_what_the_mapping_says() -> Result<(), Error> {
    let mut module = read(
        "%a = own.scope {own.hot} : i32 { %inner = own.mean %x, %x : i32  own.yield %inner : i32 }
         spirv.ReturnValue %a : i32",
    )?;
    let original = module.ops::<own::Scope>().next().unwrap();
    let mut ir = module.before(original.op);
    let mut mapping = Mapping::default();
    mapping.insert(ir.parameter(0), ir.parameter(1));
    let copy = transform::clone_op(&mut ir, original.op, &mut mapping);
    assert_eq!(module.result(copy), Some(mapping.value(original.result(&module))));
    assert!(module.attribute(copy, "own.hot").is_some());
    assert_eq!(count(&module, "own.mean"), 2);
    assert!(["%y, %y", "%x, %x"].iter().all(|operands| module.to_string().contains(operands)), "{module}");

    let whole = module.functions().next().unwrap().op;
    transform::clone_op(&mut module.before(whole), whole, &mut Mapping::default());
    assert_eq!([count(&module, "own.mean"), module.functions().count()], [4, 2]);
    Ok(())
}

#[test]
fn equal_ops_are_shared_into_regions_but_not_out_of_them_or_into_islands() -> Result<(), Error> {
    let mut module = read(
        "%one = spirv.Constant 1 : i32
         %outer = own.mean %x, %y : i32
         %fixed = own.mean %one, %one : i32
         %a = own.scope : i32 {
           %same = own.mean %y, %x : i32
           %inner = own.mean %same, %x : i32
           own.yield %inner : i32
         }
         %after = own.mean %outer, %x : i32
         %marked = own.mean %x, %y {own.hot} : i32
         own.island { %apart = own.mean %one, %one : i32  own.yield %apart : i32 }
         spirv.ReturnValue %a : i32",
    )?;
    assert!(transform::share_equal_ops(&mut module));
    assert_eq!(count(&module, "own.mean"), 6);
    assert!(!transform::share_equal_ops(&mut module));
    Ok(())
}

#[test]
fn an_op_with_regions_is_dead_only_if_all_inside_it_is() -> Result<(), Error> {
    let mut module = read(
        "%needed = own.mean %x, %y : i32
         %unneeded = own.mean %y, %y : i32
         %a = own.scope : i32 { %idle = own.mean %x, %x : i32  own.send %needed : i32  own.yield %x : i32 }
         %b = own.scope : i32 { own.yield %unneeded : i32 }
         spirv.ReturnValue %x : i32",
    )?;
    let mut greedy = module.clone();
    transform::remove_dead_code(&mut module);
    assert_eq!(["own.mean", "own.scope", "own.send"].map(|op| count(&module, op)), [1, 1, 1]);
    transform::canonicalize(&mut greedy, &[])?;
    assert_eq!(greedy.to_string(), module.to_string());
    Ok(())
}

#[test]
fn calls_of_any_dialect_are_inlined_and_their_ops_fold() -> Result<(), Error> {
    let mut module = read("spirv.ReturnValue %x : i32")?;
    let word = module.int_type(32);
    let ty = module.intern(FunctionType { result: word, parameters: vec![word] });
    let callee = own::Func::build(&mut module.at_start(module.body()), ty);
    let block = module.add_block(callee.body(&module), &[word]);
    let [four, ten] = [4u32, 10].map(|number| module.constant(number));
    let parameter = module.arguments(block)[0];
    let ir = &mut module.at_end(block);
    let mean = own::Mean::build(ir, word, parameter, ten).result(ir);
    own::Yield::build(ir, mean);
    let exit = module.ops::<spirv::ReturnValue>().next().unwrap();
    let symbol = callee.symbol(&module);
    let result = own::Invoke::build(&mut module.before(exit.op), word, symbol, four).result(&module);
    module.set_operand(exit.op, 0, result);

    transform::inline_calls(&mut module, |_, _| false)?;
    assert_eq!(count(&module, "own.call"), 1);
    transform::inline_calls(&mut module, |_, _| true)?;
    assert!(transform::fold_constants(&mut module));
    assert_eq!(count(&module, "own.call"), 0);
    assert_eq!(module.constant_bits(exit.value(&module)), Some(7));
    Ok(())
}

const LIMIT: Pass = Pass::with_options("limit", &[PassOption::new("most", "1")], |module, options| {
    match module.ops::<own::Send>().nth(options.get("most")?) {
        Some(extra) => Err(module.error_at(extra.op, "this is one too many")),
        None => Ok(()),
    }
});

#[test]
fn an_index_that_turns_out_negative_leaves_valid_code() -> Result<(), Error> {
    let pointer = "!spirv.ptr<!spirv.array<2 x si32>, Function>";
    let load = format!(
        "%pair = spirv.Variable : {pointer}
         %cell = spirv.AccessChain %pair[%at] : {pointer}, si32 -> !spirv.ptr<si32, Function>
         %value = spirv.Load \"Function\" %cell : si32"
    );
    let text = format!(
        "spirv.module Logical GLSL450 {{
           spirv.func @short(%at: si32) -> si32 \"None\" {{ {load} spirv.ReturnValue %value : si32 }}
           spirv.func @long(%at: si32) -> si32 \"None\" {{ {load} spirv.Branch ^end ^end: spirv.ReturnValue %value : si32 }}
           spirv.func @f() \"None\" {{
             %one = spirv.Constant 1 : si32
             %before = spirv.Constant -1 : si32
             %at = spirv.SNegate %one : si32
             %a = spirv.FunctionCall @short(%before) : (si32) -> si32
             %b = spirv.FunctionCall @long(%before) : (si32) -> si32
             %c = spirv.FunctionCall @short(%at) : (si32) -> si32
             %d = spirv.FunctionCall @short(%one) : (si32) -> si32
             spirv.Return
           }}
         }}"
    );
    let mut module = Registry::spirv().parse(&text)?;
    transform::inline_calls(&mut module, |_, _| true)?;
    assert_eq!([count(&module, "spirv.FunctionCall"), count(&module, "spirv.CopyObject")], [0, 2]);
    assert!(transform::fold_constants(&mut module));
    assert_eq!([count(&module, "spirv.SNegate"), count(&module, "spirv.CopyObject")], [0, 3]);
    assert!(!transform::fold_constants(&mut module));
    Ok(())
}

#[test]
fn a_terminator_with_an_effect_keeps_the_op_around_it() -> Result<(), Error> {
    let mut module = read("%a = own.scope : i32 { own.trap } spirv.ReturnValue %x : i32")?;
    transform::canonicalize(&mut module, &[])?;
    assert_eq!(count(&module, "own.trap"), 1);
    Ok(())
}

#[test]
fn a_narrow_number_that_is_only_stored_does_not_fold() -> Result<(), Error> {
    let mut module =
        read("%five = spirv.Constant 5 : i32 %byte = spirv.UConvert %five : i32 to i8 spirv.ReturnValue %x : i32")?;
    assert!(!transform::fold_constants(&mut module));
    Ok(())
}

#[test]
fn a_call_stays_where_a_copy_would_differ_or_be_invalid() -> Result<(), Error> {
    let word = "!spirv.ptr<i32, Function>";
    let call = "%r = spirv.FunctionCall @callee(%x) : (i32) -> i32";
    let same = "spirv.ReturnValue %p : i32";
    let unreachable_return = format!(
        "%yes = spirv.Constant true spirv.Branch ^head
         ^head: spirv.LoopMerge ^end, ^next, <None> spirv.Branch ^body
         ^body: spirv.SelectionMerge ^never, <None> spirv.BranchConditional %yes, ^end, ^next
         ^never: {same}
         ^next: spirv.Branch ^head
         ^end: {same}"
    );
    let island =
        format!("own.island {{ %x2 = spirv.Constant 1 : i32 {} own.yield %r : i32 }}", call.replace("%x", "%x2"));
    let cases = [
        ("%p: i32", same.to_owned(), call.to_owned(), 0),
        ("%p: i32 {non_uniform}", same.to_owned(), call.to_owned(), 1),
        ("%p: i32", unreachable_return, call.to_owned(), 1),
        ("%p: i32", same.to_owned(), island.clone(), 0),
        ("%p: i32", format!("%v = spirv.Variable : {word} spirv.Store \"Function\" %v, %p : i32 {same}"), island, 1),
    ];
    for (parameter, callee, caller, calls) in cases {
        let mut module = Registry::spirv().with_dialect(own::DIALECT).parse(&format!(
            "spirv.module Logical GLSL450 {{
               spirv.func @callee({parameter}) -> i32 \"None\" {{ {callee} }}
               spirv.func @caller(%x: i32) \"None\" {{ {caller} spirv.Return }}
             }}"
        ))?;
        module.verify()?;
        transform::inline_calls(&mut module, |_, _| true)?;
        assert_eq!(count(&module, "spirv.FunctionCall"), calls, "{module}");
    }
    Ok(())
}

#[test]
#[ignore = "needs glslang and spirv-val"]
fn inlining_keeps_a_sampled_image_with_its_use() -> Result<(), Error> {
    let source = "#version 450
        layout(binding = 0) uniform texture2D image;
        layout(binding = 1) uniform sampler linear;
        layout(location = 0) in vec2 at;
        layout(location = 0) out vec4 colour;
        vec2 folded(vec2 p) { if (p.x > 1.0) { p.x -= 1.0; } return p; }
        void main() { vec2 first = folded(at); colour = texture(sampler2D(image, linear), folded(first)); }";
    let mut module = judges::glslang("frag", source)?;
    transform::inline_calls(&mut module, |_, _| true)?;
    assert_eq!(count(&module, "spirv.FunctionCall"), 1);
    judges::spirv_val(&module.to_words()?, "vulkan1.1");
    Ok(())
}

#[test]
fn a_pass_takes_options_and_reports_a_fault_at_an_op() -> Result<(), Error> {
    let registry = Registry::spirv().with_dialect(own::DIALECT).with_pass(LIMIT);
    let text = function("%x: i32", "", "own.send %x : i32\nown.send %x : i32\nspirv.Return");
    let module = &mut registry.parse_located(&text, "a.mlir")?;
    assert_says(LIMIT.run_and_verify(module), "a.mlir:4:1: the pass `limit` failed: `own.send`: this is one too many");
    LIMIT.set("most", 2)?.run(module)?;
    assert_says(registry.pass("limit{most=0}")?.run(module), "a.mlir:3:1");
    assert_says(registry.pass("limit{most=all}")?.run(module), "the option `most` can't be `all`");
    assert_says(registry.pass("limit{mots=2}"), "did you mean `most`?");
    assert_says(registry.pass("limit{most}"), "`most=VALUE`");
    assert_eq!(LIMIT.set("most", 5)?.to_string(), "limit{most=5}");
    Ok(())
}

/// Its callees return early from selections, loops and switches, and are called in loops, their tests and their steps.
const SHADER: &str = "#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint words[]; };
uint clamped(uint x) { if (x > 40u) { if (x > 90u) return 9u; return 4u; } return x + (2u + 3u); }
uint root(uint x) { for (uint i = 0u; ; i++) { if (i * i > x) return i; } }
uint pick(uint x) { switch (x % 3u) { case 0u: return 7u; case 1u: x += 2u; break; } return x; }
uint total(uint x) { uint sum = 0u; for (uint i = 0u; i < clamped(x); i += clamped(i) / 4u) sum += pick(i); return sum; }
void bump(inout uint x) { if (x % 2u == 0u) return; x += root(x); }
void main() {
    uint x = words[gl_GlobalInvocationID.x];
    for (uint i = 0u; i < 3u; i++) { bump(x); if (clamped(x) == 4u) break; x += total(x) + clamped(clamped(x)); }
    words[gl_GlobalInvocationID.x] = x;
}";

on_backends! {
    [vulkan];

    fn a_shader_stays_valid_and_gives_the_same_results(device) {
        let mut module = judges::glslang("comp", SHADER)?;
        let run = |module: &Module| {
            let mut words = device.upload(&Vec::from_iter(0..128u32))?;
            // SAFETY: there is a word for each invocation.
            unsafe { device.launch_module(module, "main", 128, &mut [&mut words], &[])? };
            words.to_vec()
        };
        let expected = run(&module)?;
        for pass in transform::PASSES {
            pass.run_and_verify(&mut module)?;
            judges::spirv_val(&module.to_words()?, "vulkan1.1");
            assert_eq!(run(&module)?, expected, "after `{pass}`");
        }
        let names: Vec<_> = module.functions().flat_map(|function| module.names(function.result(&module))).collect();
        assert_eq!(names, ["main", "root(u1;", "pick(u1;"]);
    }
}
