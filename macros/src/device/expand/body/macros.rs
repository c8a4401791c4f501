//! Calls of macros: assertions, panics and prints, and their messages.

use super::{BRAND, CHECKED, Walked, Walker};
use crate::device::parse::macros::{Argument, Format, MacroCall, Meaning, Message};
use crate::device::{inspect::start, names::generated};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use spirula_syntax::{ExprKind, Wording};
use syn::{Expr, Macro, parse_quote, parse_quote_spanned};

impl Walker<'_> {
    pub(super) fn macro_call(&mut self, call: &Macro) -> Walked {
        let MacroCall { name, meaning, sample } = MacroCall::parse(self.context, call).expect(CHECKED);
        let Walked { shadow, syntax } = self.meaning(name.span(), meaning);
        let Some(sample) = sample else { return Walked { shadow, syntax } };
        // If the name means a macro of the user's, rustc finds it ambiguous with the one from the glob.
        let site = generated(name.span());
        let guard = quote_spanned!(site=> { use __k::macros::*; let _ = || { #name!(#sample); }; });
        Walked { shadow: quote_spanned!(site=> ({ #guard #shadow })), syntax }
    }

    fn meaning(&mut self, span: Span, meaning: Meaning) -> Walked {
        let site = generated(span);
        match meaning {
            Meaning::Constant(value) => self.constant(span, value),
            Meaning::Rewritten(expr) => self.expr(&expr),
            Meaning::Panic(message) => {
                let Walked { shadow, syntax } = self.assert(span, &parse_quote_spanned!(site=> false), message);
                Walked { shadow: quote_spanned!(site=> { #shadow; __k::never() }), syntax }
            }
            Meaning::Assert { condition, message } => self.assert(span, &condition, message),
            Meaning::Print { is_error, message } => {
                let Walked { shadow, syntax: wording } = self.wording(span, message);
                self.node(span, quote!({ #shadow }), ExprKind::Print { is_error, wording })
            }
            Meaning::TargetSwitch(Some(switch)) => self.target_switch(&switch, span),
            Meaning::TargetSwitch(None) => self.node(span, quote!(__k::never()), ExprKind::Tuple { items: Vec::new() }),
        }
    }

    fn assert(&mut self, span: Span, condition: &Expr, message: Message) -> Walked {
        let Walked { shadow: test, syntax: condition } = self.operand(condition);
        let Walked { shadow: message, syntax: wording } = self.wording(span, message);
        self.node(span, quote!(if (#test) { #message }), ExprKind::Assert { condition, wording })
    }

    /// A message's shadow is a closure that formats it on the host, from copies of the values.
    fn wording(&mut self, span: Span, message: Message) -> Walked<Wording> {
        let Message { before, format, after } = message;
        let is_plain = |format: &Format| format.arguments.is_empty() && !format.template.value().contains(['{', '}']);
        if format.as_ref().is_none_or(is_plain) {
            let template = format.map(|format| format.template.value()).unwrap_or_default();
            let text = self.text(quote!(::core::concat!(#before, #template, #after)));
            return Walked { shadow: TokenStream::new(), syntax: Wording::Fixed { text } };
        }
        let site = generated(span);
        let mut sent = Vec::new();
        let mut send = |value: Expr| {
            sent.push(value);
            format_ident!("__value{}", sent.len(), span = site).into_token_stream()
        };
        let middle = format.map(|format| {
            let locals = format.captures().into_iter().filter(|name| self.scopes.is_visible(name));
            let captured: Vec<_> =
                locals.map(|name| Argument { value: parse_quote!(#name), name: Some(name) }).collect();
            let template = format.template;
            let arguments = format.arguments.into_iter().chain(captured);
            let arguments = arguments.map(|Argument { name, value }| {
                let name = name.map(|name| quote!(#name =));
                let value = send(value);
                quote!(#name #value)
            });
            quote!(+ &::std::format!(#template #(, #arguments)*))
        });
        let mut values = Vec::new();
        let mut pattern = quote!(());
        let mut syntax = Vec::new();
        for value in &sent {
            let Walked { shadow, syntax: argument } = self.operand(value);
            values.push(quote_spanned!(generated(start(value))=> (#shadow).shown_by_a_kernel()));
            syntax.push(argument);
        }
        for name in (1..=sent.len()).rev().map(|number| format_ident!("__value{number}", span = site)) {
            pattern = quote!((#name, #pattern));
        }
        let slot = self.slots.open(span);
        let values = values.iter().rfold(quote!(()), |rest, first| quote!((#first, #rest)));
        let shadow = quote_spanned!(site=> __k::formatted(#slot, #BRAND, #values, |#pattern| {
            ::std::string::String::from(#before) #middle + #after
        }));
        Walked { shadow, syntax: Wording::Formatted { format: slot.fact, arguments: syntax } }
    }
}
