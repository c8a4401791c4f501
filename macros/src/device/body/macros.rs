//! The macros of `std` that kernels have. Any other is refused, since a macro can't see what another expands to.

use super::{Walked, Walker, generated, list, unsupported};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{ext::IdentExt, punctuated::Punctuated, *};

/// A format string and its arguments.
struct Format {
    template: LitStr,
    arguments: Vec<Argument>,
}

struct Argument {
    name: Option<Ident>,
    value: Expr,
}

impl Parse for Format {
    fn parse(input: ParseStream) -> Result<Self> {
        let template = input.parse().map_err(|_| input.error("in a kernel, a message starts with a string literal"))?;
        let mut arguments = Vec::new();
        while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            let is_named = input.peek(Ident::peek_any) && input.peek2(Token![=]) && !input.peek2(Token![==]);
            let name = is_named
                .then(|| input.call(Ident::parse_any).and_then(|name| input.parse::<Token![=]>().map(|_| name)));
            arguments.push(Argument { name: name.transpose()?, value: input.parse()? });
        }
        Ok(Self { template, arguments })
    }
}

impl Format {
    /// The names that the template uses, as `{name}` or `{:name$}`, and that no argument has.
    fn captures(&self) -> Vec<Ident> {
        let text = self.template.value().replace("{{", "");
        let mut names = Vec::<Ident>::new();
        for placeholder in text.split('{').skip(1).filter_map(|rest| rest.split('}').next()) {
            let (value, options) = placeholder.split_once(':').unwrap_or((placeholder, ""));
            let is_apart = |character: char| !character.is_alphanumeric() && character != '_';
            let counts =
                options.split_inclusive('$').filter_map(|part| part.strip_suffix('$')?.rsplit(is_apart).next());
            for name in counts.map(|count| count.trim_start_matches('0')).chain([value.trim()]) {
                let Ok(name) = Ident::parse_any.parse_str(name) else { continue };
                if !names.contains(&name) && self.arguments.iter().all(|argument| argument.name.as_ref() != Some(&name))
                {
                    names.push(Ident::new(&name.to_string(), self.template.span()));
                }
            }
        }
        names
    }
}

