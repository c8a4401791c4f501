//! An extension by its quoted name, or a capability by its number. Neither has to be in SPIR-V's grammar.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Error, Lit, LitInt, LitStr, Result};

#[derive(Clone)]
pub enum Unlisted {
    Extension(LitStr),
    Capability(LitInt),
}

impl Parse for Unlisted {
    fn parse(input: ParseStream) -> Result<Self> {
        // The text of a capability set has no escapes.
        let is_name = |name: String| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        match input.parse()? {
            Lit::Str(name) if is_name(name.value()) => Ok(Self::Extension(name)),
            Lit::Int(number) if number.base10_parse::<i32>().is_ok_and(|word| word >= 0) => {
                Ok(Self::Capability(number))
            }
            other => Err(Error::new(
                other.span(),
                "expected the name of an extension, such as \"SPV_ACME_x\", or the number of a capability",
            )),
        }
    }
}

impl Unlisted {
    pub fn name(&self) -> String {
        match self {
            Self::Extension(name) => name.value(),
            Self::Capability(number) => number.base10_digits().to_owned(),
        }
    }
}

/// A constant `Extension` or `Capability`.
impl ToTokens for Unlisted {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let private = crate::root::private();
        let name = self.name();
        let value = match self {
            Self::Extension(_) => quote!(const { &#private::DeclaredAtom::extension(#name) }.as_extension()),
            Self::Capability(word) => quote!(const { &#private::DeclaredAtom::numbered(#name, #word) }.as_capability()),
        };
        tokens.extend(quote!(const { (#value) }));
    }
}
