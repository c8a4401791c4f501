//! One walk over a function's body, which gives its syntax tree and its shadow.
//!
//! Wherever the tree needs something that only rustc knows, it holds the number of a fact, and the shadow passes that
//! place through a typed slot. So facts are numbered in the order of the walk.

mod call;
mod coercion;
mod control;
mod expr;
mod items;
mod macros;
mod operator;
mod pattern;
mod rivals;
mod scope;
mod slots;
mod target;
mod unmarked;

use crate::device::{check::Checked, context::Context, inspect::find_type, position::Position};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use scope::{BreakableKind, Scopes};
use slots::Slots;
use spirula_syntax::{self as tree, BindingMode, ExprKind, LocalId, Parameter, Passing, Pattern, Routine, Word};
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use syn::{FnArg, Item, Safety, Type, spanned::Spanned, visit::Visit};

/// Why a case can't occur.
const CHECKED: &str = "the function has passed the check";

/// A piece of the body in both of its forms.
pub struct Walked<T = tree::Expr> {
    pub shadow: TokenStream,
    pub syntax: T,
}

/// Gives an item of a block with its twins.
type ExpandItem = fn(&Context, &Item) -> TokenStream;

/// A whole function, walked.
pub struct Body {
    /// Statements that open the slot [`FACTS`] and end in the function's value.
    pub shadow: TokenStream,
    pub syntax: String,
    /// Constants for file names and messages, which the syntax refers to by index.
    pub texts: Vec<TokenStream>,
    /// Constant expressions through which rustc says which of several locals of one name is meant.
    pub aliases: Vec<TokenStream>,
    /// The item `__Uses`, if there is anything to check against a target.
    pub uses: Option<TokenStream>,
    /// Statements that build only if the names in the body mean what the syntax says.
    pub witnesses: TokenStream,
}

