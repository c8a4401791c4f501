//! What rustc worked out about a function: types, constants and callees.

use super::type_names::{Owner, TypeName};
use super::{Combine, Identity, Needs, Object, OpFunction, ScalarType, Shape};
use crate::lower::SourcePosition;
use spirula_runtime::__private::Formula;
use spirula_runtime::ir::OpDescriptor;

/// One instantiation of a `#[device]` function.
#[derive(Clone, Copy)]
pub struct Function {
    pub(crate) definition: Definition,
    /// The only real function that this one may stand for.
    pub(crate) real: Option<Identity>,
    /// What its `#[requires]` says.
    pub(crate) needs: Option<&'static Needs>,
    /// Where the real function is declared, if it belongs to a type.
    pub(crate) owner: Option<Owner>,
    /// The path of some function of the user's trait that declares it.
    pub(crate) sibling: Option<&'static str>,
    pub(crate) hiding: Hiding,
    /// The `index_mut` that goes with it, if it is an `index`.
    pub(crate) index_mut: Option<fn() -> Function>,
    /// Whether it is an `index`, and a reference to its type has one too.
    pub(crate) has_rival_index: bool,
    /// Whether it has `#[track_caller]`, or its declaration in a trait does.
    pub(crate) tracks_caller: bool,
}

/// Whether a type has a plain inherent method with the name of a trait's.
#[derive(Clone, Copy, PartialEq)]
pub enum Hiding {
    /// It has none.
    Absent,
    /// It has one, which rustc takes first.
    Found,
    /// The trait's impl can't name the type.
    Unknown,
}

