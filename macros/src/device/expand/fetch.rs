//! Gets the rules of a macro that a function or an impl calls.
//!
//! An attribute can't see a definition, or tell which one a name means. So in place of a twin it writes a call of that
//! macro, which rustc resolves. The macro's first rule hands all of its rules to [`resume`], which goes on with the work.

use super::body::{self, BRAND, MODE, RESULT};
use super::{traits, twin::Twin};
use crate::device::{context::Context, parse::macros::is_of_std, survey::Declared};
use crate::root::{self, KERNEL};
use crate::rules::{Definition, Expander, Macros, tokens_of};
use proc_macro2::{Group, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{ext::IdentExt, spanned::Spanned, visit::Visit, *};

/// rustc shows it where a macro isn't marked: "no rules expected `mark_this_macro_as_device`". It is written twice,
/// since a rule may take the first.
fn request(span: Span) -> Ident {
    Ident::new("mark_this_macro_as_device", span)
}

/// It stands for `$` in the rules that are handed over.
const DOLLAR: &str = "__dollar";

#[derive(Clone)]
pub struct Fetched {
    path: Path,
    rules: TokenStream,
}

/// The rule that hands over `rules`, after their edition.
pub fn rule(rules: TokenStream) -> TokenStream {
    let request = request(Span::call_site());
    let rules = escaped(rules);
    let edition = proc_macro2::Literal::u16_unsuffixed(crate::invocation::CRATE.edition);
    quote!((#request #request [$($resume:tt)*] $work:tt) => { $($resume)*! { { #edition #rules } $work } };)
}

/// What a marked macro leaves in its scope: a macro that writes its input.
pub fn marker_of(name: &Ident) -> Ident {
    format_ident!("__marks_{}", name.unraw())
}

fn escaped(tokens: TokenStream) -> TokenStream {
    map_leaves(tokens, &|token, next| match (token, next) {
        (_, Some(TokenTree::Ident(word))) if word == "crate" => token.clone(),
        (TokenTree::Punct(punct), _) if punct.as_char() == '$' => Ident::new(DOLLAR, punct.span()).into(),
        _ => token.clone(),
    })
}

fn unescaped(tokens: TokenStream) -> TokenStream {
    map_leaves(tokens, &|token, _| match token {
        TokenTree::Ident(word) if word == DOLLAR => Punct::new('$', Spacing::Alone).into(),
        _ => token.clone(),
    })
}

fn map_leaves(tokens: TokenStream, map: &dyn Fn(&TokenTree, Option<&TokenTree>) -> TokenTree) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let each = |(index, token): (usize, &TokenTree)| {
        let TokenTree::Group(group) = token else { return map(token, tokens.get(index + 1)) };
        let mut mapped = Group::new(group.delimiter(), map_leaves(group.stream(), map));
        mapped.set_span(group.span());
        mapped.into()
    };
    tokens.iter().enumerate().map(each).collect()
}

impl Context {
    /// `item`, with each call expanded whose macro was fetched or is defined in it.
    pub fn expanded(&self, item: TokenStream) -> Result<Item> {
        let mut macros = Macros::default();
        for Fetched { path, rules } in &self.fetched {
            let tokens = tokens_of(unescaped(rules.clone()));
            let definition = (tokens.split_first())
                .and_then(|(edition, rules)| Definition::parse(rules, edition.text().parse().ok()?, "crate", None));
            let name = path.to_token_stream().to_string().replace(' ', "");
            macros.visible.extend(definition.map(|definition| (name, definition.into())));
        }
        let tokens = macros.expand(&tokens_of(item));
        let item = macros.parse(&tokens)?.items.remove(0);
        macros.failure.map_or(Ok(item), Err)
    }

    /// Whether it could help to ask for the macro at `path`.
    pub fn may_fetch(&self, path: &Path) -> bool {
        let text = path.to_token_stream().to_string();
        !self.is_library
            && self.copy.is_none()
            && self.fetched.iter().all(|known| known.path.to_token_stream().to_string() != text)
    }

    /// The call that asks the macro at `path` for its rules, and then goes on with `work`.
    fn fetch(&self, path: &Path, work: TokenStream) -> TokenStream {
        let private = root::private();
        let Self { is_entry, declared, own_primitive, implemented, .. } = self;
        let fetched = self.fetched.iter().map(|Fetched { path, rules }| quote!(#path { #rules }));
        let work = quote!({ #path #is_entry #declared [#own_primitive] [#implemented] [#(#fetched)*] #work });
        let request = request(path.span());
        quote_spanned!(path.span()=> #path! { #request #request [#private::resume] #work })
    }
}

/// The description of a function that calls the macro at `path`.
pub fn for_function(context: &Context, path: &Path, signature: &Signature, block: &Block) -> TokenStream {
    // If the macro takes any input and isn't marked, rustc misses this variable.
    let result = request(path.span());
    let variables = variables(signature);
    let call = context.fetch(path, quote!(#result #variables #signature #block));
    quote!({ #call; #result })
}

/// Those that a description uses. Each run of a macro has its own, so they are passed on.
fn variables(signature: &Signature) -> TokenStream {
    let slots = (0..signature.inputs.len()).map(body::parameter_slot);
    quote!((#MODE, #RESULT, #BRAND #(, #slots)*))
}

/// What stands for `block`, if a macro writes some of its items and is yet to be fetched. Otherwise `block` with those.
pub fn for_impl(context: &Context, block: &ItemImpl) -> Result<std::result::Result<ItemImpl, TokenStream>> {
    for item in &block.items {
        if let ImplItem::Macro(call) = item {
            crate::rules::without_conditions(&call.attrs)?;
        }
    }
    // Only the calls are expanded, since the other methods fetch their own macros.
    let (calls, written) = block.items.iter().cloned().partition(|item| matches!(item, ImplItem::Macro(_)));
    let Item::Impl(mut whole) = context.expanded(ItemImpl { items: calls, ..block.clone() }.into_token_stream())?
    else {
        unreachable!("an impl stays one")
    };
    let mut finder = Unexpanded { context, path: None };
    whole.items.iter().for_each(|item| finder.visit_impl_item(item));
    match finder.path {
        Some(path) if context.may_fetch(path) => Ok(Err(context.fetch(path, quote!(#block)))),
        Some(path) => Err(Error::new_spanned(path, "`#[device]` can't see what this macro adds to the impl")),
        None => {
            whole.items.extend::<Vec<_>>(written);
            Ok(Ok(whole))
        }
    }
}

/// `call`, if the macro of `written` is marked and in scope by its place in the text. An inherent impl needs no twins
/// for the methods of any other.
pub fn if_marked(written: &Macro, call: TokenStream) -> TokenStream {
    let marker = marker_of(&written.path.segments.last().expect("a path has a segment").ident);
    // The marker is a macro, so it is found past the function that keeps the import from failing.
    quote!(const _: () = {
        use #KERNEL::{never as #marker, nothing as __if_marked};
        { use #marker as __if_marked; __if_marked! { #call } }
    };)
}

struct Unexpanded<'a> {
    context: &'a Context,
    path: Option<&'a Path>,
}

impl<'a> Visit<'a> for Unexpanded<'a> {
    fn visit_macro(&mut self, call: &'a Macro) {
        self.path = self.path.or((!is_of_std(self.context, call)).then_some(&call.path));
    }

    fn visit_type(&mut self, _: &'a Type) {}
}

pub fn resume(input: TokenStream) -> TokenStream {
    let parser = |input: ParseStream| {
        let rules = input.parse::<Group>()?.stream();
        let work;
        braced!(work in input);
        let path = work.call(Path::parse_mod_style)?;
        let mut context = work.call(context)?;
        context.fetched.push(Fetched { path, rules });
        let expansion = if work.peek(Ident) {
            let result: Ident = work.parse()?;
            let passed: Group = work.parse()?;
            let ItemFn { sig, block, .. } = &work.parse()?;
            let variables = variables(sig);
            let description = Twin::new(&context, sig, sig.ident.clone()).description(block).unwrap_or_else(|it| it);
            quote!(let #variables = #passed; let #result = { #description };)
        } else {
            traits::resume_impl(&context, work.parse()?)
        };
        Ok(context.finish(expansion))
    };
    parser.parse2(input).unwrap_or_else(Error::into_compile_error)
}

fn context(input: ParseStream) -> Result<Context> {
    let optional = || input.parse::<Group>().map(|name| parse2(name.stream()).ok());
    let mut context = Context {
        is_entry: input.parse::<LitBool>()?.value,
        declared: input.parse::<Declared>()?.into(),
        own_primitive: optional()?,
        implemented: optional()?,
        ..Context::default()
    };
    let fetched;
    bracketed!(fetched in input);
    while !fetched.is_empty() {
        let path = fetched.call(Path::parse_mod_style)?;
        context.fetched.push(Fetched { path, rules: fetched.parse::<Group>()?.stream() });
    }
    Ok(context)
}