pub fn walk(context: &Context, Checked { signature, block }: Checked, expand_item: ExpandItem) -> Body {
    let is_dyn = |ty: &Type| matches!(ty, Type::TraitObject(_));
    let has_dyn = find_type(is_dyn, |finder| {
        finder.visit_signature(signature);
        finder.visit_block(block);
    });
    let mut walker = Walker {
        has_dyn: has_dyn.is_some(),
        closures: HashMap::new(),
        context,
        expand_item,
        slots: Slots::default(),
        scopes: Scopes::default(),
        uses: target::Uses::default(),
        probes: rivals::Probes::default(),
        stand_ins: unmarked::StandIns::default(),
        texts: Vec::new(),
        files: HashMap::new(),
        is_unsafe: matches!(signature.safety, Safety::Unsafe(_)),
    };
    let label = walker.scopes.enter(BreakableKind::Function, None);
    walker.slots.begin_group();
    let mut bindings = TokenStream::new();
    let mut parameters = Vec::new();
    for (index, input) in signature.inputs.iter().enumerate() {
        let pattern = match input {
            FnArg::Receiver(receiver) => {
                let name = Ident::new("self", receiver.self_token.span);
                let local = walker.scopes.declare(&name, receiver.mutability.is_some());
                let syntax = Pattern::Bind { local: local.id, mode: BindingMode::Value, inner: None };
                pattern::Binding::plain(quote!(mut #local), syntax)
            }
            FnArg::Typed(typed) => walker.pattern(&typed.pat),
        };
        let slot = walker.slots.open(input.span());
        let declared = parameter_slot(index);
        bindings.extend(pattern.statement(quote!(__k::typed(#slot, #declared.value()))));
        parameters.push(Parameter { pattern: pattern.syntax, ty: slot.fact });
    }
    let result = walker.slots.open(signature.output.span());
    let Walked { shadow, syntax } = walker.block(block, None);
    let opens = walker.slots.end_root(&FACTS);
    let end_local = walker.scopes.local_count();
    let routine = Routine { parameters, result: result.fact, label, first_local: 0, end_local, body: syntax };
    let variables = (!context.is_library).then(|| walker.scopes.witnesses());
    let probes = walker.probes.into_item();
    // Nobody reads rustc's errors for the library or a copy.
    let stand_ins = (!context.is_library && context.copy.is_none()).then(|| walker.stand_ins.into_items(block));
    Body {
        witnesses: quote!(#probes #stand_ins #variables),
        shadow: quote!(#opens #bindings __k::typed(#result, #RESULT.value()); #shadow),
        syntax: routine.to_text(),
        texts: walker.texts,
        aliases: walker.scopes.into_aliases(),
        // What happens inside the library would be reported there. Its functions say what they need instead.
        // A copy is left to the launch, which keeps its build short.
        uses: if context.is_library || context.copy.is_some() { None } else { walker.uses.into_item() },
    }
}

/// A variable of every twin, for use in `quote!`. The user's code can't name it.
pub struct Variable(&'static str);

impl ToTokens for Variable {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        Ident::new(self.0, Span::mixed_site()).to_tokens(tokens);
    }
}

/// The slot of all of a function's facts.
pub static FACTS: Variable = Variable("__facts");
/// Its type says what may be assumed of the target. It is the last argument of each twin.
pub static MODE: Variable = Variable("__mode");
/// Its type marks the twin's closures as safe to make from their types.
pub static BRAND: Variable = Variable("__brand");
/// Its type is the function's result.
pub static RESULT: Variable = Variable("__result");

/// The variable whose type tells the shadow a parameter's type, which `impl Trait` leaves without a name.
pub fn parameter_slot(index: usize) -> Ident {
    Ident::new(&format!("__parameter{index}"), Span::mixed_site())
}

struct Walker<'a> {
    context: &'a Context,
    expand_item: ExpandItem,
    slots: Slots,
    scopes: Scopes,
    uses: target::Uses,
    probes: rivals::Probes,
    stand_ins: unmarked::StandIns,
    /// The index of each file's name among the texts.
    files: HashMap<String, usize>,
    texts: Vec<TokenStream>,
    /// Whether an `unsafe fn` may be called here.
    is_unsafe: bool,
    /// Whether the function names a `dyn`.
    has_dyn: bool,
    /// How a call takes each variable that is declared as a closure.
    closures: HashMap<LocalId, Passing>,
}

impl Walker<'_> {
    fn text(&mut self, text: TokenStream) -> usize {
        self.texts.push(text);
        self.texts.len() - 1
    }

    /// An expression: its place in the source, then its `kind`.
    fn node(&mut self, span: Span, shadow: TokenStream, kind: ExprKind) -> Walked {
        let Position { file, line, column } = Position::of(span);
        let file = self.files.get(&file).copied().unwrap_or_else(|| {
            let index = self.text(quote!(#file));
            *self.files.entry(file).or_insert(index)
        });
        let syntax = tree::Expr { file, line, column, kind: kind.into() };
        Walked { shadow, syntax }
    }
}

/// Splits walked pieces into their shadows and their syntax.
fn unzip<T>(pieces: impl IntoIterator<Item = Walked<T>>) -> (Vec<TokenStream>, Vec<T>) {
    pieces.into_iter().map(|piece| (piece.shadow, piece.syntax)).unzip()
}

/// The same for a piece that may be absent.
fn unzip_optional<T>(piece: Option<Walked<T>>) -> (Option<TokenStream>, Option<T>) {
    piece.map(|piece| (piece.shadow, piece.syntax)).unzip()
}

/// A name or a number for the tree, whose words are never freed. Each is kept once, as rustc keeps its symbols.
fn intern(text: String) -> Word {
    thread_local!(static WORDS: RefCell<HashSet<Word>> = RefCell::default());
    WORDS.with_borrow_mut(|words| {
        words.get(&*text).copied().unwrap_or_else(|| {
            let word: Word = text.leak();
            words.insert(word);
            word
        })
    })
}