impl Hiding {
    /// A known answer.
    pub fn found_if(is_found: bool) -> Self {
        if is_found { Self::Found } else { Self::Absent }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Definition {
    Source(&'static Source, &'static Facts),
    Intrinsic(Intrinsic),
    /// Calling it is an error, for this reason. It is reported at the call unless it has a place of its own.
    Refused(&'static str, Option<SourcePosition>),
}

/// The part of a function that is the same in every instantiation.
pub struct Source {
    /// The function's name.
    pub name: &'static str,
    /// Its tree, as words in prefix order.
    pub syntax: &'static str,
    /// File names and messages, by the index that the syntax gives.
    pub texts: &'static [&'static str],
    /// The local that each ambiguous name means.
    pub aliases: &'static [u32],
    /// Whether it is Spirula's own, so that what happens in it is reported at the user's call.
    pub is_library: bool,
    /// The path of its module, after a key for its crate.
    pub module: &'static str,
    /// That of its crate, which decides when some temporaries and captures are dropped.
    pub edition: u16,
    /// Whether it is from a copy of a crate that doesn't see `std`'s methods of floats, as the copy does.
    pub lacks_std: bool,
}

/// A function that Rust can't express.
#[derive(Clone, Copy)]
pub enum Intrinsic {
    /// An op, by the `fn` that stands for it.
    Op(&'static OpFunction),
    /// Whether the reference that its first argument refers to leads into a storage class.
    IsIn,
    /// Whether its argument refers to a value of the invocation's own.
    IsPrivate,
    /// Something that only a shader does.
    Stage(crate::stage::StageCall),
    /// Whether floats may be approximate here.
    IsFastMath,
    /// Whether the functions of GLSL.std.450 may be wrong here for NaN, infinity and the sign of zero.
    FunctionsLoseSpecials,
    /// Whether rounding to a whole number may take a denormal for zero, on a device that otherwise keeps them.
    FunctionsFlushDenormals,
    /// Whether the target's own multiply-add may stand for `mul_add` on this type.
    HasMulAdd(ScalarType),
    /// That multiply-add.
    MulAdd,
    /// Whether the target's instructions for `f16` may be used on its argument. Constants are folded instead.
    HasHalves(HalfSupport),
    /// A slice that sees what its first argument refers to in another way. The second is a constant size.
    Reshape(Reshaping),
    /// Whether the driver has a fault.
    Needs(spirula_runtime::__private::Workaround),
    /// The square root of a float, corrected if the target's is not correctly rounded.
    SquareRoot,
    /// A subgroup op that fetches each scalar of its first argument from another lane.
    Exchange(&'static OpDescriptor),
    /// A reduction or a scan of each number in its argument, over a subgroup.
    Reduce(Combine, spirula_ops::GroupOperation),
    /// A cast of its argument to this type.
    Cast(ScalarType),
    /// A copy of what its argument refers to.
    Read,
    /// The same, which moves the value out, so that the place is not dropped again.
    Take,
    /// A value of this type, whose one field is its argument.
    Wrap(&'static Shape),
    /// The method `Trait::name` of what a reference to a `dyn` leads to, and whether it takes `&mut self`.
    Virtual(&'static str, bool),
    /// Its argument, as another type with the same value.
    Same,
    /// The length of the slice that its argument refers to.
    Len,
    /// A reference to one element of a slice, with no check.
    Element,
    /// A reference to the part of a slice at a start and of a length, with no check.
    Window,
    /// A reference to the bytes of the string that its argument refers to.
    Bytes,
    /// A value of this type that has not been written.
    Uninitialised(fn() -> TypeName),
    /// Whether this type begins with `&`.
    IsReference(fn() -> TypeName),
    /// How far one pointer lies beyond another.
    Distance {
        /// What they point to.
        ty: fn() -> TypeName,
        /// Whether the number matters even if the two can't overlap.
        is_exact: bool,
    },
    /// A pointer to this type, moved by a number of such values.
    Offset(fn() -> TypeName),
    /// Writes a value of this type where a pointer is.
    Write(fn() -> TypeName),
    /// A slice of this type, from a pointer and a length.
    SliceFrom(fn() -> TypeName),
    /// Calling it is an error, for this reason.
    Refused(&'static str),
    /// The index of the variant of the enum that its argument refers to.
    Variant,
}

/// How a slice may see the items of another, or a value.
#[derive(Clone, Copy)]
pub enum Reshaping {
    /// A value as the only item.
    Alone,
    /// Arrays of the given length as their elements.
    Flattened,
    /// Items as arrays of the given length. Those that are left over are dropped.
    Chunks,
    /// Integers of the given size as their bytes, which can only be read.
    Bytes,
}

/// What a target can do with an `f16`.
#[derive(Clone, Copy)]
pub enum HalfSupport {
    /// It converts between two of them in a word and two `f32`s.
    Packing,
    /// It has the type.
    Arithmetic,
}

/// A tree whose leaves, from left to right, are a function's facts.
pub enum Facts {
    /// A leaf.
    One(Fact),
    /// Subtrees.
    Many(&'static [&'static Facts]),
}

/// One thing that rustc worked out.
#[derive(Clone, Copy)]
pub enum Fact {
    /// The type of a literal, or the target of a cast.
    Scalar(ScalarType),
    /// The name of the type that a value is coerced to.
    Type(fn() -> &'static str),
    /// The length of a repeated array.
    Length(usize),
    /// The answer to a question that the syntax asks.
    Truth(bool),
    /// The same for a question that no constant can answer, such as whether a call borrows its callee as `Fn` does.
    Answer(fn() -> bool),
    /// The value of a constant.
    Constant(fn() -> Constant),
    /// Formats a message, given its arguments as nested pairs.
    Format(fn(&Constant) -> Option<String>),
    /// The type of a struct literal.
    Shape(&'static Shape),
    /// The enum of a variant with braces, and whether it is the one at an index, if that can be told.
    Braced(&'static Shape, fn(usize) -> Option<bool>),
    /// A unit struct or variant: its type, and its index among the variants.
    Unit(&'static Shape, fn() -> usize),
    /// The constructor of a tuple struct or variant: its type, itself, and the variant that a function makes.
    Constructor(&'static Shape, Identity, fn(Identity) -> Option<usize>),
    /// What a call, an operator or a loop calls.
    Callee {
        /// The twin.
        function: fn() -> Function,
        /// The real function, where the source names one.
        real: Option<Identity>,
        /// What the call asks of the target, as far as the callee's type tells.
        needs: Option<&'static Needs>,
    },
    /// The methods of what a reference leads to, if that becomes a `dyn` of a `#[device]` trait.
    Object(Option<Object>),
    /// The sets of the arms of a `target_switch!`.
    Arms(&'static [Formula]),
}

/// The value of a constant.
#[derive(Clone, Debug)]
pub enum Constant {
    /// An integer's value, or the bits of anything else.
    Scalar(ScalarType, i128),
    /// A tuple.
    Tuple(Vec<Constant>),
    /// An array or a slice.
    Array(Vec<Constant>),
    /// A struct or an enum: its type, the index of its variant, and its fields.
    Shaped(&'static Shape, usize, Vec<Constant>),
    /// A `str`.
    Text(String),
    /// A shared reference.
    Reference(Box<Constant>),
}

impl Function {
    fn defined_by(definition: Definition) -> Self {
        Self {
            definition,
            real: None,
            needs: None,
            owner: None,
            sibling: None,
            hiding: Hiding::Absent,
            index_mut: None,
            has_rival_index: false,
            tracks_caller: false,
        }
    }

    /// A function with a body.
    pub fn new(source: &'static Source, facts: &'static Facts) -> Self {
        Self::defined_by(Definition::Source(source, facts))
    }

    /// A function that lowering knows by itself.
    pub fn intrinsic(intrinsic: Intrinsic) -> Self {
        Self::defined_by(Definition::Intrinsic(intrinsic))
    }

    /// A function that kernels can't call, for `reason`.
    pub fn refused(reason: &'static str) -> Self {
        Self::defined_by(Definition::Refused(reason, None))
    }

    /// This function, whose refusal is reported at the given place.
    pub fn at(self, file: &'static str, line: u32, column: u32) -> Self {
        let Definition::Refused(reason, _) = self.definition else { return self };
        Self::defined_by(Definition::Refused(reason, Some(SourcePosition { file, line, column })))
    }

    /// This function, unless `condition` holds.
    pub fn refused_if(self, reason: &'static str, condition: bool) -> Self {
        if condition { Self::refused(reason) } else { self }
    }

    /// This function, which is an error to call in place of any but `real`.
    pub fn only_for(self, real: Identity) -> Self {
        Self { real: Some(real), ..self }
    }

    /// This function, which is an error to call on a target that lacks `needs`.
    pub fn requiring(self, needs: Option<&'static Needs>) -> Self {
        Self { needs, ..self }
    }

    /// This function, as the twin of an inherent one.
    pub fn inherent(self) -> Self {
        Self { owner: Some(Owner::Inherent), ..self }
    }

    /// This function, as the twin of a trait's. `sibling` is the path of any function of that trait.
    pub fn of_trait(self, sibling: &'static str, hiding: Hiding) -> Self {
        Self { owner: Some(Owner::Trait), sibling: Some(sibling), hiding, ..self }
    }

    /// The same for one of `core`'s traits.
    pub fn of_core_trait(self, hiding: Hiding) -> Self {
        Self { owner: Some(Owner::CoreTrait), hiding, ..self }
    }

    /// This function, with `#[track_caller]` if `is_tracked`.
    pub fn tracking_caller_if(self, is_tracked: bool) -> Self {
        Self { tracks_caller: self.tracks_caller || is_tracked, ..self }
    }

    /// This `index`, with the function that takes its place where the element is changed, and whether a reference to its
    /// type has an `index` too.
    pub fn as_index(self, index_mut: Option<fn() -> Function>, has_rival_index: bool) -> Self {
        Self { index_mut, has_rival_index, ..self }
    }

    /// The function's name and facts, if it has a body.
    pub fn facts(&self) -> Option<(&'static str, Vec<Fact>)> {
        match self.definition {
            Definition::Source(source, facts) => Some((source.name, facts.leaves())),
            Definition::Intrinsic(_) | Definition::Refused(..) => None,
        }
    }
}

impl Facts {
    pub(crate) fn leaves(&'static self) -> Vec<Fact> {
        let mut leaves = Vec::new();
        let mut pending = vec![self];
        while let Some(tree) = pending.pop() {
            match tree {
                Facts::One(fact) => leaves.push(*fact),
                Facts::Many(subtrees) => pending.extend(subtrees.iter().rev()),
            }
        }
        leaves
    }
}
