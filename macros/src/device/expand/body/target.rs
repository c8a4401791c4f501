//! `target_switch!`, and the list of the uses that rustc checks against a kernel's target.

use super::{MODE, Walked, Walker};
use crate::{capability::Switch, device::names::generated};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use spirula_syntax::{ExprKind, FactId, LocalId, LocalName};
use std::ops::Range;
use syn::Expr;

/// The places in a function that could ask something of the target.
#[derive(Default)]
pub struct Uses {
    /// The number of each one's fact, and the statements that check it.
    checks: Vec<(FactId, TokenStream)>,
    /// How many calls and variables have been met. An expression that adds none is a constant, which folds away.
    varying: usize,
    /// The locals that hold such an expression, and never change.
    constants: Vec<Range<LocalId>>,
}

/// A moment in the walk.
#[derive(Clone, Copy, PartialEq)]
pub struct Moment(usize);

/// Where branches part. If a constant chooses among them, it holds the number of uses before that.
pub struct Fork(Option<usize>);

fn check() -> Ident {
    Ident::new("__check", Span::mixed_site())
}

impl Uses {
    pub fn add(&mut self, fact: FactId, span: Span) {
        let number = Literal::usize_unsuffixed(fact);
        let check = Ident::new("__check", generated(span));
        self.checks.push((fact, quote_spanned!(generated(span)=> #check.at(#number);)));
    }

    pub fn add_call(&mut self, fact: FactId, span: Span) {
        self.varying += 1;
        self.add(fact, span);
    }

    pub fn now(&self) -> Moment {
        Moment(self.varying)
    }

    /// Adds an operator or a cast, unless all that was walked since `start` is constant.
    pub fn add_unless_constant(&mut self, start: Moment, fact: FactId, span: Span) {
        if self.now() != start {
            self.add(fact, span);
        }
    }

    pub fn note_local(&mut self, name: &LocalName) {
        let is_constant =
            matches!(name, LocalName::Known { local } if self.constants.iter().any(|it| it.contains(local)));
        self.varying += usize::from(!is_constant);
    }

    pub fn note_constants(&mut self, locals: Range<LocalId>) {
        self.constants.push(locals);
    }

    /// The shadow of an `if` or a `match`. A branch that a constant rules out demands nothing, and the check can't
    /// read constants, so it leaves all of those branches to the launch.
    pub fn join(&mut self, fork: Fork, shadow: TokenStream) -> TokenStream {
        let Fork(Some(before)) = fork else { return shadow };
        self.checks.truncate(before);
        quote!({ let #MODE = __k::unchecked(#MODE); #shadow })
    }

    /// The statements that check everything so far, in the order of the facts.
    fn take(&mut self) -> TokenStream {
        self.checks.sort_by_key(|&(fact, _)| fact);
        self.checks.drain(..).map(|(_, check)| check).collect()
    }

    /// Declares `__Uses`, if there are any.
    pub fn into_item(mut self) -> Option<TokenStream> {
        let checks = Some(self.take()).filter(|checks| !checks.is_empty())?;
        let check = check();
        Some(quote! {
            struct __Uses;
            impl __k::Uses for __Uses {
                fn check<__A: __k::Assumed, __F: __k::HasFacts>() {
                    const { let mut #check = __k::check::<__A, __F>(); #checks }
                }
            }
        })
    }
}

impl Walker<'_> {
    /// The condition of an `if`, or what a `match` is on.
    pub(super) fn deciding(&mut self, expr: &Expr) -> (Walked, Fork) {
        let before = self.uses.now();
        let walked = self.expr(expr);
        let is_constant = self.uses.now() == before && !self.context.is_library;
        (walked, Fork(is_constant.then_some(self.uses.checks.len())))
    }

    pub(super) fn target_switch(&mut self, switch: &Switch, span: Span) -> Walked {
        let slot = self.slots.open(span);
        let site = generated(span);
        let check = check();
        let outer = std::mem::take(&mut self.uses.checks);
        self.uses.add(slot.fact, span);
        let mut checks = self.uses.take();
        let mut shadows = TokenStream::new();
        let mut arms = Vec::new();
        for (index, body) in switch.bodies.iter().enumerate() {
            let Walked { shadow, syntax } = self.expr(body);
            let inner = self.uses.take();
            checks.extend(quote!({ let mut #check = #check.arm(#index); #inner }));
            shadows.extend(quote!(#index => { let #MODE = __k::in_arm::<#index, _, _>(#MODE, __Switch); #shadow }));
            arms.push(syntax);
        }
        self.uses.checks = outer;
        self.uses.checks.push((slot.fact, checks));
        let private = crate::root::private();
        let formulas = switch.formulas();
        let shadow = quote_spanned!(site=> ({
            struct __Switch;
            impl __k::Switch for __Switch {
                const SETS: &'static [#private::Formula] = #formulas;
            }
            match __k::switch(#slot, __Switch) { #shadows _ => __k::never() }
        }));
        self.node(span, shadow, ExprKind::TargetSwitch { sets: slot.fact, arms })
    }
}
