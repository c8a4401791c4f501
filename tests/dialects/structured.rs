//! MLIR's structured control flow as a user declares it: variadic results and regions, parents, implicit terminators
//! and isolation.

use crate::{assert_says, function, read};
use spirula::ir::constraints::*;
use spirula::ir::*;
use spirula::spirv::{self, types::Bool};
use spirula::{Error, dialect, op};

#[dialect]
mod scf {
    use super::*;

    #[op(
        name = "scf.for",
        traits(AllTypesMatch(lower, upper, step), SingleBlockImplicitTerminator(Yield)),
        arguments(lower: IntLike, upper: IntLike, step: IntLike, initial: Variadic<NonVoid>),
        results(results: Variadic<NonVoid>),
        regions(body: SingleBlock),
        infer = carried_types,
        verify = takes_what_it_carries,
        print = print_for,
        parse = parse_for,
    )]
    pub struct For;

    #[op(
        name = "scf.if",
        traits(SingleBlockImplicitTerminator(Yield)),
        arguments(condition: Bool),
        results(results: Variadic<NonVoid>),
        regions(then: SingleBlock, otherwise),
        assembly_format = "$condition (`->` `(` type($results)^ `)`)? $then (`else` $otherwise^)? attr-dict",
    )]
    pub struct If;

    #[op(
        name = "scf.switch",
        traits(SingleBlockImplicitTerminator(Yield)),
        arguments(selector: IntLike, values: Vec<i64>),
        results(was_found: Bool, results: Variadic<NonVoid>, index: IntLike),
        regions(default: SingleBlock, cases: Variadic<SingleBlock>),
        assembly_format = "$selector `in` $values attr-dict-with-keyword `->` type(results) $default (`cases` $cases^)?",
    )]
    pub struct Switch;

    #[op(
        name = "scf.yield",
        traits(Terminator, HasParent(For, If, Switch, Task)),
        arguments(values: Variadic<NonVoid>),
        assembly_format = "attr-dict ($values^ `:` type($values))?",
    )]
    pub struct Yield;

    #[op(
        name = "scf.task",
        traits(IsolatedFromAbove),
        arguments(inputs: Variadic<NonVoid>),
        results(output: Optional<NonVoid>),
        regions(body),
        assembly_format = "`(` $inputs `)` `:` functional-type($inputs, $output) attr-dict $body",
    )]
    pub struct Task;
}

fn types_of(module: &Module, values: &[Value]) -> Vec<Type> {
    values.iter().map(|&value| module.type_of(value)).collect()
}

fn carried_types(module: &mut Module, op: scf::For) -> Result<Vec<Type>, String> {
    Ok(types_of(module, &op.initial(module)))
}

fn takes_what_it_carries(module: &Module, op: scf::For) -> Result<(), String> {
    let taken = types_of(module, module.arguments(module.blocks_in(op.body(module))[0]));
    let results = types_of(module, &op.results(module));
    let fits = taken.split_first() == Some((&module.type_of(op.lower(module)), &results));
    if fits && results == types_of(module, &op.initial(module)) { Ok(()) } else { Err("the types differ".into()) }
}

fn print_for(out: &mut Printer, op: scf::For) {
    let module = out.module();
    let arguments = module.arguments(module.blocks_in(op.body(module))[0]);
    out.region_argument(arguments[0]).token("=").value(op.lower(module));
    out.word("to").value(op.upper(module)).word("step").value(op.step(module));
    if arguments.len() > 1 {
        let carried = arguments[1..].iter().zip(op.initial(module));
        out.word("iter_args(").list(carried, |out, (&label, first)| out.region_argument(label).token("=").value(first));
        out.token(")").token("->").token("(").list(op.results(module), Printer::type_of).token(")");
    }
    out.token(":").type_of(op.lower(module)).region_without_arguments(op.body(module)).attr_dict(op.op);
}

fn parse_for(from: &mut Parser) -> Result<(), Error> {
    let mut labels = vec![from.region_argument()?];
    let lower = from.expect("=").and_then(|()| from.read::<IntLike>(0))?;
    from.expect("to").and_then(|()| from.read::<IntLike>(1))?;
    from.expect("step").and_then(|()| from.read::<IntLike>(2))?;
    let mut types = Vec::new();
    if from.eat("iter_args") {
        from.expect("(")?;
        let initial = from.list(")", |from| {
            labels.push(from.region_argument()?);
            from.expect("=").and_then(|()| from.value())
        })?;
        from.set::<Variadic<NonVoid>>(3, &initial);
        from.expect_all(&["->", "("])?;
        types = from.list(")", Parser::ty)?;
    }
    from.set_results(0, &types);
    types.insert(0, from.expect(":").and_then(|()| from.type_of(lower))?);
    from.region_with_arguments(0, labels.into_iter().zip(types).collect())?;
    from.attr_dict()
}

fn registry() -> Registry {
    Registry::spirv().with_dialect(scf::DIALECT)
}

fn with_body(body: &str) -> String {
    function("%c: i1, %n: i32, %x: f32", "", &format!("{body}\n    spirv.Return"))
}

const LOOPS: &str =
    "    %total, %last = scf.for %i = %n to %n step %n iter_args(%sum = %x, %seen = %n) -> (f32, i32) : i32 {
      %next = scf.if %c -> (f32) {
        %more = spirv.FAdd %sum, %x : f32
        scf.yield %more : f32
      } else {
        scf.yield %sum : f32
      }
      scf.yield %next, %i : f32, i32
    } {acme.unroll = 4 : i32}
    scf.for %j = %last to %n step %n : i32 {
      scf.if %c {
      }
    }";

