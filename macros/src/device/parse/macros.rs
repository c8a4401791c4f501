//! The macros of `std` that kernels have, and what each stands for.

use crate::capability::Switch;
use crate::device::context::{Context, unsupported};
use crate::device::{inspect::last_name, inspect::ungrouped, names::generated, position::Position};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{ext::IdentExt, punctuated::Punctuated, spanned::Spanned, *};

pub struct MacroCall<'a> {
    pub name: &'a Ident,
    pub meaning: Meaning,
    /// Arguments that the macro of `std` takes, if the name could also mean one of the user's.
    pub sample: Option<TokenStream>,
}

/// What a call stands for.
pub enum Meaning {
    Constant(TokenStream),
    /// An expression that does the same.
    Rewritten(Box<Expr>),
    Panic(Message),
    Assert {
        condition: Box<Expr>,
        message: Message,
    },
    Print {
        is_error: bool,
        message: Message,
    },
    /// It is `None` after a mistake, which the call on the host reports.
    TargetSwitch(Option<Switch>),
}

impl Meaning {
    pub fn message(&self) -> Option<&Format> {
        match self {
            Self::Panic(message) | Self::Assert { message, .. } | Self::Print { message, .. } => {
                message.format.as_ref()
            }
            _ => None,
        }
    }

    /// The expressions in it that a kernel evaluates.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let own = match self {
            Self::Rewritten(expr) | Self::Assert { condition: expr, .. } => vec![&**expr],
            Self::TargetSwitch(Some(switch)) => switch.bodies.iter().collect(),
            _ => Vec::new(),
        };
        own.into_iter().chain(self.message().into_iter().flat_map(|format| &format.arguments).map(|it| &it.value))
    }
}

