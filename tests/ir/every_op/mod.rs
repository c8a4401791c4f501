//! Every op is built, verified, refused, printed, parsed, encoded and decoded.
//! A seeded search finds a valid use of each, so an op whose rules nothing can meet fails here too.

mod pool;
mod structure;

use pool::Pool;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use spirula::ir::{Module, Op, OpDescriptor, Operand, Registry, Type, traits};
use spirula::spirv::{self, Decoration};
use spirula_runtime::ir::{Kind, TypeRule};
use std::collections::BTreeSet;

/// The types and operands of one op.
#[derive(Clone)]
struct Use {
    descriptor: &'static OpDescriptor,
    results: Vec<Type>,
    operands: Vec<Operand>,
}

/// Draws uses that meet each constraint, and leaves the relations and other rules to chance.
struct Drawing<'a> {
    pool: &'a Pool,
    rng: &'a mut TestRng,
    /// Whether optional and variadic arguments are given.
    is_full: bool,
    /// Most relations want a type again.
    last_type: Option<Type>,
    operands: Vec<Operand>,
}

impl Drawing<'_> {
    fn pick<T: Copy>(&mut self, items: &[T], rule: &TypeRule, type_of: impl Fn(T) -> Type) -> Option<T> {
        let repeated = items.iter().find(|&&item| Some(type_of(item)) == self.last_type).filter(|_| self.rng.random());
        let random = std::iter::repeat_with(|| &items[self.rng.random_range(0..items.len())]).take(1000);
        let picked = *repeated.into_iter().chain(random).find(|&&it| (rule.accepts)(&self.pool.module, type_of(it)))?;
        self.last_type = Some(type_of(picked));
        Some(picked)
    }

    fn argument(&mut self, kind: &Kind) -> Option<()> {
        let pool = self.pool;
        let operand = match kind {
            Kind::Value(rule) => Operand::Value(self.pick(&pool.values, rule, |value| pool.module.type_of(value))?),
            Kind::EnumId(_) => Operand::Value(pool.values[0]),
            Kind::Type => Operand::Type(pool.types[self.rng.random_range(0..pool.types.len())]),
            Kind::Word => Operand::Word(self.rng.random_range(0..3)),
            Kind::Successor => Operand::Edge(*pool.module.blocks(pool.module.owner_of(pool.entry)?).last()?),
            Kind::Wide => {
                self.operands.push(Operand::Word(1));
                Operand::Word(0)
            }
            Kind::Tuple(kinds) => return kinds.iter().try_for_each(|kind| self.argument(kind)),
            Kind::Enum(descriptor) => {
                let case = &descriptor.cases[self.rng.random_range(0..descriptor.cases.len())];
                self.operands.push(Operand::Word(case.word));
                return case.parameters.iter().try_for_each(|kind| self.argument(kind));
            }
            Kind::Optional(inner) | Kind::Variadic(inner) => {
                let most = if matches!(kind, Kind::Variadic(_)) { 2 } else { 1 };
                let count = if self.is_full { self.rng.random_range(1..=most) } else { 0 };
                (0..count).try_for_each(|_| self.argument(inner))?;
                Operand::End
            }
            _ => panic!("teach the search this kind of argument"),
        };
        self.operands.push(operand);
        Some(())
    }

    fn op(mut self, descriptor: &'static OpDescriptor) -> Option<Use> {
        descriptor.arguments.iter().try_for_each(|argument| self.argument(&argument.kind))?;
        let types = &self.pool.types;
        let results = descriptor.results.iter().map(|it| self.pick(types, &it.rule, |ty| ty)).collect::<Option<_>>()?;
        Some(Use { descriptor, results, operands: self.operands })
    }
}

impl Use {
    fn insert(&self, pool: &mut Pool) -> Op {
        pool.module.at_end(pool.entry).build(self.descriptor, &self.results, &self.operands)
    }

    fn is_valid(&self, pool: &mut Pool) -> bool {
        let op = self.insert(pool);
        let outcome = pool.module.verify_op(op);
        pool.module.erase(op);
        outcome.is_ok()
    }

    /// Whether each value and each result has some replacement that is refused.
    fn has_a_rule_everywhere(&self, pool: &mut Pool) -> bool {
        let values = pool.values.clone();
        let types = pool.types.clone();
        let mut refuses = |edit: &dyn Fn(&mut Self)| {
            let mut wrong = self.clone();
            edit(&mut wrong);
            !wrong.is_valid(pool)
        };
        let mut slots = (0..self.operands.len()).filter(|&at| matches!(self.operands[at], Operand::Value(_)));
        slots.all(|at| values.iter().any(|&value| refuses(&|it| it.operands[at] = Operand::Value(value))))
            && (0..self.results.len()).all(|at| types.iter().any(|&ty| refuses(&|it| it.results[at] = ty)))
    }
}

