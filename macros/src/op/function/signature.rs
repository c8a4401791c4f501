//! Reads the function under an `#[op]`.

use crate::device::parse::groups;
use crate::root::KERNEL;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, ConstParam, Error, FnArg, ForeignItemFn, Item, ItemFn, Pat, Result, ReturnType, Type};

pub struct Function {
    /// As the host gets it.
    pub item: ItemFn,
    pub has_body: bool,
    pub parameters: Vec<Parameter>,
    pub results: Vec<Type>,
    /// Whether it returns its results as a tuple, which may be empty.
    pub gives_tuple: bool,
}

pub struct Parameter {
    pub pattern: Pat,
    /// With `Shared<T>` for `&T` and `Exclusive<T>` for `&mut T`, which have no lifetime.
    pub ty: Type,
    /// Its `#[attribute]`.
    pub mark: Option<Attribute>,
}

impl Function {
    /// Gives nothing for another kind of item.
    pub fn read(tokens: TokenStream) -> Result<Option<Self>> {
        match (groups::parse_item(tokens.clone()), syn::parse2::<ForeignItemFn>(tokens)) {
            (Ok(Item::Fn(item)), _) => Self::new(item, true).map(Some),
            (_, Ok(ForeignItemFn { attrs, vis, sig, .. })) => {
                let message = format!("only a launched kernel can do this; `{}` has no body for the host", sig.ident);
                let item = syn::parse_quote! {
                    #(#attrs)* #[allow(unused_variables, clippy::extra_unused_type_parameters)] #[track_caller]
                    #vis #sig { ::core::panic!(#message) }
                };
                Self::new(item, false).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub fn new(mut item: ItemFn, has_body: bool) -> Result<Self> {
        // The body is device code with or without it, and a second twin would clash.
        item.attrs.retain(|attribute| attribute.path().segments.last().is_none_or(|last| last.ident != "device"));
        let parameters = item.sig.inputs.iter_mut().map(parameter).collect::<Result<_>>()?;
        let (results, gives_tuple) = match &item.sig.output {
            ReturnType::Default => (Vec::new(), true),
            ReturnType::Type(_, ty) if let Type::Tuple(tuple) = &**ty => (tuple.elems.iter().cloned().collect(), true),
            ReturnType::Type(_, ty) => (vec![(**ty).clone()], false),
        };
        let this = Self { item, has_body, parameters, results, gives_tuple };
        if let Some(ty) = this.types().find(|ty| mentions(ty, &|word| word == "impl")) {
            return Err(Error::new_spanned(ty, "an op can't have an `impl Trait`; name a type parameter"));
        }
        Ok(this)
    }

    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.parameters.iter().map(|parameter| &parameter.ty).chain(&self.results)
    }

    pub fn generic_names(&self) -> impl Iterator<Item = &Ident> {
        crate::device::expand::twin::generic_arguments(&self.item.sig.generics)
    }

    pub fn is_generic(&self) -> bool {
        self.generic_names().next().is_some()
    }

    pub fn varies(&self, ty: &Type) -> bool {
        mentions(ty, &|word| self.generic_names().any(|name| name == word))
    }

    /// The const parameters that no type shows. Each is an attribute, after the other arguments.
    pub fn constants(&self) -> impl Iterator<Item = &ConstParam> {
        let is_shown = |constant: &ConstParam| self.types().any(|ty| mentions(ty, &|word| *word == constant.ident));
        self.item.sig.generics.const_params().filter(move |constant| !is_shown(constant))
    }
}

fn parameter(input: &mut FnArg) -> Result<Parameter> {
    let FnArg::Typed(typed) = input else {
        return Err(Error::new_spanned(input, "an op is a free function, not a method"));
    };
    let mark = typed.attrs.extract_if(.., |attribute| attribute.path().is_ident("attribute")).last();
    mark.iter().try_for_each(|mark| mark.meta.require_path_only().map(drop))?;
    let mut ty = (*typed.ty).clone();
    WithoutReferences.visit_type_mut(&mut ty);
    Ok(Parameter { pattern: (*typed.pat).clone(), ty, mark })
}

struct WithoutReferences;

impl VisitMut for WithoutReferences {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        if let Type::Reference(reference) = ty {
            let kind = if reference.mutability.is_some() { quote!(Exclusive) } else { quote!(Shared) };
            let referent = &reference.elem;
            *ty = syn::parse_quote_spanned!(reference.span()=> #KERNEL::#kind<#referent>);
        }
    }
}

fn mentions(tokens: &impl ToTokens, is_wanted: &dyn Fn(&Ident) -> bool) -> bool {
    tokens.to_token_stream().into_iter().any(|token| match token {
        TokenTree::Ident(word) => is_wanted(&word),
        TokenTree::Group(group) => mentions(&group.stream(), is_wanted),
        _ => false,
    })
}
