//! `availability(min_version = .., max_version = .., extensions(..), capabilities(..))`.

use super::{keys, option};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Path, Result};

#[derive(Default)]
pub struct Availability {
    min_version: Option<Ident>,
    max_version: Option<Ident>,
    extensions: Vec<Ident>,
    /// A bare name is SPIR-V's, and a longer path leads to an atom of the user's.
    capabilities: Vec<Path>,
}

impl Parse for Availability {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut this = Self::default();
        keys::each(input, &["min_version", "max_version", "extensions", "capabilities"], |name, key| {
            match name {
                "min_version" => this.min_version = keys::value(input, key)?,
                "max_version" => this.max_version = keys::value(input, key)?,
                "extensions" => this.extensions = keys::list(input, key)?,
                _ => this.capabilities = keys::list(input, key)?,
            }
            Ok(())
        })?;
        if let (Some(min), Some(max)) = (&this.min_version, &this.max_version)
            && min > max
        {
            return Err(Error::new(
                max.span(),
                format!("`max_version` is below `min_version`; raise it to `{min}` or more"),
            ));
        }
        Ok(this)
    }
}

impl Availability {
    fn is_unconditional(&self) -> bool {
        self.min_version.is_none()
            && self.max_version.is_none()
            && self.extensions.is_empty()
            && self.capabilities.is_empty()
    }

    pub fn expand(&self, private: &TokenStream) -> TokenStream {
        if self.is_unconditional() {
            return quote!(#private::Availability::ALWAYS);
        }
        let min = option(match &self.min_version {
            Some(version) if version == "None" => None,
            Some(version) => Some(quote!(#private::Version::#version)),
            None => self.extensions.is_empty().then(|| quote!(#private::Version::V1_0)),
        });
        let max = option(self.max_version.as_ref().map(|version| quote!(#private::Version::#version)));
        let extensions = &self.extensions;
        let capabilities = self.capabilities.iter().map(|path| match path.get_ident() {
            Some(name) => quote!(#private::Capability::#name),
            None => quote!(#path),
        });
        quote! {
            #private::Availability::new(
                #min, #max, &[#(#private::Extension::#extensions),*], &[#(#capabilities),*],
            )
        }
    }

    /// A sentence for rustdoc, or nothing if there is no condition.
    pub fn describe(&self) -> String {
        let quoted = |name: &Ident| format!("`{name}`");
        let from = self.min_version.iter().filter(|version| *version != "None").chain(&self.extensions);
        let clauses = [
            from.map(quoted).collect::<Vec<_>>().join(" or "),
            self.max_version.as_ref().map_or_else(String::new, |version| format!("at most `{version}`")),
            self.capabilities
                .iter()
                .filter_map(|path| path.segments.last())
                .map(|last| quoted(&last.ident))
                .collect::<Vec<_>>()
                .join(" or "),
        ];
        let clauses: Vec<_> = clauses.into_iter().filter(|clause| !clause.is_empty()).collect();
        if clauses.is_empty() { String::new() } else { format!("Needs {}.", clauses.join(", and ")) }
    }
}
