//! Patterns. A name is taken for a binding, a variant or a constant by its case, and the shadow writes it in a form
//! that only that kind of name allows, so a wrong guess is a build error.

use super::scope::Local;
use super::slots::Slot;
use super::{BRAND, CHECKED, Walked, Walker, intern, unzip, unzip_optional};
use crate::device::inspect::{field_name, find_pattern, last_name, literal_value, ungrouped};
use crate::device::names::{self, Case, generated};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use spirula_syntax::{BindingMode, Bound, FieldPattern, Pattern, Rest};
use std::collections::HashSet;
use syn::{punctuated::Punctuated, spanned::Spanned, *};

/// What rustc must be asked about a pattern, by code that stands near it.
#[derive(Default)]
pub struct Questions {
    /// Its constants, as expressions.
    pub constants: Vec<TokenStream>,
    pub variants: Vec<Imported>,
}

/// A variant whose name may not be its own, since an import can rename it.
pub struct Imported {
    /// The whole pattern, cut down to bind [`part`] at the variant's place.
    place: TokenStream,
    /// What asks which variant it is. Only that place can tell its type arguments.
    question: TokenStream,
}

/// A pattern that can't fail, such as a parameter's.
pub struct Binding {
    shadow: TokenStream,
    pub syntax: Pattern,
    variants: Vec<Imported>,
}

impl Binding {
    pub fn plain(shadow: TokenStream, syntax: Pattern) -> Self {
        Self { shadow, syntax, variants: Vec::new() }
    }

