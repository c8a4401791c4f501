//! Holds the analyses to their invariants on every input, which is possible where integers have three or four bits.
//!
//! The analyses take the width from the types, so the same code is judged that runs on words. A narrow integer wraps
//! all the time, and that is where their mistakes lie. `SPIRULA_SEEDS=0..100000` tries more programs.

mod machine;
mod programs;

use super::{assume_launch, dead_code, hoist_checks, number_values, remove_checks, resolve_tags, sizes, unroll};
use crate::analysis::bounds::Grid;
use crate::analysis::cfg::Cfg;
use crate::analysis::ops::is_check;
use crate::analysis::ranges::Ranges;
use crate::analysis::relations::Relation;
use crate::dialect::{self, buffers};
use crate::edit::Replacements;
use crate::precondition::Known;
use machine::Machine;
use programs::{BINARY, COMPARISONS, Integers, OVERFLOWS, Shape};
use spirula_ops as spirv;
use spirula_runtime::ir::{Module, Op, Scalar, Value};
use std::ops::Range;

fn seeds(default: Range<u64>) -> Range<u64> {
    let Ok(range) = std::env::var("SPIRULA_SEEDS") else { return default };
    let (start, end) = range.split_once("..").expect("`SPIRULA_SEEDS` is a range");
    start.parse().unwrap()..end.parse().unwrap()
}

fn tidy(module: &mut Module) {
    number_values::run(module);
    dead_code::run(module);
}

/// A size has a power of two for its width.
fn width_for(seed: u64, integers: Integers) -> u32 {
    if integers == Integers::Sizes { 4 } else { 3 + seed as u32 % 2 }
}

#[derive(Debug)]
enum Claim {
    Within { value: Value, low: u64, high: u64 },
    Ordered(Relation),
    Decided { condition: Value, holds: bool },
}

impl Claim {
    fn holds(&self, module: &Module, values: &[u64]) -> bool {
        match *self {
            Self::Within { value, low, high } => (low..=high).contains(&values[value.index()]),
            Self::Decided { condition, holds } => values[condition.index()] == u64::from(holds),
            Self::Ordered(Relation { small, big, is_strict, is_signed }) => {
                let width = module.component_width(module.type_of(small)).unwrap();
                let [small, big] = [small, big].map(|it| values[it.index()] ^ (u64::from(is_signed) << (width - 1)));
                small < big || small == big && !is_strict
            }
        }
    }
}

/// All that the analyses say at `op` of the values in `scope`.
fn claims_at(module: &Module, ranges: &Ranges, op: Op, scope: &[Value]) -> Vec<Claim> {
    let at = ranges.relations.before(op);
    let is_integer = |value: &Value| matches!(module.scalar(module.type_of(*value)), Some(Scalar::Int(_)));
    let (integers, conditions): (Vec<Value>, Vec<Value>) = scope.iter().copied().partition(is_integer);
    let mut claims = Vec::new();
    for &small in &integers {
        let interval = ranges.of(small, at);
        claims.push(Claim::Within { value: small, low: interval.low, high: interval.high });
        claims.extend(ranges.relations.of(small, at).map(|known| Claim::Ordered(known.relation)));
        for &big in integers.iter().filter(|&&big| big != small && module.type_of(big) == module.type_of(small)) {
            let proved = [true, false].map(|is_strict| Relation::unsigned(small, big, is_strict));
            let Some(relation) = proved.into_iter().find(|&it| ranges.proves(it, at)) else { continue };
            let signed = Some(Relation { is_signed: true, ..relation }).filter(|&it| ranges.proves(it, at));
            claims.extend(signed.into_iter().chain([relation]).map(Claim::Ordered));
        }
    }
    let decided = |condition| Some(Claim::Decided { condition, holds: ranges.decides(condition, at)? });
    claims.extend(conditions.into_iter().filter_map(decided));
    claims
}

