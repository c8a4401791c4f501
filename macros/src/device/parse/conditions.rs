//! `#[cfg]` and `#[cfg_attr]` inside an item. A macro can't evaluate one, so it writes the item both ways and lets rustc pick.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{punctuated::Punctuated, visit_mut::VisitMut, *};

/// If `item` has a `#[cfg]` on anything but a module's or an impl's item, or a `#[cfg_attr]` that matters: a copy
/// for each answer, with `attribute` on it again.
pub fn split(item: &Item, attribute: TokenStream) -> Option<TokenStream> {
    let mut copies = TokenStream::new();
    for holds in [true, false] {
        let mut resolver = Resolver { predicate: None, holds };
        let mut copy = item.clone();
        resolver.visit_item_mut(&mut copy);
        Conditional(&mut resolver).visit_item_mut(&mut copy);
        let predicate = resolver.predicate?;
        let predicate = if holds { predicate } else { quote!(not(#predicate)) };
        copies.extend(quote!(#[cfg(#predicate)] #[#attribute] #copy));
    }
    Some(copies)
}

/// Takes out of `item` what stands under a `#[cfg]` of this `predicate`, but for the items of an impl or a trait.
pub fn remove(item: &mut Item, predicate: TokenStream) {
    Resolver { predicate: Some(predicate), holds: false }.visit_item_mut(item);
}

/// Settles the first predicate that it meets, wherever that occurs.
struct Resolver {
    predicate: Option<TokenStream>,
    holds: bool,
}

impl Resolver {
    fn settles(&mut self, predicate: &TokenStream) -> bool {
        self.predicate.get_or_insert_with(|| predicate.clone()).to_string() == predicate.to_string()
    }

    /// Takes the predicate off `attributes`, and says whether their owner stays.
    fn keeps(&mut self, attributes: &mut Vec<Attribute>) -> bool {
        let before = attributes.len();
        attributes.retain(|attribute| match &attribute.meta {
            Meta::List(list) if list.path.is_ident("cfg") => !self.settles(&list.tokens),
            _ => true,
        });
        self.holds || attributes.len() == before
    }

    fn retain<T, P: Default>(&mut self, list: &mut Punctuated<T, P>, attributes: fn(&mut T) -> &mut Vec<Attribute>) {
        let items = std::mem::take(list).into_iter();
        *list = items.filter_map(|mut item| self.keeps(attributes(&mut item)).then_some(item)).collect();
    }

    /// An expression's attributes are on its leftmost part, so they are found by reading it again.
    fn keeps_expr(&mut self, expr: &mut Expr) -> bool {
        let split =
            |input: parse::ParseStream| Ok((input.call(Attribute::parse_outer)?, input.parse::<TokenStream>()?));
        let Ok((mut attributes, rest)) = parse::Parser::parse2(split, expr.to_token_stream()) else { return true };
        let count = attributes.len();
        let keeps = self.keeps(&mut attributes);
        if attributes.len() != count {
            *expr = parse_quote!(#(#attributes)* #rest);
        }
        keeps
    }

    fn retain_exprs(&mut self, list: &mut Punctuated<Expr, Token![,]>) {
        *list = std::mem::take(list).into_iter().filter_map(|mut it| self.keeps_expr(&mut it).then_some(it)).collect();
    }
}

impl VisitMut for Resolver {
    fn visit_block_mut(&mut self, block: &mut Block) {
        block.stmts.retain_mut(|statement| match statement {
            Stmt::Local(Local { attrs, .. }) | Stmt::Macro(StmtMacro { attrs, .. }) => self.keeps(attrs),
            Stmt::Expr(expr, _) => self.keeps_expr(expr),
            // These can hide a variable.
            Stmt::Item(
                Item::Fn(ItemFn { attrs, .. })
                | Item::Const(ItemConst { attrs, .. })
                | Item::Static(ItemStatic { attrs, .. })
                | Item::Struct(ItemStruct { attrs, .. })
                | Item::Use(ItemUse { attrs, .. }),
            ) => self.keeps(attrs),
            Stmt::Item(_) => true,
        });
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Match(choice) => choice.arms.retain_mut(|arm| self.keeps(&mut arm.attrs)),
            Expr::Struct(literal) => {
                self.retain(&mut literal.fields, |field| &mut field.attrs);
                if !literal.fields.empty_or_trailing() {
                    literal.fields.push_punct(Default::default());
                }
            }
            Expr::Array(ExprArray { elems: list, .. })
            | Expr::Call(ExprCall { args: list, .. })
            | Expr::MethodCall(ExprMethodCall { args: list, .. }) => self.retain_exprs(list),
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_pat_struct_mut(&mut self, pattern: &mut PatStruct) {
        let had_comma = pattern.fields.trailing_punct();
        self.retain(&mut pattern.fields, |field| &mut field.attrs);
        if had_comma && !pattern.fields.is_empty() {
            pattern.fields.push_punct(Default::default());
        }
        visit_mut::visit_pat_struct_mut(self, pattern);
    }

    fn visit_signature_mut(&mut self, signature: &mut Signature) {
        self.retain(&mut signature.inputs, |input| match input {
            FnArg::Receiver(Receiver { attrs, .. }) | FnArg::Typed(PatType { attrs, .. }) => attrs,
        });
    }

    fn visit_fields_mut(&mut self, fields: &mut Fields) {
        if let Fields::Named(FieldsNamed { named: list, .. }) | Fields::Unnamed(FieldsUnnamed { unnamed: list, .. }) =
            fields
        {
            self.retain(list, |field| &mut field.attrs);
        }
    }

    fn visit_item_struct_mut(&mut self, data: &mut ItemStruct) {
        self.visit_fields_mut(&mut data.fields);
    }

    fn visit_item_enum_mut(&mut self, data: &mut ItemEnum) {
        self.retain(&mut data.variants, |variant| &mut variant.attrs);
        data.variants.iter_mut().for_each(|variant| self.visit_fields_mut(&mut variant.fields));
    }
}

/// Settles the same predicate in each `#[cfg_attr]`.
struct Conditional<'a>(&'a mut Resolver);

impl Conditional<'_> {
    /// What stands in place of `attribute`, if it has the predicate.
    fn settled(&mut self, attribute: &Attribute) -> Option<Vec<Attribute>> {
        const INERT: [&str; 9] = ["allow", "expect", "warn", "deny", "forbid", "doc", "inline", "must_use", "rustfmt"];
        let list = attribute.meta.require_list().ok().filter(|list| list.path.is_ident("cfg_attr"))?;
        let mut tokens = list.tokens.clone().into_iter();
        let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',');
        let predicate = tokens.by_ref().take_while(|token| !is_comma(token)).collect();
        let metas = parse::Parser::parse2(Punctuated::<Meta, Token![,]>::parse_terminated, tokens.collect()).ok()?;
        let is_inert = |meta: &Meta| INERT.iter().any(|name| meta.path().segments[0].ident == name);
        if metas.iter().all(is_inert) || !self.0.settles(&predicate) {
            return None;
        }
        let kept = metas.into_iter().filter(|_| self.0.holds);
        Some(kept.map(|meta| Attribute { meta, ..attribute.clone() }).collect())
    }
}

impl VisitMut for Conditional<'_> {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        let each = |attribute: Attribute| self.settled(&attribute).unwrap_or_else(|| vec![attribute]);
        *attributes = std::mem::take(attributes).into_iter().flat_map(each).collect();
    }
}
