//! The one declaration of the tree.

use crate::words::{Node, Words, schema};
use std::rc::Rc;

/// The index of a fact of the function.
pub type FactId = usize;
/// A variable. Those of a function and of all its closures are numbered together.
pub type LocalId = usize;
/// A function, closure, loop or labelled block that an exit can leave.
pub type Label = u32;
/// The name of a field or variant, or a number. It is not empty, and has no white space.
pub type Word = &'static str;

schema! {
    /// A function or a closure.
    pub struct Routine {
        pub parameters: Vec<Parameter>,
        pub result: FactId,
        pub label: Label,
        pub first_local: LocalId,
        pub end_local: LocalId,
        pub body: Expr,
    }

    pub struct Parameter {
        pub pattern: Pattern,
        pub ty: FactId,
    }

    pub struct Expr {
        /// An index into the function's texts.
        pub file: usize,
        pub line: u32,
        pub column: u32,
        pub kind: Box<ExprKind>,
    }

    pub struct Field {
        pub name: Word,
        pub value: Expr,
    }

    pub struct FieldPattern {
        pub name: Word,
        pub pattern: Pattern,
    }

    /// A `..` in a pattern, and what follows it.
    pub struct Rest {
        /// What the elements in between are matched against, as a slice.
        pub middle: Box<Pattern>,
        pub after: Vec<Pattern>,
    }

    pub struct ForLoop {
        pub label: Label,
        pub pattern: Pattern,
        pub items: Expr,
        /// A block, which `continue` leaves.
        pub body: Expr,
        pub into_iter: FactId,
        /// Calls a function with each item.
        pub run_loop: FactId,
        pub is_unrolled: bool,
    }

    #[derive(Clone, Copy)]
    pub struct Indexing {
        /// Turns an index that is a range into a start and a length.
        pub bounds: FactId,
        /// The `index` of the base, where that may be of a user's type.
        pub overload: Option<FactId>,
    }

    /// What rustc said about other methods that a call could mean.
    #[derive(Clone, Copy)]
    pub struct Rivals {
        /// Whether each receiver type that rustc tries before the twin's was found to have no method of the name.
        pub has_known_steps: FactId,
        /// Whether the receiver is no type parameter.
        pub is_concrete: FactId,
        /// Whether the name means the method of `core`'s trait, if that is an operator or a conversion.
        pub is_cores: Option<FactId>,
    }

    /// How a call takes a callee that is a place: as `Fn` does, as `FnMut` does, or else by value.
    #[derive(Clone, Copy)]
    pub struct Passing {
        pub is_shared: FactId,
        pub is_borrowed: FactId,
    }

    pub struct Arm {
        pub pattern: Pattern,
        pub guard: Option<Expr>,
        pub body: Expr,
    }

    #[derive(PartialEq)]
    pub struct Capture {
        pub local: LocalId,
        pub is_mutable: bool,
        /// An index into the function's aliases. If that means another local, this one is not captured.
        pub alias: Option<usize>,
    }
}