/// Tests what is claimed at each store, on every input. Gives the number of tests.
fn judge_claims(module: &Module, width: u32, what: &str) -> usize {
    let cfg = Cfg::new(module);
    let ranges = Ranges::new(module, &cfg);
    let mut claims: Vec<Vec<Claim>> = (0..module.op_count()).map(|_| Vec::new()).collect();
    for (node, data) in cfg.reached() {
        let above = std::iter::successors(cfg.dominator(node), |&it| cfg.dominator(it)).map(|it| cfg[it].block);
        let defined_in =
            |block| module.ops_in(block).filter_map(|op| module.result(op)).chain(module.arguments(block).to_vec());
        let mut scope: Vec<Value> = above.flat_map(defined_in).chain(module.arguments(data.block).to_vec()).collect();
        for op in module.ops_in(cfg[node].block) {
            if module.kind(op) == buffers::Store::KIND {
                claims[op.index()] = claims_at(module, &ranges, op, &scope);
            }
            scope.extend(module.result(op));
        }
    }
    let machine = Machine::new(module, width);
    let mut tests = 0;
    for input in machine.inputs() {
        machine.run(&input, &mut |op, values| {
            tests += claims[op.index()].len();
            if let Some(claim) = claims[op.index()].iter().find(|claim| !claim.holds(module, values)) {
                panic!("{what}: {claim:?} is false before {op:?} for {input:?}, with {values:?}\n{module}");
            }
        });
    }
    tests
}

#[test]
fn each_rule_holds_for_all_intervals_of_its_operands() {
    const WIDTH: u32 = 3;
    let intervals: Vec<[u64; 2]> = (0..1 << WIDTH).flat_map(|high| (0..=high).map(move |low| [low, high])).collect();
    for op in BINARY.iter().chain(OVERFLOWS) {
        let mut tests = 0;
        for &left in &intervals {
            for &right in &intervals {
                tests += judge_claims(&programs::one_op(op, [left, right], WIDTH), WIDTH, op.name);
            }
        }
        assert!(tests > 0, "{} never ran", op.name);
    }
}

#[test]
fn intervals_and_relations_hold_for_all_inputs() {
    let judge = |seed| {
        let integers = if seed % 4 == 3 { Integers::Sizes } else { Integers::Words };
        let width = width_for(seed, integers);
        judge_claims(&programs::random(seed, width, integers, Shape::Any), width, &format!("seed {seed}"))
    };
    assert!(seeds(0..150).map(judge).sum::<usize>() > 0);
}

fn assert_same_runs(before: &Module, after: &Module, width: u32, what: &str) {
    let machines = [before, after].map(|module| Machine::new(module, width));
    for input in machines[0].inputs() {
        let [expected, seen] = machines.each_ref().map(|machine| machine.run(&input, &mut |_, _| {}));
        assert_eq!(seen, expected, "{what} on {input:?}\n{before}\n{after}");
    }
}

fn has_twin(before: &Module, after: &Module) -> bool {
    after.ops::<spirv::LoopMerge>().count() > before.ops::<spirv::LoopMerge>().count()
}

/// Runs `passes` on each program, which must then store and panic as before. Gives the number that `counts`.
fn judge_passes(
    seeds: Range<u64>,
    integers: Integers,
    shape: Shape,
    passes: fn(&mut Module, u32),
    counts: fn(&Module, &Module) -> bool,
) -> usize {
    let judge = |&seed: &u64| {
        let width = width_for(seed, integers);
        let plain = programs::random(seed, width, integers, shape);
        let mut optimised = plain.clone();
        passes(&mut optimised, width);
        assert_same_runs(&plain, &optimised, width, &format!("seed {seed}"));
        counts(&plain, &optimised)
    };
    seeds.filter(judge).count()
}

#[test]
fn a_loop_without_its_checks_runs_only_where_none_would_fail() {
    let hoist = |module: &mut Module, width| {
        number_values::run(module);
        hoist_checks::run(module, width);
    };
    let seeds = seeds(0..1000);
    assert!(judge_passes(seeds.clone(), Integers::Words, Shape::Indexing, hoist, has_twin) > seeds.count() / 3);
}