#[test]
fn loops_and_branches_have_mlirs_syntax() {
    let module = read(&registry(), &with_body(LOOPS));
    assert!(module.ops::<scf::For>().map(|op| op.results(&module).len()).eq([2, 0]));
    assert!(module.ops::<scf::If>().map(|op| module.blocks(op.op).len()).eq([2, 1]));
    assert_eq!(module.ops::<scf::Yield>().count(), 5);
    let grouped = LOOPS.replace("%total, %last =", "%r:2 =").replace("%last", "%r#1");
    registry().parse(&with_body(&grouped)).unwrap().verify().unwrap();
    assert_says(registry().parse(&with_body(&LOOPS.replace("%total, ", ""))), "has 2 results, and 1 are labelled");
    let text = with_body(LOOPS);
    let registry = registry();
    assert!((0..text.len() - 2).all(|end| registry.parse(&text[..end]).is_err()));
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn mlir_reads_those_loops() {
    let text = read(&registry(), &with_body(LOOPS)).to_string();
    let text = text.replace("spirv.module Logical GLSL450", "module").replace("spirv.func", "func.func");
    let text = text.replace("\"None\"", "").replace("spirv.Return", "return");
    spirula_tests::judges::run("mlir-opt-22", &[], text.as_bytes()).unwrap();
}

#[test]
fn labels_that_repeat_keep_their_names() {
    let twice = "scf.for %i = %n to %n step %n : i32 {}\n".repeat(2);
    let module = read(&registry(), &registry().parse(&with_body(&twice)).unwrap().to_string());
    let counter = |op: scf::For| module.names(module.arguments(module.blocks(op.op)[0])[0]).next();
    assert!(module.ops::<scf::For>().map(counter).eq([Some("i"); 2]));
}

#[test]
fn lists_of_results_and_regions_are_built_read_and_copied() {
    let mut module = registry().parse(&with_body("")).unwrap();
    let end = module.ops::<spirv::Return>().next().unwrap().op;
    let ir = &mut module.before(end);
    let [flag, int, float] = [0, 1, 2].map(|index| ir.type_of(ir.parameter(index)));
    let selector = ir.parameter(1);
    let switch = scf::Switch::build(ir, flag, &[float, float], int, selector, &[-1, 7]);
    ir.set_attribute(switch.op, "acme.dense", true);
    for region in [switch.default(ir), ir.add_region(switch.op), ir.add_region(switch.op)] {
        let block = ir.add_block(region, &[]);
        scf::Yield::build(&mut ir.at_end(block), &[]);
    }
    assert_eq!(types_of(ir, &[switch.was_found(ir), switch.index(ir)]), [flag, int]);
    assert_eq!(types_of(ir, &switch.results(ir)), [float, float]);
    let body = "    %0, %1, %2, %3 = scf.switch %n in [-1, 7] attributes {acme.dense = true} -> i1, f32, f32, i32 {
    } cases {
    }, {
    }";
    assert_eq!(ir.to_string(), with_body(body));
    let again = read(&registry(), &with_body(body));
    assert!(again.ops::<scf::Switch>().map(|op| op.cases(&again).len()).eq([2]));
    assert_says(registry().parse(&with_body("scf.switch %n in [] -> i1 {}")), "can't have 1 result types");

    let operands = ir.operands(switch.op).to_vec();
    let copy = ir.build_like(switch.op, &[flag, int], &operands);
    assert_eq!(ir.regions(copy).count(), 3);
    assert!(ir.attributes(copy).eq(ir.attributes(switch.op)));
    assert_says(module.verify(), "`cases` must have one block, but has 0");
    let generic = registry().parse(&module.to_string()).unwrap();
    assert!(generic.ops::<scf::Switch>().map(|op| op.results(&generic).len() + op.cases(&generic).len()).eq([4, 2]));
}

#[test]
fn parents_and_terminators_are_checked() {
    let verified = |body: &str| registry().parse(&with_body(body))?.verify();
    assert_says(verified("scf.yield\n^next:"), "it must stand directly in a `scf.for` or a `scf.if` or a");
    assert_says(
        verified("scf.if %c { spirv.Return }"),
        "`then` must end with `scf.yield`, but ends with `spirv.Return`",
    );
    assert_says(
        verified("scf.if %c {} else { scf.yield\n^next: scf.yield }"),
        "must have one block or none, but has 2",
    );
    // The generic form implies nothing.
    let unended = "    \"scf.if\"(%c) ({\n      %0 = spirv.FNegate %x : f32\n    }, {}) : (i1) -> ()";
    assert_says(verified(unended), "block 0 of `then` must end with a terminator");
    assert_eq!(registry().parse(&with_body(unended)).unwrap().to_string(), with_body(unended));
    assert!(registry().explain("scf.yield").unwrap().contains("HasParent(scf.for, scf.if"));
}

#[test]
fn an_isolated_region_sees_only_constants_and_globals() {
    let task = "%y = scf.task(%x) : (f32) -> f32 {
    ^entry(%x: f32):
      %c = spirv.FAdd %x, (1.0 : f32) : f32
      scf.yield %c : f32
    }
    scf.if %c {}";
    let module = registry().parse(&with_body(task)).unwrap();
    let module = read(&registry(), &module.to_string());
    assert!(module.ops::<scf::Task>().all(|op| op.output(&module).is_some()));
    let leaking = registry().parse(&with_body(&task.replace("^entry(%x", "^entry(%other"))).unwrap();
    assert_says(leaking.verify(), "it is isolated from above, but a `spirv.FAdd` in it uses a value from outside");
    assert_says(registry().parse(&with_body(&task.replace("%c = ", "%x = "))), "`%x` is defined twice");
    assert_says(registry().parse(&with_body("scf.task() : () -> (i1, i1) {}")), "can't have 2 result types");
}
