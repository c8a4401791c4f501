//! One walk over a function's body, which gives its syntax as text and its shadow as tokens.
//!
//! The syntax is a stream of words in prefix order, read by `spirula_compiler::syntax`. Wherever it needs something
//! that only rustc knows, it holds the number of a fact, and the shadow passes that place through a typed slot.

mod alternatives;
mod call;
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

pub use expr::field_name;

use super::Context;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use scope::Scopes;
use slots::Slots;
use std::collections::HashMap;
use syn::{Attribute, Block, Error, FnArg, Result, Safety, Signature, spanned::Spanned};

/// A piece of the body in both of its forms.
pub struct Walked {
    pub shadow: TokenStream,
    pub syntax: String,
}

/// A whole function, walked.
pub struct Body {
    /// Statements that open the slot [`root_slot`] and end in the function's value.
    pub shadow: TokenStream,
    pub syntax: String,
    /// Constants for file names and messages, which the syntax refers to by index.
    pub texts: Vec<TokenStream>,
    /// Constant expressions through which rustc says which of several locals of one name is meant.
    pub aliases: Vec<TokenStream>,
    /// The item `__Uses`, if there is anything to review against a target.
    pub uses: Option<TokenStream>,
    /// Statements that build only if the names in the body mean what the syntax says.
    pub witnesses: TokenStream,
}

pub fn walk(context: &Context, signature: &Signature, block: &Block) -> Result<Body> {
    let mut walker = Walker {
        context,
        slots: Slots::default(),
        scopes: Scopes::default(),
        uses: target::Uses::default(),
        probes: rivals::Probes::default(),
        texts: Vec::new(),
        files: HashMap::new(),
        is_unsafe: matches!(signature.safety, Safety::Unsafe(_)),
    };
    let label = walker.scopes.enter_function();
    walker.slots.begin_group();
    let mut bindings = TokenStream::new();
    let mut parameters = Vec::new();
    for (index, input) in signature.inputs.iter().enumerate() {
        let pattern = match input {
            FnArg::Receiver(receiver) => {
                let name = Ident::new("self", receiver.self_token.span);
                let local = walker.scopes.declare(&name, receiver.mutability.is_some());
                pattern::Binding::plain(quote!(mut #local), format!("Bind {} Value 0", local.id))
            }
            FnArg::Typed(typed) => {
                only_inert(&typed.attrs).map_err(|error| Error::new(error.span(), UNKNOWN_ON_PARAMETER))?;
                walker.pattern(&typed.pat)?
            }
        };
        let slot = walker.slots.open(input.span());
        let witness = parameter_witness(index);
        bindings.extend(pattern.statement(quote!(__k::typed(#slot, #witness.value()))));
        parameters.push(format!("{} {}", pattern.syntax, slot.fact));
    }
    let result = walker.slots.open(signature.output.span());
    let witness = result_witness();
    let Walked { shadow, syntax } = walker.block(block, None)?;
    let opens = walker.slots.end_root(&root_slot());
    let locals = walker.scopes.local_count();
    let variables = (!context.is_library).then(|| walker.scopes.witnesses());
    let probes = walker.probes.into_item();
    Ok(Body {
        witnesses: quote!(#probes #variables),
        shadow: quote!(#opens #bindings __k::typed(#result, #witness.value()); #shadow),
        syntax: format!("{} {} {label} 0 {locals} {syntax}", list(parameters), result.fact),
        texts: walker.texts,
        aliases: walker.scopes.into_aliases(),
        // What happens inside the library would be reported there. Its functions say what they need instead.
        uses: if context.is_library { None } else { walker.uses.into_item() },
    })
}

/// The variable that holds the slot of all of a function's facts.
pub fn root_slot() -> Ident {
    Ident::new("__facts", Span::mixed_site())
}

/// The variable whose type says what may be assumed of the target. It is the last argument of each twin.
pub fn premise() -> Ident {
    Ident::new("__on", Span::mixed_site())
}

/// The variable whose type tells the shadow a parameter's type, which `impl Trait` leaves without a name.
pub fn parameter_witness(index: usize) -> Ident {
    Ident::new(&format!("__parameter{index}"), Span::mixed_site())
}

/// The same for the result.
pub fn result_witness() -> Ident {
    Ident::new("__result", Span::mixed_site())
}

struct Walker<'a> {
    context: &'a Context,
    slots: Slots,
    scopes: Scopes,
    uses: target::Uses,
    probes: rivals::Probes,
    /// The index of each file's name among the texts.
    files: HashMap<String, usize>,
    texts: Vec<TokenStream>,
    /// Whether an `unsafe fn` may be called here.
    is_unsafe: bool,
}

impl Walker<'_> {
    fn text(&mut self, text: TokenStream) -> usize {
        self.texts.push(text);
        self.texts.len() - 1
    }

    /// An expression: its place in the source, then its `kind`.
    fn node(&mut self, span: Span, shadow: TokenStream, kind: String) -> Walked {
        let start = span.unwrap();
        let file = start.file();
        let file = self.files.get(&file).copied().unwrap_or_else(|| {
            let index = self.text(quote!(#file));
            *self.files.entry(file).or_insert(index)
        });
        Walked { shadow, syntax: format!("{file} {} {} {kind}", start.line(), start.column()) }
    }

    /// Records the type that `value` is coerced to, since a coercion can drop levels of reference.
    fn coerced(&mut self, span: Span, value: Walked) -> Walked {
        let slot = self.slots.open(span);
        let shadow = value.shadow;
        let shadow = quote_spanned!(generated(span)=> __k::typed(#slot, #shadow));
        self.node(span, shadow, format!("Coerce {} {}", value.syntax, slot.fact))
    }
}

/// A span that shows errors at the user's code, while names stay ours and lints stay quiet.
pub fn generated(span: Span) -> Span {
    Span::mixed_site().located_at(span)
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    format!("{} {}", items.len(), items.join(" "))
}

fn optional(item: Option<String>) -> String {
    item.map_or_else(|| "0".to_owned(), |item| format!("1 {item}"))
}

/// Splits walked pieces into their shadows and the list of their syntax.
fn unzip(pieces: Vec<Walked>) -> (Vec<TokenStream>, String) {
    let (shadows, syntax): (Vec<_>, Vec<_>) = pieces.into_iter().map(|piece| (piece.shadow, piece.syntax)).unzip();
    (shadows, list(syntax))
}

fn unsupported<T>(place: impl quote::ToTokens, what: &str, instead: &str) -> Result<T> {
    Err(Error::new_spanned(place, format!("kernels don't support {what}; {instead}")))
}

const UNKNOWN_ON_PARAMETER: &str = "this is no attribute of this parameter; those of a `#[kernel]` are `each`, \
    `chunks(N)`, `workgroup`, `spec_constant` and `binding(set, slot)`, and shaders also have `per_vertex`, \
    `per_instance` and `push_constant`";

/// Refuses any attribute that could change what the code does.
fn only_inert(attributes: &[Attribute]) -> Result<()> {
    const INERT: [&str; 8] = ["allow", "expect", "warn", "deny", "forbid", "doc", "rustfmt", "clippy"];
    match attributes.iter().find(|attribute| !INERT.iter().any(|name| attribute.path().segments[0].ident == name)) {
        Some(attribute) => unsupported(attribute, "this attribute inside a function", "put it on a whole function"),
        None => Ok(()),
    }
}