/// What a message says, around what the user wrote.
struct Wording {
    /// A constant that goes first.
    before: TokenStream,
    format: Option<Format>,
    /// A template that goes last, and its arguments.
    after: (&'static str, Vec<Expr>),
}

impl Wording {
    /// `what`, and after a colon the user's message if there is one.
    fn explained(what: &str, format: Option<Format>) -> Self {
        let before = if format.is_some() { format!("{what}: ") } else { what.to_owned() };
        Self { before: quote!(#before), format, after: ("", Vec::new()) }
    }

    /// The user's message, or else `default`.
    fn or(format: Option<Format>, default: TokenStream) -> Self {
        Self { before: if format.is_some() { quote!("") } else { default }, format, after: ("", Vec::new()) }
    }
}

/// Parses `N` expressions, and the message that may follow them.
fn operands<const N: usize>(call: &Macro) -> Result<([Expr; N], Option<Format>)> {
    call.parse_body_with(|input: ParseStream| {
        let mut operands = Vec::new();
        for _ in 0..N {
            operands.push(input.parse()?);
            input.parse::<Option<Token![,]>>()?;
        }
        let format = (!input.is_empty()).then(|| input.parse()).transpose()?;
        Ok((std::array::from_fn(|_| operands.remove(0)), format))
    })
}

impl Walker<'_> {
    pub(super) fn macro_call(&mut self, call: &Macro) -> Result<Walked> {
        let name = &call.path.segments.last().expect("a path has a segment").ident;
        let span = name.span();
        let text = name.to_string();
        let site = generated(span);
        let is_from_std = ["core", "std"].iter().any(|library| call.path.segments[0].ident == library);
        let (walked, sample) = match text.as_str() {
            "target_switch" => return self.target_switch(call, span),
            _ if !is_from_std && call.path.get_ident().is_none() => return refuse(call),
            "cfg" | "line" | "column" => (self.constant(span, call.to_token_stream()), call.tokens.clone()),
            "matches" => {
                let (value, pattern) = call.parse_body_with(|input: ParseStream| {
                    let value = input.parse::<Expr>()?;
                    let _ = input.parse::<Token![,]>()?;
                    let pattern = Pat::parse_multi_with_leading_vert(input)?;
                    let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse::<Expr>()).transpose()?;
                    let guard = guard.map(|guard| quote!(if #guard));
                    input.parse::<Option<Token![,]>>().map(|_| (value, quote!(#pattern #guard)))
                })?;
                (
                    self.expr(&parse_quote_spanned!(site=> match (#value) { #pattern => true, _ => false }))?,
                    quote!((), _),
                )
            }
            "panic" | "unreachable" | "unimplemented" | "todo" => {
                let ([], format) = operands(call)?;
                let wording = match text.as_str() {
                    "panic" => Wording::or(format, quote!("explicit panic")),
                    "unreachable" => Wording::explained("internal error: entered unreachable code", format),
                    "unimplemented" => Wording::explained("not implemented", format),
                    _ => Wording::explained("not yet implemented", format),
                };
                let Walked { shadow, syntax } = self.assert(span, &parse_quote_spanned!(site=> false), wording)?;
                (Walked { shadow: quote_spanned!(site=> { #shadow; __k::never() }), syntax }, quote!())
            }
            "assert" => {
                let ([condition], format) = operands(call)?;
                let default =
                    format!("assertion failed: {}", as_written(condition.to_token_stream())).into_token_stream();
                (self.assert(span, &condition, Wording::or(format, default))?, quote!(true))
            }
            "assert_eq" | "assert_ne" => (self.assert_comparison(call, span, text == "assert_eq")?, quote!((), ())),
            "debug_assert" | "debug_assert_eq" | "debug_assert_ne" => {
                let plain = Ident::new(&text["debug_".len()..], span);
                let tokens = &call.tokens;
                let walked = self.expr(
                    &parse_quote_spanned!(site=> if ::core::cfg!(debug_assertions) { ::core::#plain!(#tokens); }),
                )?;
                (walked, if text == "debug_assert" { quote!(true) } else { quote!((), ()) })
            }
            "print" | "println" | "eprint" | "eprintln" => {
                let after = (if text.ends_with("ln") { "\n" } else { "" }, Vec::new());
                let wording = Wording { before: quote!(""), format: operands::<0>(call)?.1, after };
                (self.print(span, text.starts_with('e'), wording)?, quote!(""))
            }
            "dbg" => (self.debug(call, span)?, quote!()),
            "vec" | "format" => return unsupported(&call.path, "allocation", "use an array, or a buffer"),
            _ => return refuse(call),
        };
        if is_from_std || self.context.is_library {
            return Ok(walked);
        }
        // If the name means a macro of the user's, rustc finds it ambiguous with the one from the glob.
        let Walked { shadow, syntax } = walked;
        let guard = quote_spanned!(site=> { use __k::macros::*; let _ = || { #name!(#sample); }; });
        Ok(Walked { shadow: quote_spanned!(site=> ({ #guard #shadow })), syntax })
    }

    fn assert(&mut self, span: Span, condition: &Expr, wording: Wording) -> Result<Walked> {
        let condition = self.operand(condition)?;
        let wording = self.wording(span, wording)?;
        let test = condition.shadow;
        let message = wording.shadow;
        Ok(self.node(span, quote!(if (#test) { #message }), format!("Assert {} {}", condition.syntax, wording.syntax)))
    }

    fn assert_comparison(&mut self, call: &Macro, span: Span, wants_equal: bool) -> Result<Walked> {
        let ([left, right], format) = operands(call)?;
        let site = generated(span);
        let operator = if wants_equal { quote_spanned!(site=> ==) } else { quote_spanned!(site=> !=) };
        let [l, r] = ["__left", "__right"].map(|name| Ident::new(name, site));
        let mut wording = Wording::explained(&format!("assertion `left {operator} right` failed"), format);
        wording.after = ("\n  left: {:?}\n right: {:?}", vec![parse_quote!(#l), parse_quote!(#r)]);
        self.with_locals(
            parse_quote_spanned!(site=> let (#l, #r) = (&(#left), &(#right));),
            |this| this.assert(span, &parse_quote_spanned!(site=> *#l #operator *#r), wording),
            None,
        )
    }

    fn print(&mut self, span: Span, is_error: bool, wording: Wording) -> Result<Walked> {
        let Walked { shadow, syntax } = self.wording(span, wording)?;
        Ok(self.node(span, quote!({ #shadow }), format!("Print {} {syntax}", u8::from(is_error))))
    }

    fn debug(&mut self, call: &Macro, span: Span) -> Result<Walked> {
        let values = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)?;
        let site = generated(span);
        let start = span.unwrap();
        let place = format!("[{}:{}:{}]", start.file(), start.line(), start.column());
        match values.iter().collect::<Vec<_>>()[..] {
            [] => self.print(span, true, Wording { before: quote!(#place), format: None, after: ("\n", Vec::new()) }),
            [value] => {
                let shown = Ident::new("__shown", site);
                let before = format!("{place} {}", as_written(value.to_token_stream())).into_token_stream();
                let wording = Wording { before, format: None, after: (" = {:#?}\n", vec![parse_quote!(#shown)]) };
                let declaration = parse_quote_spanned!(site=> let #shown = #value;);
                self.with_locals(declaration, |this| this.print(span, true, wording), Some(&parse_quote!(#shown)))
            }
            ref several => {
                let name = Ident::new("dbg", span);
                self.expr(&parse_quote_spanned!(site=> (#(::std::#name!(#several)),*)))
            }
        }
    }

    /// The block `{ declaration; statement; tail }`.
    fn with_locals(
        &mut self,
        declaration: Stmt,
        statement: impl FnOnce(&mut Self) -> Result<Walked>,
        tail: Option<&Expr>,
    ) -> Result<Walked> {
        let Stmt::Local(declaration) = declaration else { unreachable!("callers pass a `let`") };
        let mark = self.scopes.mark();
        let first = self.declaration(&declaration)?;
        let second = statement(self)?;
        let tail = tail.map(|tail| self.expr(tail)).transpose()?;
        self.scopes.leave(mark);
        let shadows = [first.shadow, second.shadow];
        let last = tail.as_ref().map(|tail| &tail.shadow);
        let shadow = quote!({ #(#shadows)* ; #last });
        let tail = super::optional(tail.map(|tail| tail.syntax));
        Ok(self.node(
            declaration.let_token.span,
            shadow,
            format!("Block 2 {} Expr {} {tail}", first.syntax, second.syntax),
        ))
    }

    /// A message's shadow is a closure that formats it on the host, from copies of the values.
    fn wording(&mut self, span: Span, Wording { before, format, after: (after, last) }: Wording) -> Result<Walked> {
        let is_plain = |format: &Format| format.arguments.is_empty() && !format.template.value().contains(['{', '}']);
        if last.is_empty() && format.as_ref().is_none_or(is_plain) {
            let template = format.map(|format| format.template.value()).unwrap_or_default();
            let text = self.text(quote!(::core::concat!(#before, #template, #after)));
            return Ok(Walked { shadow: TokenStream::new(), syntax: format!("Fixed {text}") });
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
        let last: Vec<_> = last.into_iter().map(send).collect();
        let mut values = Vec::new();
        let mut pattern = quote!(());
        let mut syntax = Vec::new();
        for value in &sent {
            let Walked { shadow, syntax: argument } = self.operand(value)?;
            values.push(quote_spanned!(generated(super::expr::start(value))=> (#shadow).shown_by_a_kernel()));
            syntax.push(argument);
        }
        for name in (1..=sent.len()).rev().map(|number| format_ident!("__value{number}", span = site)) {
            pattern = quote!((#name, #pattern));
        }
        let slot = self.slots.open(span);
        let values = values.iter().rfold(quote!(()), |rest, first| quote!((#first, #rest)));
        let shadow = quote_spanned!(site=> __k::formatted(#slot, #values, |#pattern| {
            ::std::string::String::from(#before) #middle + &::std::format!(#after #(, #last)*)
        }));
        Ok(Walked { shadow, syntax: format!("Formatted {} {}", slot.fact, list(syntax)) })
    }
}

/// `tokens` as text, with a space only where the source has one. `stringify!` would put one around each `::`.
fn as_written(tokens: TokenStream) -> String {
    let mut text = String::new();
    let mut end = None;
    for token in tokens {
        let span = token.span().unwrap();
        if end.replace((span.end().line(), span.end().column())).is_some_and(|end| end != (span.line(), span.column()))
        {
            text.push(' ');
        }
        text += &match token {
            TokenTree::Group(group) => match (group.delimiter(), as_written(group.stream())) {
                (Delimiter::Parenthesis, inner) => format!("({inner})"),
                (Delimiter::Bracket, inner) => format!("[{inner}]"),
                (Delimiter::Brace, inner) => format!("{{ {inner} }}"),
                (Delimiter::None, inner) => inner,
            },
            other => other.to_string(),
        };
    }
    text
}

fn refuse<T>(call: &Macro) -> Result<T> {
    let instead = "they have the assertions, the prints, `panic!` and its kin, and `matches!`; write this one out";
    unsupported(&call.path, "this macro", instead)
}