/// The ops that give a module its shape need more than operands, so `structure` builds them.
fn ops() -> Vec<&'static OpDescriptor> {
    let structural: BTreeSet<_> = spirula_runtime::builtin::DIALECT.ops().iter().map(|op| op.name).collect();
    spirv::DIALECT.ops().into_iter().filter(|op| !structural.contains(op.name)).collect()
}

/// A valid use of each op, with its optional arguments and without them if both are easy to find.
fn valid_uses(pool: &mut Pool) -> Vec<Use> {
    let function = pool.module.owner_of(pool.entry).unwrap();
    let target = pool.module.add_block(function, &[]);
    spirv::Return::build(&mut pool.module.at_end(target));
    let mut uses = Vec::new();
    // The function returns nothing, so `ReturnValue` gets one of its own.
    for descriptor in ops().into_iter().filter(|op| op.kind != spirv::ReturnValue::KIND) {
        let rng = &mut TestRng::deterministic_rng(RngAlgorithm::XorShift);
        let mut attempt = |is_full| {
            let drawn = Drawing { pool, rng, is_full, last_type: None, operands: Vec::new() }.op(descriptor)?;
            drawn.is_valid(pool).then_some(drawn)
        };
        let found =
            [true, false].into_iter().cycle().take(200_000).find_map(|is_full| Some((is_full, attempt(is_full)?)));
        let (is_full, first) = found.unwrap_or_else(|| panic!("no use of {descriptor:?} is valid"));
        uses.push(first);
        if descriptor.arguments.iter().any(|it| matches!(it.kind, Kind::Optional(_) | Kind::Variadic(_))) {
            uses.extend((0..300).find_map(|_| attempt(!is_full)));
        }
    }
    uses
}

#[test]
fn every_op_is_checked_and_survives_text_and_binary() {
    let mut pool = Pool::new();
    let uses = valid_uses(&mut pool);
    let checked = uses.iter().filter(|it| !it.descriptor.has(traits::UncheckedTypes));
    let lax: Vec<_> = checked.filter(|it| !it.has_a_rule_everywhere(&mut pool)).map(|it| it.descriptor.name).collect();
    assert_eq!(lax, [""; 0]);

    let function = pool.module.owner_of(pool.entry).unwrap();
    let float = pool.module.float_type(32);
    let ir = &mut pool.module.define_function("identity", &[float], float);
    spirv::ReturnValue::build(ir, ir.parameter(0));
    for each in &uses {
        let op = each.insert(&mut pool);
        // Each format has its own place for decorations.
        pool.module.results(op).for_each(|result| pool.module.decorate(result, Decoration::RelaxedPrecision));
        if each.descriptor.has(traits::Terminator) {
            pool.entry = pool.module.add_block(function, &[]);
        }
    }
    spirv::Return::build(&mut pool.module.at_end(pool.entry));

    assert_survives(&pool.module, &ops());
}

#[test]
fn every_structural_op_is_checked_and_survives_text_and_binary() {
    let mut module = structure::module();
    assert_survives(&module, &spirula_runtime::builtin::DIALECT.ops());
    let void = module.void_type();
    let nothing = spirv::Undef::build(&mut module.at_end(module.body()), void);
    for op in module.all_ops().filter(|&op| op != nothing.op).collect::<Vec<_>>() {
        let descriptor = module.descriptor(op);
        let mut wrong = module.clone();
        module.verify_op(op).unwrap();
        match module.result(op) {
            _ if descriptor.has(traits::UncheckedTypes) => continue,
            Some(result) => wrong.set_type(result, void),
            None if module.operand_values(op).next().is_none() => continue,
            None => wrong.map_uses_in(op, |_| nothing.result(&module)),
        }
        assert!(wrong.verify_op(op).is_err(), "{descriptor:?} accepts void");
    }
}

/// `module` must have each of `ops`, before and after.
fn assert_survives(module: &Module, ops: &[&'static OpDescriptor]) {
    let registry = Registry::spirv();
    let words = module.to_words().unwrap();
    let text = module.to_string();
    let decoded = registry.decode(&words).unwrap();
    let parsed = registry.parse(&text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    text.lines().zip(parsed.to_string().lines()).for_each(|(written, reread)| assert_eq!(written, reread));
    for (form, back) in [("binary", decoded), ("text", parsed)] {
        let names: BTreeSet<_> = back.all_ops().map(|op| back.descriptor(op).name).collect();
        let missing: Vec<_> = ops.iter().filter(|op| !names.contains(op.name)).collect();
        assert!(missing.is_empty(), "the {form} lacks {missing:?}");
        assert!(back.to_words().unwrap() == words, "the {form} changed the module");
    }
}

#[test]
fn only_the_ops_of_one_vendor_have_unchecked_types() {
    for op in ops().into_iter().filter(|op| op.has(traits::UncheckedTypes)) {
        let vendor = op.name.split('.').nth(1).unwrap();
        assert!(["ALTERA", "AMD", "AMDX", "ARM", "INTEL", "NV", "QCOM", "VALVE"].contains(&vendor), "{op:?}");
    }
}
