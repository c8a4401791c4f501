//! Resolves the names in the arguments of `std`'s macros, which syn leaves as tokens.

use super::hygiene::Resolver;
use super::marks;
use crate::device::parse::macros::Format;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{parse::ParseStream, visit_mut::VisitMut, *};

impl Resolver<'_> {
    pub(super) fn arguments(&mut self, call: &Macro) -> TokenStream {
        let name = call.path.segments.last().expect("a path has a segment").ident.to_string();
        let resolved = match name.as_str() {
            "stringify" => None,
            "matches" => call.parse_body_with(|input: ParseStream| self.of_matches(input)).ok(),
            _ => call.parse_body_with(|input: ParseStream| self.list(input)).ok(),
        };
        resolved.unwrap_or_else(|| marks::unmarked(call.tokens.clone()))
    }

    fn of_matches(&mut self, input: ParseStream) -> Result<TokenStream> {
        let mut value = input.parse()?;
        input.parse::<Token![,]>()?;
        let mut pattern = Pat::parse_multi_with_leading_vert(input)?;
        let mut guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
        input.parse::<Option<Token![,]>>()?;
        self.visit_expr_mut(&mut value);
        self.scoped(|this| {
            this.declare(&mut pattern, false);
            guard.iter_mut().for_each(|guard| this.visit_expr_mut(guard));
        });
        let guard = guard.map(|guard| quote!(if #guard));
        Ok(quote!(#value, #pattern #guard))
    }

    fn list(&mut self, input: ParseStream) -> Result<TokenStream> {
        let mut tokens = TokenStream::new();
        let mut last = TokenStream::new();
        let mut separator = None;
        while !input.is_empty() {
            let mut argument: Expr = input.parse()?;
            tokens.extend(separator.clone());
            let is_first = separator.is_none();
            separator = (!input.is_empty()).then(|| input.parse::<TokenTree>()).transpose()?;
            match &mut argument {
                Expr::Assign(ExprAssign { left, right, .. }) if !is_first => {
                    **left = parse2(marks::unmarked(left.to_token_stream()))?;
                    self.visit_expr_mut(right);
                }
                other => {
                    last.extend(self.captures(other, input));
                    self.visit_expr_mut(other);
                }
            }
            argument.to_tokens(&mut tokens);
        }
        Ok(quote!(#tokens #last))
    }

    /// A named argument for each variable that `template` names and that has another name now.
    fn captures(&mut self, template: &Expr, rest: ParseStream) -> TokenStream {
        let Expr::Lit(ExprLit { lit: Lit::Str(template), .. }) = crate::device::inspect::ungrouped(template) else {
            return TokenStream::new();
        };
        let (_, own_marks) = marks::split(template.suffix());
        let bare = LitStr::new(&template.value(), template.span());
        let rest = marks::unmarked(rest.cursor().token_stream());
        let Ok(format) = parse2::<Format>(quote!(#bare, #rest)) else { return TokenStream::new() };
        let each = |name: Ident| {
            let variable = self.resolve(&marks::named(&marks::joined(&name.to_string(), &own_marks), &name));
            (variable != name).then(|| quote!(, #name = #variable))
        };
        format.captures().into_iter().filter_map(each).collect()
    }
}