/// Has the function read its parameters as a kernel does.
fn as_kernel(module: &mut Module) {
    let entry = module.blocks(module.functions().next().unwrap().op)[0];
    let mut replaced = Replacements::default();
    for (index, parameter) in (0..).zip(module.arguments(entry).to_vec()) {
        let ty = module.type_of(parameter);
        replaced.insert(parameter, dialect::Argument::build(&mut module.at_start(entry), ty, index, 0).result(module));
    }
    replaced.apply(module);
}

#[test]
fn a_kernel_without_its_checks_is_right_for_each_launch_that_passes_its_test() {
    fn words(input: &[u64]) -> impl Fn(Known) -> u32 {
        |known| if let Known::Argument { parameter, .. } = known { input[parameter as usize] as u32 } else { 0 }
    }
    let has_fewer_checks = |&seed: &u64| {
        let integers = if seed % 3 == 0 { Integers::Sizes } else { Integers::Words };
        let width = width_for(seed, integers);
        let mut plain =
            programs::random(seed, width, integers, if seed % 5 == 0 { Shape::Any } else { Shape::Indexing });
        as_kernel(&mut plain);
        number_values::run(&mut plain);
        sizes::run(&mut plain, width);
        tidy(&mut plain);
        let before = Machine::new(&plain, width);
        let inputs = Vec::from_iter(before.inputs());
        let first = &inputs[(seed * 7919) as usize % inputs.len()];
        let mut assumed = plain.clone();
        let grid = Grid { workgroup_size: [1; 3], is_exact: [false; 3] };
        let precondition = assume_launch::run(&mut assumed, grid, &words(first), width);
        assert!(precondition.holds(&words(first)), "seed {seed}");
        let after = Machine::new(&assumed, width);
        for input in inputs.iter().filter(|input| precondition.holds(&words(input))) {
            let [expected, seen] = [&before, &after].map(|machine| machine.run(input, &mut |_, _| {}));
            assert_eq!(seen, expected, "seed {seed} on {input:?}\n{plain}\n{assumed}");
        }
        assumed.ops::<dialect::Check>().count() < plain.ops::<dialect::Check>().count()
    };
    let seeds = seeds(0..600);
    assert!(seeds.clone().filter(has_fewer_checks).count() > seeds.count() / 5);
}

#[test]
fn the_passes_together_keep_each_store_and_panic() {
    let all = |module: &mut Module, width| {
        number_values::run(module);
        resolve_tags::run(module);
        remove_checks::run(module);
        tidy(module);
        hoist_checks::run(module, width);
        unroll::run(module);
        remove_checks::run(module);
        tidy(module);
        super::gather_checks::run(module);
    };
    let has_fewer_checks = |before: &Module, after: &Module| {
        let [before, after] = [before, after].map(|it| it.all_ops().filter(|&op| is_check(it, op)).count());
        after < before
    };
    let seeds = seeds(0..400);
    assert!(judge_passes(seeds.clone(), Integers::Words, Shape::Any, all, has_fewer_checks) > seeds.count() / 20);
}

#[test]
fn each_op_on_two_words_gives_what_it_gives_on_one_integer() {
    const WIDTH: u32 = 2;
    for op in BINARY.iter().chain(COMPARISONS) {
        let whole = programs::on_sizes(op, WIDTH);
        let mut split = whole.clone();
        sizes::split_plainly(&mut split, WIDTH);
        assert!(!sizes::has_sizes(&split));
        assert_same_runs(&whole, &split, WIDTH, op.name);
    }
}

#[test]
fn sizes_lose_only_high_words_that_are_zero() {
    let passes = |module: &mut Module, width| {
        number_values::run(module);
        sizes::run(module, width);
        assert!(!sizes::has_sizes(module));
        tidy(module);
        remove_checks::run(module);
        tidy(module);
        hoist_checks::run(module, width);
    };
    for shape in [Shape::Any, Shape::Indexing] {
        let seeds = seeds(0..300);
        assert!(judge_passes(seeds.clone(), Integers::Sizes, shape, passes, has_twin) > seeds.count() / 20);
    }
}