schema! {
    pub enum ExprKind {
        Bool { value: bool },
        Literal { digits: Word, ty: FactId },
        /// A bare number in a cast, whose type follows from the cast's.
        CastLiteral { digits: Word, cast: FactId },
        Constant { value: FactId },
        Constructor { which: FactId },
        Function { callee: FactId },
        Local { name: LocalName },
        Tuple { items: Vec<Expr> },
        Array { items: Vec<Expr> },
        Repeat { item: Expr, len: FactId },
        Struct { shape: FactId, variant: Word, fields: Vec<Field>, base: Option<Expr> },
        Field { base: Expr, name: Word },
        Index { base: Expr, index: Expr, callees: Indexing },
        Deref { reference: Expr },
        Borrow { place: Expr, is_mutable: bool },
        RawBorrow { place: Expr, ty: FactId },
        /// `object` has the methods of the value's referent, if it may become a `dyn` here.
        Coerce { value: Expr, ty: FactId, object: Option<FactId> },
        Unary { operator: UnaryOperator, operand: Expr, callee: Option<FactId> },
        Binary { operator: Operator, left: Expr, right: Expr, callee: FactId },
        /// `order` says whether it is on primitives, which evaluate the right side first.
        Compound { operator: Operator, place: Expr, value: Expr, callee: FactId, order: Option<FactId> },
        And { left: Expr, right: Expr },
        Or { left: Expr, right: Expr },
        Cast { value: Expr, ty: FactId },
        /// A cast to a raw pointer or to `_`, with the types before and after.
        CastPointer { value: Expr, from: FactId, to: FactId },
        /// A call of what is named `transmute`, which has no twin since it can't be a value in generic code.
        Transmute { function: FactId, value: Expr, from: FactId, to: FactId },
        Assign { target: Pattern, value: Expr },
        Call { callee: Expr, passing: Option<Passing>, arguments: Vec<Expr> },
        Method { callee: FactId, rivals: Option<Rivals>, receiver: Expr, arguments: Vec<Expr> },
        Closure { routine: Rc<Routine>, captures: Vec<Capture>, is_move: bool },
        Block { statements: Vec<Statement>, tail: Option<Expr> },
        Labelled { label: Label, body: Expr },
        If { condition: Expr, then: Expr, otherwise: Option<Expr> },
        Let { pattern: Pattern, value: Expr },
        Match { value: Expr, arms: Vec<Arm> },
        Loop { label: Label, is_unrolled: bool, condition: Option<Expr>, body: Expr },
        For { repeat: Rc<ForLoop> },
        /// `break` and `return`.
        Break { label: Label, value: Option<Expr> },
        Continue { label: Label },
        Assert { condition: Expr, wording: Wording },
        Print { is_error: bool, wording: Wording },
        TargetSwitch { sets: FactId, arms: Vec<Expr> },
    }

    /// What a panic or a print says.
    pub enum Wording {
        /// An index into the function's texts.
        Fixed { text: usize },
        Formatted { format: FactId, arguments: Vec<Expr> },
    }

    pub enum LocalName {
        Known { local: LocalId },
        /// An index into the function's aliases.
        Alias { index: usize },
    }

    pub enum Statement {
        Let { pattern: Pattern, value: Option<Expr>, otherwise: Option<Expr> },
        Expr { expr: Expr },
    }

    pub enum Pattern {
        Any,
        Bind { local: LocalId, mode: BindingMode, inner: Option<Box<Pattern>> },
        /// A leaf on the left of an assignment.
        Place { place: Expr },
        Equal { value: Bound },
        Range { low: Option<Bound>, high: Option<Bound>, is_inclusive: bool },
        Deref { inner: Box<Pattern> },
        Or { cases: Vec<Pattern> },
        /// Fields or elements by position.
        Sequence { before: Vec<Pattern>, rest: Option<Rest> },
        Fields { fields: Vec<FieldPattern> },
        Variant { name: Word, contents: Box<Pattern> },
        /// A variant that was imported, perhaps under another name.
        Imported { which: FactId, contents: Box<Pattern> },
    }

    /// A value in a pattern. A number has the type of what it is compared with.
    pub enum Bound {
        Number { digits: Word },
        Expr { constant: Expr },
    }

    #[derive(Clone, Copy, PartialEq)]
    pub enum BindingMode { Inherited, Value, Shared, Exclusive }

    #[derive(Clone, Copy)]
    pub enum UnaryOperator { Neg, Not }

    #[derive(Clone, Copy, PartialEq)]
    pub enum Operator { Add, Sub, Mul, Div, Rem, BitAnd, BitOr, BitXor, Shl, Shr, Eq, Ne, Lt, Le, Gt, Ge }
}

impl Routine {
    /// The text that the macro leaves.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text);
        text
    }

    /// The tree in `text`, or `None` if the macro that wrote it is not of this version.
    pub fn from_text(text: &'static str) -> Option<Self> {
        let mut words = text.split_ascii_whitespace();
        Self::read(&mut words).filter(|_| words.next().is_none())
    }
}

impl Operator {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge)
    }
}

impl Pattern {
    pub fn has_ref_mut(&self) -> bool {
        self.contains(&mut |part| matches!(part, Self::Bind { mode: BindingMode::Exclusive, .. }))
    }

    /// Whether `test` holds for this pattern or one in it.
    pub fn contains(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Bind { inner, .. } => inner.as_ref().is_some_and(|inner| inner.contains(test)),
                Self::Deref { inner }
                | Self::Variant { contents: inner, .. }
                | Self::Imported { contents: inner, .. } => inner.contains(test),
                Self::Or { cases } => cases.iter().any(|case| case.contains(test)),
                Self::Fields { fields } => fields.iter().any(|field| field.pattern.contains(test)),
                Self::Sequence { before, rest } => {
                    let rest = rest.iter().flat_map(|rest| rest.after.iter().chain([&*rest.middle]));
                    before.iter().chain(rest).any(|item| item.contains(test))
                }
                Self::Any | Self::Place { .. } | Self::Equal { .. } | Self::Range { .. } => false,
            }
    }

    /// The variables that it declares, in order.
    pub fn locals(&self) -> Vec<LocalId> {
        let mut locals = std::collections::BTreeSet::new();
        self.contains(&mut |part| {
            locals.extend(if let &Self::Bind { local, .. } = part { Some(local) } else { None });
            false
        });
        locals.into_iter().collect()
    }
}