    pub fn statement(&self, value: TokenStream) -> TokenStream {
        let pattern = &self.shadow;
        let value = matched(value, &self.variants);
        quote!(let #pattern = #value;)
    }

    /// The pattern and the body of a `for` loop that binds this.
    pub fn in_loop(&self, body: TokenStream) -> (TokenStream, TokenStream) {
        if self.variants.is_empty() {
            return (self.shadow.clone(), body);
        }
        let item = Ident::new("__item", Span::mixed_site());
        let statement = self.statement(quote!(#item));
        (quote!(#item), quote!({ #statement #body }))
    }
}

/// `value`, with the question of which of its type's variants `path` names. `fields` must match anything.
pub fn braced(slot: &Slot, path: &Path, fields: TokenStream, value: TokenStream) -> TokenStream {
    quote_spanned!(generated(path.span())=> __k::braced(#slot, #BRAND, #value, |__it| match *__it { #path { #fields } => true, _ => false }))
}

/// The start of `path`, if its last name but one is capitalised, as an enum's is.
fn owner(path: &Path) -> Option<Path> {
    let segments: Punctuated<_, _> = path.segments.iter().take(path.segments.len() - 1).cloned().collect();
    (Case::of(&segments.last()?.ident) != Case::Lower).then(|| Path { leading_colon: path.leading_colon, segments })
}

fn part() -> Ident {
    Ident::new("__part", Span::mixed_site())
}

/// `scrutinee`, with the questions about `variants` beside it.
pub fn matched(scrutinee: TokenStream, variants: &[Imported]) -> TokenStream {
    if variants.is_empty() {
        return scrutinee;
    }
    let whole = Ident::new("__whole", Span::mixed_site());
    // The arms of a long `match` all ask about one enum.
    let mut asked = HashSet::new();
    let distinct = variants.iter().filter(|it| asked.insert(it.question.to_string()));
    let questions = distinct.map(|Imported { place, question }| quote!(if let #place = *#whole { #question; }));
    quote!(*__k::matched(&(#scrutinee), |#whole| { __k::never(); #(#questions)* }))
}

/// How a pattern writes the fields of a struct or variant.
enum Style {
    Unit,
    Tuple,
    Braced,
}

/// What the walk of one pattern keeps.
#[derive(Default)]
struct Found {
    questions: Questions,
    /// Whether it can fail or has a `|`. If not, a type in it has only one variant.
    chooses: bool,
    /// The bindings of the first alternative of each `|`, which the others bind again.
    alternatives: Vec<Local>,
}

impl Found {
    /// Puts the place of each variant from the `first` inside the pattern that `around` makes.
    fn enclose(&mut self, first: usize, around: impl Fn(&TokenStream) -> TokenStream) {
        self.questions.variants[first..].iter_mut().for_each(|variant| variant.place = around(&variant.place));
    }
}

impl Walker<'_> {
    pub(super) fn pattern(&mut self, pattern: &Pat) -> Binding {
        let (Questions { constants, variants }, Walked { shadow, syntax }) =
            self.pattern_with_questions(pattern, false);
        assert!(constants.is_empty(), "{CHECKED}");
        Binding { shadow, syntax, variants }
    }

    pub(super) fn pattern_with_questions(&mut self, pattern: &Pat, is_refutable: bool) -> (Questions, Walked<Pattern>) {
        let chooses = is_refutable || find_pattern(pattern, |part| matches!(part, Pat::Or(_))).is_some();
        let mut found = Found { chooses, ..Found::default() };
        let walked = self.part(pattern, &mut found);
        (found.questions, walked)
    }

    /// Whether `path` could name a variant by an import, and so by another name than its own.
    pub(super) fn may_be_renamed(&self, path: &Path) -> bool {
        !(owner(path).is_some() || self.context.is_library || path.is_ident("Self"))
    }

    /// A value of the enum before the variant at `path`. It doesn't build for a module, which could rename variants.
    pub(super) fn value_of_owner(&self, path: &Path) -> Option<TokenStream> {
        let is_ours = self.context.is_library || path.leading_colon.is_some() && path.segments[0].ident == "core";
        let owner = owner(path).filter(|owner| !is_ours && !owner.is_ident("Self"))?;
        Some(quote_spanned!(generated(owner.span())=> #owner::capitalised_and_so_taken_for_an_enum()))
    }

    /// The struct or variant at `path`, with `contents` for its fields.
    fn variant(&mut self, path: &Path, style: Style, contents: Pattern, found: &mut Found) -> Pattern {
        let contents = Box::new(contents);
        let part = part();
        let mut ask =
            |question| found.questions.variants.push(Imported { place: quote!(#part @ #path { .. }), question });
        let has_type_of = |value| quote!(__k::alike(#part.type_of_part(), #value));
        if !found.chooses || !self.may_be_renamed(path) {
            if let Some(value) = self.value_of_owner(path).filter(|_| found.chooses) {
                ask(has_type_of(value));
            }
            return Pattern::Variant { name: intern(last_name(path)), contents };
        }
        let slot = self.slots.open(path.span());
        let constructor = quote_spanned!(generated(path.span())=> __k::constructor(#slot, #BRAND, || #path));
        ask(match style {
            Style::Unit => has_type_of(constructor),
            Style::Tuple => has_type_of(quote!(__k::result_of(#constructor))),
            Style::Braced => braced(&slot, path, quote!(..), quote!(#part.type_of_part())),
        });
        Pattern::Imported { which: slot.fact, contents }
    }

    fn part(&mut self, pattern: &Pat, found: &mut Found) -> Walked<Pattern> {
        let first = found.questions.variants.len();
        let unchanged = |syntax: Pattern| Walked { shadow: pattern.to_token_stream(), syntax };
        match pattern {
            Pat::Wild(_) | Pat::Rest(_) => unchanged(Pattern::Any),
            Pat::Ident(name) => self.name(name, found),
            Pat::Path(path) => self.named_value(path, found),
            Pat::Lit(literal) => unchanged(Pattern::Equal { value: self.literal_bound(&literal.lit, found) }),
            Pat::Range(range) => {
                let [low, high] = [&range.start, &range.end].map(|end| end.as_ref().map(|end| self.bound(end, found)));
                unchanged(Pattern::Range { low, high, is_inclusive: matches!(range.limits, RangeLimits::Closed(_)) })
            }
            Pat::Paren(inner) => {
                let Walked { shadow, syntax } = self.part(&inner.pat, found);
                Walked { shadow: quote!((#shadow)), syntax }
            }
            Pat::Reference(PatReference { and_token, mutability, pat, .. }) => {
                let Walked { shadow, syntax } = self.part(pat, found);
                found.enclose(first, |inner| quote!(&#mutability #inner));
                let shadow = quote_spanned!(and_token.span=> #and_token #mutability (#shadow));
                Walked { shadow, syntax: Pattern::Deref { inner: syntax.into() } }
            }
            Pat::Or(or) => self.alternatives(or, found),
            Pat::Tuple(tuple) => {
                let Walked { shadow, syntax } = self.sequence(&tuple.elems, found);
                found.enclose(first, |inner| quote!((#inner)));
                Walked { shadow: quote!((#shadow)), syntax }
            }
            Pat::Slice(slice) => {
                let Walked { shadow, syntax } = self.sequence(&slice.elems, found);
                found.enclose(first, |inner| quote!([#inner]));
                Walked { shadow: quote!([#shadow]), syntax }
            }
            Pat::TupleStruct(PatTupleStruct { path, elems, .. }) => {
                let Walked { shadow, syntax } = self.sequence(elems, found);
                found.enclose(first, |inner| quote!(#path(#inner)));
                Walked { shadow: quote!(#path(#shadow)), syntax: self.variant(path, Style::Tuple, syntax, found) }
            }
            Pat::Struct(PatStruct { path, fields, rest, .. }) => {
                let mut shadows = Vec::new();
                let mut syntax = Vec::new();
                for FieldPat { member, pat, .. } in fields {
                    let first = found.questions.variants.len();
                    let Walked { shadow, syntax: pattern } = self.part(pat, found);
                    found.enclose(first, |inner| quote!(#path { #member: #inner, .. }));
                    shadows.push(quote!(#member: #shadow));
                    syntax.push(FieldPattern { name: intern(field_name(member)), pattern });
                }
                let syntax = self.variant(path, Style::Braced, Pattern::Fields { fields: syntax }, found);
                Walked { shadow: quote!(#path { #(#shadows,)* #rest }), syntax }
            }
            _ => unreachable!("{CHECKED}"),
        }
    }

    fn name(&mut self, pattern: &PatIdent, found: &mut Found) -> Walked<Pattern> {
        let PatIdent { by_ref, mutability, ident, subpat, .. } = pattern;
        if !names::is_binding(pattern) {
            return self.named_value(&parse_quote!(#ident), found);
        }
        let (shadow, inner) = unzip_optional(subpat.as_ref().map(|(_, inner)| self.part(inner, found)));
        let earlier = found.alternatives.iter().find(|local| local.is_named(ident));
        let local = earlier.map_or_else(|| self.scopes.declare(ident, mutability.is_some()).id, |local| local.id);
        let mode = match (by_ref, mutability) {
            (None, None) => BindingMode::Inherited,
            (None, Some(_)) => BindingMode::Value,
            (Some(_), None) => BindingMode::Shared,
            (Some(_), Some(_)) => BindingMode::Exclusive,
        };
        // rustc takes a pattern's edition from its span, so the first and the last token must be the user's.
        let shadow = shadow.unwrap_or_else(|| quote_spanned!(ident.span()=> _));
        let syntax = Pattern::Bind { local, mode, inner: inner.map(Box::new) };
        Walked { shadow: quote!(#by_ref #mutability #ident @ #shadow), syntax }
    }

    fn named_value(&mut self, path: &ExprPath, found: &mut Found) -> Walked<Pattern> {
        if path.path.segments.last().is_some_and(|last| Case::of(&last.ident) == Case::Camel) {
            return Walked {
                shadow: quote!(#path {}),
                syntax: self.variant(&path.path, Style::Unit, Pattern::Any, found),
            };
        }
        Walked { shadow: path.to_token_stream(), syntax: Pattern::Equal { value: self.constant_bound(path, found) } }
    }

    fn bound(&mut self, bound: &Expr, found: &mut Found) -> Bound {
        match ungrouped(bound) {
            Expr::Lit(literal) => self.literal_bound(&literal.lit, found),
            path => self.constant_bound(path, found),
        }
    }

    fn literal_bound(&mut self, literal: &Lit, found: &mut Found) -> Bound {
        match literal_value(literal) {
            Some(digits) => Bound::Number { digits: intern(digits) },
            None => self.constant_bound(literal, found),
        }
    }

    fn constant_bound(&mut self, constant: &impl ToTokens, found: &mut Found) -> Bound {
        let Walked { shadow, syntax } = self.constant(constant.span(), constant.to_token_stream());
        found.questions.constants.push(shadow);
        Bound::Expr { constant: syntax }
    }

    fn alternatives(&mut self, or: &PatOr, found: &mut Found) -> Walked<Pattern> {
        let mark = self.scopes.mark();
        let outer = found.alternatives.len();
        let mut cases = Vec::new();
        for case in &or.cases {
            cases.push(self.part(case, found));
            found.alternatives.extend(self.scopes.hide(mark));
        }
        self.scopes.show(found.alternatives.split_off(outer));
        let (shadows, cases) = unzip(cases);
        Walked { shadow: quote!((#(#shadows)|*)), syntax: Pattern::Or { cases } }
    }

    /// The patterns of a tuple or slice: those before `..`, then the pattern of the rest and those after it.
    fn sequence(&mut self, items: &Punctuated<Pat, Token![,]>, found: &mut Found) -> Walked<Pattern> {
        let mut shadows = Vec::new();
        let mut before = Vec::new();
        let mut middle = None;
        let mut after = Vec::new();
        let blanks: Vec<_> = items.iter().map(|item| if is_rest(item) { quote!(..) } else { quote!(_) }).collect();
        for (index, item) in items.iter().enumerate() {
            let first = found.questions.variants.len();
            let Walked { shadow, syntax } = self.part(item, found);
            let left = &blanks[..index];
            let right = &blanks[index + 1..];
            found.enclose(first, |inner| quote!(#(#left,)* #inner, #(#right,)*));
            shadows.push(shadow);
            match item {
                _ if is_rest(item) => middle = Some(syntax),
                _ if middle.is_some() => after.push(syntax),
                _ => before.push(syntax),
            }
        }
        let rest = middle.map(|middle| Rest { middle: middle.into(), after });
        Walked { shadow: quote!(#(#shadows,)*), syntax: Pattern::Sequence { before, rest } }
    }
}

fn is_rest(pattern: &Pat) -> bool {
    match pattern {
        Pat::Ident(PatIdent { subpat: Some((_, inner)), .. }) => is_rest(inner),
        other => matches!(other, Pat::Rest(_)),
    }
}
