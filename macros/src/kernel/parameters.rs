//! What each parameter adds to a kernel's description and to its `launch`.

use super::check::{Parameter, Role};
use crate::root;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{WherePredicate, ext::IdentExt, parse_quote, spanned::Spanned};

impl Parameter {
    /// A constant `KernelParameter`. A type that doesn't fit is an error here.
    pub fn description(&self) -> TokenStream {
        let (private, ty, label) = (root::private(), &self.ty, self.name.unraw().to_string());
        let (function, more) = match &self.role {
            Role::Plain => (quote!(parameter), quote!(#private::kernel::Share::Whole)),
            Role::Each { is_copied: true } => (quote!(parameter), quote!(#private::kernel::Share::Copy)),
            Role::Each { is_copied: false } => (quote!(parameter), quote!(#private::kernel::Share::Element)),
            Role::Chunks(len) => (quote!(parameter), quote_spanned!(len.span()=> #private::kernel::chunks(#len))),
            Role::Workgroup { is_zeroed } => (quote!(workgroup_memory), quote!(#is_zeroed)),
            Role::Constant => (quote!(spec_constant), quote!()),
        };
        // The whole call has the type's span, so that a refusal by the constant points at the parameter.
        let callee = quote!(#private::kernel::#function).into_iter().map(|mut token| {
            token.set_span(token.span().located_at(ty.span()));
            token
        });
        quote_spanned!(ty.span()=> #(#callee)*::<#ty>(#label, #more))
    }

    /// What the description asks of the type.
    pub fn bound(&self) -> WherePredicate {
        let (private, ty) = (root::private(), &self.ty);
        match self.role {
            Role::Workgroup { .. } => parse_quote!(for<'__lazy> #ty: #private::kernel::DeviceType),
            Role::Constant => {
                parse_quote!(for<'__lazy> #ty: #private::kernel::Primitive + #private::kernel::DeviceType)
            }
            _ => parse_quote!(for<'__lazy> #ty: #private::kernel::Parameter),
        }
    }

    /// Its parameter of `launch`, if it has one.
    pub fn declaration(&self) -> Option<TokenStream> {
        let (private, Self { name, ty, role }) = (root::private(), self);
        match role {
            Role::Workgroup { .. } => None,
            Role::Constant => Some(quote!(#name: #ty)),
            _ => Some(quote!(#name: <#ty as #private::kernel::Parameter>::Argument<'_>)),
        }
    }

    /// Its `Argument`, if it has one.
    pub fn argument(&self) -> Option<TokenStream> {
        let (private, Self { name, ty, role }) = (root::private(), self);
        let is_passed = !matches!(role, Role::Workgroup { .. } | Role::Constant);
        is_passed.then(|| quote!(<#ty as #private::kernel::Parameter>::erase(#name)))
    }

    /// Whether its buffer's length is the size of the launch.
    pub fn is_shared_out(&self) -> bool {
        matches!(self.role, Role::Each { .. } | Role::Chunks(_))
    }
}
