//! `capabilities!`: an atom becomes a constant `Capability`, and an alias or a group a constant `CapabilitySet`.

use super::Set;
use crate::root;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Error, Ident, Result, Token, Visibility, braced, ext::IdentExt};

const KINDS: &str = "expected `atom Name;`, `atom Name: Implied;`, `alias Name = Set;` or `group Name { Atom, .. }`";

struct Atom {
    attributes: Vec<Attribute>,
    name: Ident,
    implies: Set,
}

impl Parse for Atom {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let name = input.parse()?;
        let implies = if input.parse::<Option<Token![:]>>()?.is_some() { input.parse()? } else { Set::All(Vec::new()) };
        Ok(Self { attributes, name, implies })
    }
}

pub fn capabilities(input: TokenStream) -> TokenStream {
    // What comes before a mistake is still declared, so that each use of it isn't a second error.
    let mut items = TokenStream::new();
    let all = |input: ParseStream| {
        while !input.is_empty() {
            items.extend(declaration(input)?);
        }
        Ok(())
    };
    let error = all.parse2(input).err().map(Error::into_compile_error);
    quote!(#items #error)
}

fn declaration(input: ParseStream) -> Result<TokenStream> {
    let attributes = input.call(Attribute::parse_outer)?;
    let visibility = input.parse::<Visibility>()?;
    let kind: Ident = input.parse().map_err(|error| Error::new(error.span(), KINDS))?;
    let item = match kind.to_string().as_str() {
        "atom" => atom(&visibility, Atom { attributes, ..input.parse()? }, None),
        "alias" => {
            let name = input.parse()?;
            let _ = input.parse::<Token![=]>()?;
            alias(&attributes, &visibility, &name, &input.parse()?)
        }
        "group" => return group(input, &attributes, &visibility),
        _ => return Err(Error::new(kind.span(), KINDS)),
    };
    input.parse::<Token![;]>().map(|_| item)
}

fn group(input: ParseStream, attributes: &[Attribute], visibility: &Visibility) -> Result<TokenStream> {
    let (name, members): (Ident, _);
    name = input.parse()?;
    braced!(members in input);
    let members = members.parse_terminated(Atom::parse, Token![,])?;
    if let Some(other) = members.iter().flat_map(|member| &member.attributes).find(|it| !it.path().is_ident("doc")) {
        return Err(Error::new_spanned(other, "a member of a group takes only docs; put this on the whole group"));
    }
    let any = Set::Any(members.iter().map(|member| Set::Name(member.name.clone().into())).collect());
    let atoms = members.into_iter().map(|mut member| {
        let is_documented = !member.attributes.is_empty();
        member.attributes.extend(attributes.iter().filter(|it| !is_documented || !it.path().is_ident("doc")).cloned());
        atom(visibility, member, Some(&name))
    });
    Ok(atoms.chain([alias(attributes, visibility, &name, &any)]).collect())
}

fn atom(visibility: &Visibility, Atom { attributes, name, implies }: Atom, group: Option<&Ident>) -> TokenStream {
    let private = root::private();
    let text = name.unraw().to_string();
    let implies = implies.formula();
    let group = crate::declaration::option(group.map(|group| group.unraw().to_string()).map(|group| quote!(#group)));
    let declare = quote_spanned!(name.span()=> __declare(&__DECLARED));
    quote! {
        #(#attributes)*
        #[allow(dead_code, non_upper_case_globals)]
        #visibility const #name: #private::Capability = {
            use #private::declared_atom as __declare;
            const __DECLARED: #private::DeclaredAtom =
                #private::DeclaredAtom::new(::core::module_path!(), #text, #group, #implies);
            #declare
        };
    }
}

fn alias(attributes: &[Attribute], visibility: &Visibility, name: &Ident, set: &Set) -> TokenStream {
    let private = root::private();
    let formula = set.formula();
    quote! {
        #(#attributes)*
        #[allow(dead_code, non_upper_case_globals)]
        #visibility const #name: #private::CapabilitySet = #private::CapabilitySet::written(#formula);
    }
}
