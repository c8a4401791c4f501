//! What a function asks of a target, and the words for a lack, which are the same in a build and at a launch.

use spirula_runtime::__private::{Formula, Sentence, Undecided};
use spirula_runtime::ir::Atom;
use spirula_runtime::{Capability, Target};

use super::ScalarType;

/// A demand on the target.
pub struct Needs {
    /// What makes it, as the start of a sentence.
    pub what: &'static str,
    /// What it is.
    pub set: Formula,
}

impl Needs {
    /// What it takes to compute with `ty`. Narrow types need nothing, since they are computed in 32 bits.
    pub const fn of_type(ty: ScalarType) -> Option<&'static Self> {
        const INT64: Formula = Formula::Atom(Atom::Capability(Capability::Int64));
        match ty {
            ScalarType::U64 => Some(&Self { what: "`u64`", set: INT64 }),
            ScalarType::I64 => Some(&Self { what: "`i64`", set: INT64 }),
            ScalarType::U128 => Some(&Self { what: "`u128`", set: INT64 }),
            ScalarType::I128 => Some(&Self { what: "`i128`", set: INT64 }),
            ScalarType::F64 => Some(&Self { what: "`f64`", set: Formula::Atom(Atom::Capability(Capability::Float64)) }),
            _ => None,
        }
    }

    /// Writes "`f` needs `A + B`".
    pub const fn write(&self, out: &mut Sentence) {
        out.push(&[self.what, " needs `"]);
        self.set.write(out);
        out.push(&["`"]);
    }

    /// Writes that, and what `target` lacks of it. `whose` names the target.
    pub const fn write_lack(&self, target: &Target, whose: &[&str], out: &mut Sentence) {
        self.write(out);
        if let Formula::All(mut parts) = self.set {
            while let [first, rest @ ..] = parts
                && first.holds_on(target)
            {
                parts = rest;
            }
            out.push(&[", and "]);
            out.push(whose);
            out.push(&[" lacks `"]);
            parts[0].write(out);
            out.push(&["`"]);
        } else {
            out.push(&[", which "]);
            out.push(whose);
            out.push(&[" lacks"]);
        }
    }
}

/// Writes why a `target_switch!` with `arms` has none for the target that `whose` names.
pub const fn write_undecided(why: Undecided, arms: &[Formula], whose: &[&str], out: &mut Sentence) {
    let Undecided::Tied(first, second) = why else {
        out.push(&["no arm of this `target_switch!` fits "]);
        out.push(whose);
        return out.push(&["; add a `_` arm"]);
    };
    let first = arms[first];
    let second = arms[second];
    out.push(&["the arms `"]);
    first.write(out);
    out.push(&["` and `"]);
    second.write(out);
    out.push(&["` of this `target_switch!` fit "]);
    out.push(whose);
    out.push(&[" equally well; ", if first.implies(second) { "remove one" } else { "add an arm that asks for both" }]);
}
