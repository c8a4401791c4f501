//! The keys of a new op that its function's signature stands for.

use super::signature::{Function, Parameter};
use crate::op::parse::{Keys, Named};
use crate::root::{self, KERNEL};
use proc_macro2::{Ident, Span};
use quote::{ToTokens, format_ident};
use syn::spanned::Spanned;
use syn::{ConstParam, Error, ItemFn, ItemStruct, Pat, Result, Type, parse_quote, parse_quote_spanned};

impl Function {
    /// Fills in those keys, and gives the struct of the handle.
    pub fn handle(&self, keys: &mut Keys) -> Result<ItemStruct> {
        let ItemFn { attrs, vis, sig, .. } = &self.item;
        if keys.arguments.is_some() || keys.results.is_some() || keys.regions.is_some() {
            let message = "the signature gives this op's arguments and results; \
                           remove `arguments`, `results` and `regions`, or declare the op on a struct";
            return Err(Error::new(sig.ident.span(), message));
        }
        let has_instances = self.has_instances(keys.opcode.is_some());
        if let Some(eval) = keys.eval.as_ref().filter(|_| has_instances) {
            let message = "`eval` can't tell the instances of a generic op apart; remove it, and rely on the body";
            return Err(Error::new_spanned(eval, message));
        }
        let mut arguments = self.parameters.iter().map(|it| self.argument(it)).collect::<Result<Vec<_>>>()?;
        let results: Vec<_> = self.results.iter().enumerate().map(|(index, ty)| self.result(index, ty)).collect();
        self.relate_generic_types(arguments.iter().chain(&results), keys);
        arguments.extend(self.constants().map(constant));
        arguments.extend(has_instances.then(|| named(Ident::new("body", sig.generics.span()), any_type())));
        keys.arguments = Some(arguments);
        keys.results = Some(results);
        let kept = attrs.iter().filter(|it| it.path().is_ident("doc") || it.path().is_ident("cfg"));
        let name = &sig.ident;
        Ok(parse_quote!(#(#kept)* #[allow(non_camel_case_types, dead_code)] #vis struct #name;))
    }

    /// Whether each op names its own instance of the body. The IR's types can't tell `u32` from `i32`.
    pub(super) fn has_instances(&self, has_opcode: bool) -> bool {
        self.is_generic() && self.has_body && !has_opcode
    }

    fn argument(&self, Parameter { pattern, ty, mark }: &Parameter) -> Result<Named> {
        let Pat::Ident(binding) = pattern else {
            return Err(Error::new_spanned(pattern, "each argument of an op has a name; write `name: Type`"));
        };
        let declared = match (mark, self.varies(ty)) {
            (Some(_), true) => return Err(Error::new_spanned(ty, "an attribute has one type, so it can't be generic")),
            (Some(_), false) => ty.clone(),
            (None, true) => any_type(),
            (None, false) => parse_quote_spanned!(ty.span()=> <#ty as #KERNEL::OpArgument>::Declared),
        };
        Ok(named(binding.ident.clone(), declared))
    }

    fn result(&self, index: usize, ty: &Type) -> Named {
        let name = if self.gives_tuple { format!("result_{index}") } else { "result".to_owned() };
        let name = Ident::new(&name, Span::call_site().located_at(ty.span()));
        named(name, if self.varies(ty) { any_type() } else { parse_quote_spanned!(ty.span()=> #KERNEL::Holding<#ty>) })
    }

    /// `parts` go with the function's types. Those of one generic type have one type in the IR, unless it is a pointer.
    fn relate_generic_types<'a>(&self, parts: impl Iterator<Item = &'a Named>, keys: &mut Keys) {
        let mut groups: Vec<(String, Vec<&Ident>)> = Vec::new();
        let is_related =
            |ty: &Type| self.varies(ty) && !matches!(ty, Type::Path(it) if it.path.leading_colon.is_some());
        for (ty, part) in self.types().zip(parts).filter(|(ty, _)| is_related(ty)) {
            let text = ty.to_token_stream().to_string();
            match groups.iter_mut().find(|(known, _)| *known == text) {
                Some((_, names)) => names.push(&part.name),
                None => groups.push((text, vec![&part.name])),
            }
        }
        let related = groups.into_iter().map(|(_, names)| names).filter(|names| names.len() > 1);
        keys.traits.extend(related.map(|names| parse_quote!(AllTypesMatch(#(#names),*))));
    }
}

fn named(name: Ident, ty: Type) -> Named {
    parse_quote!(#name: #ty)
}

fn any_type() -> Type {
    let private = root::private();
    parse_quote!(#private::constraints::AnyType)
}

fn constant(ConstParam { ident, ty, .. }: &ConstParam) -> Named {
    let is_size = matches!(ty, Type::Path(ty) if ty.path.is_ident("usize"));
    let name = format_ident!("r#{}", ident.to_string().to_lowercase(), span = ident.span());
    named(name, if is_size { parse_quote!(u32) } else { ty.clone() })
}
