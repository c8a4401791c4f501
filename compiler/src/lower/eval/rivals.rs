//! Refuses a twin that may stand for another function than the one that rustc calls.

use super::{Evaluator, Flow};
use crate::syntax::tree::{FactId, Rivals};
use crate::syntax::type_names::{Indirection, Owner, trait_of};
use crate::syntax::{Definition, Fact, Function, Hiding, Identity, TypeName};

impl Evaluator {
    /// The function that a fact names, once it is sure to be the twin of the real one.
    pub(super) fn function(&self, id: FactId) -> Flow<Function> {
        let Fact::Callee { function, real, .. } = self.stack.fact(id) else { return self.mismatch() };
        let function = function();
        if let (Some(called), Some(twinned)) = (real, function.real)
            && called != twinned
        {
            let [called, twinned] = [called, twinned].map(Identity::short_path);
            let marked = if called == twinned { "the one that it hides".to_owned() } else { format!("`{twinned}`") };
            return self.fail(format!("`{called}` is not marked `#[device]`; only {marked} is"));
        }
        if self.stack.frame().instance.source.lacks_std
            && let Some(name) = method_of_std(&function)
        {
            return self.fail(format!(
                "without `std` this is a trait's `{name}`, but in a copy it would be `std`'s; turn on the crate's feature `std`"
            ));
        }
        let called = real.map(Identity::path);
        if let (Some(called), Some(owner), false) =
            (called, function.owner, self.stack.frame().instance.source.is_library)
            && (Owner::of(called) != owner || function.sibling.is_some_and(|it| trait_of(it) != trait_of(called)))
        {
            return self.fail(format!("`{called}` is not marked `#[device]`; only another function of that name is"));
        }
        Ok(function)
    }

    /// The same for a call with a receiver, which has no path to compare.
    pub(super) fn method(&self, id: FactId, rivals: Option<Rivals>) -> Flow<Function> {
        let function = self.function(id)?;
        if rivals.is_some_and(|rivals| !self.holds(rivals.has_known_steps)) {
            return self
                .fail("kernels don't support a method call through this many references and `Deref`s; write the `*`s");
        }
        // A bound's method comes before any other.
        let is_generic = rivals.is_some_and(|rivals| !self.holds(rivals.is_concrete));
        let is_cores = rivals.and_then(|rivals| rivals.is_cores).is_none_or(|id| self.holds(id));
        match function.hiding {
            _ if is_generic || self.stack.frame().instance.source.is_library => Ok(function),
            Hiding::Found => self
                .fail("an inherent method hides the trait's of this name; mark its `impl` `#[device]`, or rename it"),
            Hiding::Unknown => self.fail(
                "a kernel can't tell whether an inherent method hides this one of a blanket impl; write \
                 `Trait::method(value)`, or put the type and that impl in one `#[device]` module",
            ),
            Hiding::Absent if function.owner == Some(Owner::CoreTrait) && !is_cores => self.fail(
                "this method is not marked `#[device]`; only that of `core`'s trait is, which is hidden or not imported here",
            ),
            Hiding::Absent => Ok(function),
        }
    }

    pub(super) fn holds(&self, id: FactId) -> bool {
        match self.stack.fact(id) {
            Fact::Answer(answer) => answer(),
            other => matches!(other, Fact::Truth(true)),
        }
    }
}

/// The name of `function`, if it is a method of floats that `core` lacks.
fn method_of_std(function: &Function) -> Option<&'static str> {
    const NAMES: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh div_euclid exp exp2 exp_m1 floor fract \
        hypot ln ln_1p log log10 log2 mul_add powf powi rem_euclid round round_ties_even sin sin_cos sinh sqrt tan tanh trunc";
    let Definition::Source(source, facts) = function.definition else { return None };
    let is_named = source.is_library && NAMES.split(' ').any(|name| name == source.name);
    let is_float = |ty| ty == TypeName::of::<f32>() || ty == TypeName::of::<f64>();
    (is_named && facts.leaves().first().is_some_and(|&first| is_float(Indirection::of(first).base)))
        .then_some(source.name)
}