impl<'a> MacroCall<'a> {
    pub fn parse(context: &Context, call: &'a Macro) -> Result<Self> {
        let name = &call.path.segments.last().expect("a path has a segment").ident;
        let span = name.span();
        let text = name.to_string();
        let is_from_std = ["core", "std"].iter().any(|library| call.path.segments[0].ident == library);
        let (meaning, sample) = match text.as_str() {
            "target_switch" => {
                let switch = if context.is_library { Some(call.parse_body()?) } else { call.parse_body().ok() };
                return Ok(Self { name, meaning: Meaning::TargetSwitch(switch), sample: None });
            }
            _ if !is_of_std(context, call) => return refuse(call),
            _ if CONSTANT.contains(&text.as_str()) => (Meaning::Constant(call.to_token_stream()), call.tokens.clone()),
            "matches" => (matches(call, span)?, quote!((), _)),
            "panic" | "unreachable" | "unimplemented" | "todo" => {
                let ([], format) = operands(call)?;
                let message = match text.as_str() {
                    "panic" => Message::or(format, "explicit panic"),
                    "unreachable" => Message::explained("internal error: entered unreachable code", format),
                    "unimplemented" => Message::explained("not implemented", format),
                    _ => Message::explained("not yet implemented", format),
                };
                (Meaning::Panic(message), quote!())
            }
            "assert" => {
                let ([condition], format) = operands(call)?;
                let default = format!("assertion failed: {}", as_written(condition.to_token_stream()));
                (Meaning::Assert { condition: condition.into(), message: Message::or(format, &default) }, quote!(true))
            }
            "assert_eq" | "assert_ne" => (assert_comparison(call, span, text == "assert_eq")?, quote!((), ())),
            "debug_assert" | "debug_assert_eq" | "debug_assert_ne" => {
                let plain = Ident::new(&text["debug_".len()..], span);
                let tokens = &call.tokens;
                let guarded = parse_quote_spanned!(generated(span)=> if ::core::cfg!(debug_assertions) { ::core::#plain!(#tokens); });
                (Meaning::Rewritten(guarded), if text == "debug_assert" { quote!(true) } else { quote!((), ()) })
            }
            "print" | "println" | "eprint" | "eprintln" => {
                let ([], format) = operands(call)?;
                let message =
                    Message { after: if text.ends_with("ln") { "\n" } else { "" }, ..Message::or(format, "") };
                (Meaning::Print { is_error: text.starts_with('e'), message }, quote!(""))
            }
            "dbg" => (debug(call, span)?, quote!()),
            "vec" | "format" => return unsupported(&call.path, "allocation", "use an array, or a buffer"),
            _ => return refuse(call),
        };
        Ok(Self { name, meaning, sample: (!is_from_std && !context.is_library).then_some(sample) })
    }
}

const CONSTANT: [&str; 10] =
    ["cfg", "column", "concat", "env", "file", "include_bytes", "include_str", "line", "module_path", "stringify"];

const OTHERS: &str = "addr_of addr_of_mut assert assert_eq assert_ne compile_error dbg debug_assert debug_assert_eq \
    debug_assert_ne eprint eprintln format format_args include is_x86_feature_detected matches offset_of option_env \
    panic pin print println target_switch thread_local todo unimplemented unreachable vec write writeln";

pub fn is_name_of_std(name: &str) -> bool {
    CONSTANT.into_iter().chain(OTHERS.split(' ')).any(|known| known == name)
}

/// Whether `call` is taken for one of `std`'s macros or ours, which have no rules to ask for.
pub fn is_of_std(context: &Context, call: &Macro) -> bool {
    let first = &call.path.segments[0].ident;
    let name = last_name(&call.path);
    match call.path.get_ident() {
        Some(only) if context.declared.macros.contains(only) => false,
        Some(_) => is_name_of_std(&name),
        None => ["core", "std", "alloc"].iter().any(|library| first == library) || name == "target_switch",
    }
}

fn matches(call: &Macro, span: Span) -> Result<Meaning> {
    call.parse_body_with(|input: ParseStream| {
        let value = input.parse::<Expr>()?;
        input.parse::<Token![,]>()?;
        let pattern = Pat::parse_multi_with_leading_vert(input)?;
        let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse::<Expr>()).transpose()?;
        let guard = guard.map(|guard| quote!(if #guard));
        input.parse::<Option<Token![,]>>()?;
        let choice = parse_quote_spanned!(generated(span)=> match (#value) { #pattern #guard => true, _ => false });
        Ok(Meaning::Rewritten(choice))
    })
}

/// It is a `match`, as in `std`, so that the operands' temporaries live as long.
fn assert_comparison(call: &Macro, span: Span, wants_equal: bool) -> Result<Meaning> {
    let ([left, right], format) = operands(call)?;
    let site = generated(span);
    let operator = if wants_equal { quote_spanned!(site=> ==) } else { quote_spanned!(site=> !=) };
    let explanation = format.as_ref().map_or(String::new(), |format| format!(": {}", format.template.value()));
    let text =
        format!("assertion `left {operator} right` failed{explanation}\n  left: {{__left:?}}\n right: {{__right:?}}");
    let template = LitStr::new(&text, format.as_ref().map_or(site, |format| format.template.span()));
    let arguments = format.iter().flat_map(|format| &format.arguments);
    Ok(Meaning::Rewritten(parse_quote_spanned!(site=> match (&(#left), &(#right)) {
        (__left, __right) => {
            ::core::assert!(*__left #operator *__right, #template, #(#arguments,)* __left = __left, __right = __right);
        }
    })))
}

fn debug(call: &Macro, span: Span) -> Result<Meaning> {
    let values = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)?;
    let site = generated(span);
    let Position { file, line, column } = Position::of(span);
    let place = format!("[{file}:{line}:{column}]");
    let escaped = |text: String| text.replace('{', "{{").replace('}', "}}");
    Ok(Meaning::Rewritten(match values.iter().collect::<Vec<_>>()[..] {
        [] => {
            let template = escaped(place);
            parse_quote_spanned!(site=> ::std::eprintln!(#template))
        }
        [value] => {
            let template = escaped(format!("{place} {}", as_written(value.to_token_stream()))) + " = {:#?}";
            parse_quote_spanned!(site=> match (#value) {
                __printed => {
                    ::std::eprintln!(#template, __printed);
                    __printed
                }
            })
        }
        ref several => {
            let name = Ident::new("dbg", span);
            parse_quote_spanned!(site=> (#(::std::#name!(#several)),*))
        }
    }))
}

/// What a message says, around what the user wrote.
pub struct Message {
    pub before: String,
    pub format: Option<Format>,
    pub after: &'static str,
}

impl Message {
    /// `what`, and after a colon the user's message if there is one.
    fn explained(what: &str, format: Option<Format>) -> Self {
        let before = if format.is_some() { format!("{what}: ") } else { what.to_owned() };
        Self { before, format, after: "" }
    }

    /// The user's message, or else `default`.
    fn or(format: Option<Format>, default: &str) -> Self {
        let before = if format.is_some() { String::new() } else { default.to_owned() };
        Self { before, format, after: "" }
    }
}

/// A format string and its arguments.
pub struct Format {
    pub template: LitStr,
    pub arguments: Vec<Argument>,
}

pub struct Argument {
    pub name: Option<Ident>,
    pub value: Expr,
}

impl ToTokens for Argument {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { name, value } = self;
        let name = name.iter();
        tokens.extend(quote!(#(#name =)* #value));
    }
}

impl Parse for Format {
    fn parse(input: ParseStream) -> Result<Self> {
        let error = input.error("in a kernel, a message starts with a string literal, or a `concat!` of literals");
        let template = match ungrouped(&input.parse().map_err(|_| error.clone())?) {
            Expr::Lit(ExprLit { lit: Lit::Str(template), .. }) => template.clone(),
            call @ Expr::Macro(_) => LitStr::new(&concatenated(call).ok_or(error)?, call.span()),
            _ => return Err(error),
        };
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

/// The text that `part` adds to a `concat!`.
fn concatenated(part: &Expr) -> Option<String> {
    match ungrouped(part) {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => Some(number.base10_digits().to_owned()),
        Expr::Macro(ExprMacro { mac, .. }) if last_name(&mac.path) == "concat" => mac
            .parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
            .ok()?
            .iter()
            .map(concatenated)
            .collect(),
        Expr::Macro(ExprMacro { mac, .. }) if last_name(&mac.path) == "stringify" => {
            Some(as_written(mac.tokens.clone()))
        }
        _ => None,
    }
}

impl Format {
    /// The names that the template uses, as `{name}` or `{:name$}`, and that no argument has.
    pub fn captures(&self) -> Vec<Ident> {
        let text = self.template.value().replace("{{", "");
        let mut names = Vec::<Ident>::new();
        for placeholder in text.split('{').skip(1).filter_map(|rest| rest.split('}').next()) {
            let (value, options) = placeholder.split_once(':').unwrap_or((placeholder, ""));
            let is_apart = |character: char| !character.is_alphanumeric() && character != '_';
            let counts =
                options.split_inclusive('$').filter_map(|part| part.strip_suffix('$')?.rsplit(is_apart).next());
            for name in counts.map(|count| count.trim_start_matches('0')).chain([value.trim()]) {
                // A template names `r#type` without its prefix.
                let name = Ident::parse_any.parse_str(name).map(|word| match parse_str::<Ident>(name) {
                    Err(_) if !["self", "Self", "super", "crate", "_"].contains(&name) => {
                        Ident::new_raw(name, word.span())
                    }
                    _ => word,
                });
                let Ok(mut name) = name else { continue };
                name.set_span(self.template.span());
                if !names.contains(&name) && self.arguments.iter().all(|argument| argument.name.as_ref() != Some(&name))
                {
                    names.push(name);
                }
            }
        }
        names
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

/// `tokens` as text, with a space only where the source has one. `stringify!` would put one around each `::`.
pub fn as_written(tokens: TokenStream) -> String {
    let mut text = String::new();
    let mut end = None;
    for token in tokens {
        if end.replace(token.span().end()).is_some_and(|end| end != token.span().start()) {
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
    let instead = "they have the assertions, the prints, `panic!` and its kin, `matches!`, and any `macro_rules!` \
        that is marked `#[device]`";
    unsupported(&call.path, "this macro", instead)
}
