//! Patterns. A name is taken for a binding, a variant or a constant by its case, and the shadow writes it in a form
//! that only that kind of name allows, so a wrong guess is a build error.

use super::expr::{field_name, last_name, literal_value};
use super::scope::Local;
use super::slots::Slot;
use super::{Walked, Walker, generated, list, only_inert, optional, unsupported};
use crate::device::names::{self, Case};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use std::collections::HashSet;
use syn::{punctuated::Punctuated, spanned::Spanned, visit::Visit, *};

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
    pub syntax: String,
    variants: Vec<Imported>,
}

impl Binding {
    pub fn plain(shadow: TokenStream, syntax: String) -> Self {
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

/// `value`, with the question of which of its type's variants `path` names.
pub fn braced(slot: &Slot, path: &Path, value: TokenStream) -> TokenStream {
    quote_spanned!(generated(path.span())=> __k::braced(#slot, #value, |__it| match *__it { #path { .. } => true, _ => false }))
}

/// The start of `path`, if its last name but one is that of a type.
fn owner(path: &Path) -> Option<Path> {
    let segments: Punctuated<_, _> = path.segments.iter().take(path.segments.len() - 1).cloned().collect();
    names::is_type(&segments.last()?.ident).then(|| Path { leading_colon: path.leading_colon, segments })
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
    pub(super) fn pattern(&mut self, pattern: &Pat) -> Result<Binding> {
        match self.pattern_with_questions(pattern, false)? {
            (Questions { constants, variants }, Walked { shadow, syntax }) if constants.is_empty() => {
                Ok(Binding { shadow, syntax, variants })
            }
            _ => unsupported(pattern, "a capitalised name here", "name the variable in `snake_case`"),
        }
    }

    pub(super) fn pattern_with_questions(&mut self, pattern: &Pat, is_refutable: bool) -> Result<(Questions, Walked)> {
        let chooses = is_refutable || find(pattern, |part| matches!(part, Pat::Or(_))).is_some();
        let mut found = Found { chooses, ..Found::default() };
        let walked = self.part(pattern, &mut found)?;
        Ok((found.questions, walked))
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

    /// The start of the syntax of a variant that has the name that is written.
    fn named_variant(&mut self, path: &Path, found: &mut Found) -> String {
        if let Some(value) = self.value_of_owner(path).filter(|_| found.chooses) {
            let part = part();
            let question = quote!(__k::alike(#part.type_of_part(), #value));
            found.questions.variants.push(Imported { place: quote!(#part @ #path { .. }), question });
        }
        format!("Variant {}", last_name(path))
    }

    /// The start of the syntax of a struct or variant with braces.
    fn braced_variant(&mut self, path: &Path, found: &mut Found) -> String {
        if !found.chooses || !self.may_be_renamed(path) {
            return self.named_variant(path, found);
        }
        let slot = self.slots.open(path.span());
        let part = part();
        let question = braced(&slot, path, quote!(#part.type_of_part()));
        found.questions.variants.push(Imported { place: quote!(#part @ #path { .. }), question });
        format!("Imported {}", slot.fact)
    }

    /// The start of the syntax of a variant with no braces.
    fn variant(&mut self, path: &Path, is_tuple: bool, found: &mut Found) -> String {
        if !found.chooses || !self.may_be_renamed(path) {
            return self.named_variant(path, found);
        }
        let slot = self.slots.open(path.span());
        let part = part();
        let constructor = quote_spanned!(generated(path.span())=> __k::constructor(#slot, || #path));
        let value = if is_tuple { quote!(__k::result_of(#constructor)) } else { constructor };
        let question = quote!(__k::alike(#part.type_of_part(), #value));
        found.questions.variants.push(Imported { place: quote!(#part @ #path { .. }), question });
        format!("Imported {}", slot.fact)
    }

    fn part(&mut self, pattern: &Pat, found: &mut Found) -> Result<Walked> {
        let first = found.questions.variants.len();
        let unchanged = |syntax: String| Walked { shadow: pattern.to_token_stream(), syntax };
        Ok(match pattern {
            Pat::Wild(_) | Pat::Rest(_) => unchanged("Any".to_owned()),
            Pat::Ident(name) => self.name(name, found)?,
            Pat::Path(path) => self.named_value(path, found),
            Pat::Lit(ExprLit { lit: text @ (Lit::Str(_) | Lit::ByteStr(_)), .. }) => {
                let Walked { shadow, syntax } = self.constant(text.span(), text.to_token_stream());
                found.questions.constants.push(shadow);
                unchanged(format!("Equal Expr {syntax}"))
            }
            Pat::Lit(literal) => unchanged(format!("Equal Number {}", literal_value(&literal.lit)?)),
            Pat::Range(range) => {
                let [low, high] = [&range.start, &range.end].map(|it| it.as_ref().map(|it| self.bound(it, found)));
                let low = optional(low.transpose()?);
                let high = optional(high.transpose()?);
                unchanged(format!("Range {low} {high} {}", u8::from(matches!(range.limits, RangeLimits::Closed(_)))))
            }
            Pat::Paren(inner) => {
                let Walked { shadow, syntax } = self.part(&inner.pat, found)?;
                Walked { shadow: quote!((#shadow)), syntax }
            }
            Pat::Reference(PatReference { and_token, mutability, pat, .. }) => {
                let Walked { shadow, syntax } = self.part(pat, found)?;
                found.enclose(first, |inner| quote!(&#mutability #inner));
                let shadow = quote_spanned!(and_token.span=> #and_token #mutability (#shadow));
                Walked { shadow, syntax: format!("Deref {syntax}") }
            }
            Pat::Or(or) => self.alternatives(or, found)?,
            Pat::Tuple(tuple) => {
                let Walked { shadow, syntax } = self.sequence(&tuple.elems, found)?;
                found.enclose(first, |inner| quote!((#inner)));
                Walked { shadow: quote!((#shadow)), syntax }
            }
            Pat::Slice(slice) => {
                let Walked { shadow, syntax } = self.sequence(&slice.elems, found)?;
                found.enclose(first, |inner| quote!([#inner]));
                Walked { shadow: quote!([#shadow]), syntax }
            }
            Pat::TupleStruct(PatTupleStruct { qself: None, path, elems, .. }) => {
                let Walked { shadow, syntax } = self.sequence(elems, found)?;
                found.enclose(first, |inner| quote!(#path(#inner)));
                let variant = self.variant(path, true, found);
                Walked { shadow: quote!(#path(#shadow)), syntax: format!("{variant} {syntax}") }
            }
            Pat::Struct(PatStruct { qself: None, path, fields, rest, .. }) => {
                let mut shadows = Vec::new();
                let mut syntax = Vec::new();
                for FieldPat { attrs, member, pat, .. } in fields {
                    only_inert(attrs)?;
                    let first = found.questions.variants.len();
                    let Walked { shadow, syntax: field } = self.part(pat, found)?;
                    found.enclose(first, |inner| quote!(#path { #member: #inner, .. }));
                    shadows.push(quote!(#member: #shadow));
                    syntax.push(format!("{} {field}", field_name(member)));
                }
                let syntax = format!("{} Fields {}", self.braced_variant(path, found), list(syntax));
                Walked { shadow: quote!(#path { #(#shadows,)* #rest }), syntax }
            }
            _ => return unknown(pattern),
        })
    }

    fn name(&mut self, pattern: &PatIdent, found: &mut Found) -> Result<Walked> {
        let PatIdent { by_ref, mutability, ident, subpat, .. } = pattern;
        if by_ref.is_none() && mutability.is_none() && subpat.is_none() && Case::of(ident) != Case::Lower {
            return Ok(self.named_value(&parse_quote!(#ident), found));
        }
        let inner = subpat.as_ref().map(|(_, inner)| self.part(inner, found)).transpose()?;
        let mut namesakes = found.alternatives.iter().filter(|local| local.is_named(ident));
        let id = match (namesakes.next(), namesakes.next()) {
            (Some(_), Some(_)) => {
                return unsupported(
                    ident,
                    "two variables of one name on each side of a `|`",
                    "rename that of the macro",
                );
            }
            (Some(local), None) => local.id,
            (None, _) => self.scopes.declare(ident, mutability.is_some()).id,
        };
        let mode = match (by_ref, mutability) {
            (None, None) => "Inherited",
            (None, Some(_)) => "Value",
            (Some(_), None) => "Shared",
            (Some(_), Some(_)) => "Exclusive",
        };
        // rustc takes a pattern's edition from its span, so the first and the last token must be the user's.
        let shadow = inner.as_ref().map_or_else(|| quote_spanned!(ident.span()=> _), |inner| inner.shadow.clone());
        let syntax = format!("Bind {id} {mode} {}", optional(inner.map(|inner| inner.syntax)));
        Ok(Walked { shadow: quote!(#by_ref #mutability #ident @ #shadow), syntax })
    }

    fn named_value(&mut self, path: &ExprPath, found: &mut Found) -> Walked {
        if path.path.segments.last().is_some_and(|last| Case::of(&last.ident) == Case::Camel) {
            return Walked {
                shadow: quote!(#path {}),
                syntax: format!("{} Any", self.variant(&path.path, false, found)),
            };
        }
        Walked { shadow: path.to_token_stream(), syntax: format!("Equal {}", self.constant_bound(path, found)) }
    }

    fn bound(&mut self, bound: &Expr, found: &mut Found) -> Result<String> {
        match bound {
            Expr::Lit(literal) => Ok(format!("Number {}", literal_value(&literal.lit)?)),
            Expr::Path(path) => Ok(self.constant_bound(path, found)),
            Expr::Group(group) => self.bound(&group.expr, found),
            _ => unknown(bound),
        }
    }

    fn constant_bound(&mut self, path: &ExprPath, found: &mut Found) -> String {
        let Walked { shadow, syntax } = self.constant(path.span(), path.to_token_stream());
        found.questions.constants.push(shadow);
        format!("Expr {syntax}")
    }

    fn alternatives(&mut self, or: &PatOr, found: &mut Found) -> Result<Walked> {
        let mark = self.scopes.mark();
        let outer = found.alternatives.len();
        let mut cases = Vec::new();
        for case in &or.cases {
            cases.push(self.part(case, found)?);
            found.alternatives.extend(self.scopes.hide(mark));
        }
        self.scopes.show(found.alternatives.split_off(outer));
        let (shadows, syntax) = super::unzip(cases);
        Ok(Walked { shadow: quote!((#(#shadows)|*)), syntax: format!("Or {syntax}") })
    }

    /// The patterns of a tuple or slice: those before `..`, then the pattern of the rest and those after it.
    fn sequence(&mut self, items: &Punctuated<Pat, Token![,]>, found: &mut Found) -> Result<Walked> {
        let mut shadows = Vec::new();
        let mut before = Vec::new();
        let mut middle = None;
        let mut after = Vec::new();
        let blanks: Vec<_> = items.iter().map(|item| if is_rest(item) { quote!(..) } else { quote!(_) }).collect();
        for (index, item) in items.iter().enumerate() {
            let first = found.questions.variants.len();
            let Walked { shadow, syntax } = self.part(item, found)?;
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
        let syntax =
            format!("Sequence {} {}", list(before), optional(middle.map(|middle| format!("{middle} {}", list(after)))));
        Ok(Walked { shadow: quote!(#(#shadows,)*), syntax })
    }
}

fn is_rest(pattern: &Pat) -> bool {
    match pattern {
        Pat::Ident(PatIdent { subpat: Some((_, inner)), .. }) => is_rest(inner),
        other => matches!(other, Pat::Rest(_)),
    }
}

fn unknown<T>(place: impl ToTokens) -> Result<T> {
    unsupported(place, "this kind of pattern", "use names, literals, constants and variants")
}

/// Finds the first part of a pattern that `test` holds for.
pub fn find(pattern: &Pat, test: fn(&Pat) -> bool) -> Option<&Pat> {
    struct Finder<'a>(fn(&Pat) -> bool, Option<&'a Pat>);
    impl<'a> Visit<'a> for Finder<'a> {
        fn visit_pat(&mut self, pattern: &'a Pat) {
            self.1 = self.1.or(self.0(pattern).then_some(pattern));
            visit::visit_pat(self, pattern);
        }
    }
    let mut finder = Finder(test, None);
    finder.visit_pat(pattern);
    finder.1
}

pub fn borrows(pattern: &Pat) -> bool {
    find(pattern, |part| matches!(part, Pat::Ident(name) if name.by_ref.is_some())).is_some()
}
