//! Emits the Rust type of an enum, its table of cases, and its conversions to and from operands.

use super::parse::{Case, IrEnum, Shape};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Path, Token};

/// What differs between the shapes of enum.
struct Representation {
    item: TokenStream,
    word: TokenStream,
    from_word: TokenStream,
    write_parameters: TokenStream,
    read: TokenStream,
}

pub fn ir_enum(mut parsed: IrEnum) -> TokenStream {
    let private = &crate::root::private();
    let Representation { item, word, from_word, write_parameters, read } = match parsed.shape {
        Shape::Value => as_enum(&parsed, private),
        Shape::Open | Shape::Bits => as_struct(&parsed, private),
    };
    let aliases: TokenStream = parsed.cases.iter().map(aliases).collect();
    parsed.cases.sort_by_key(|case| case.word);
    let cases = parsed.cases.iter().map(|Case { name, word, parameters, aliases, availability, .. }| {
        let aliases = aliases.iter().map(Ident::to_string);
        let availability = availability.expand(private);
        quote! {
            #private::Case {
                name: #name,
                aliases: &[#(#aliases),*],
                word: #word,
                parameters: &[#(<#parameters as #private::Attribute>::KIND),*],
                availability: #availability,
            }
        }
    });
    let ident = &parsed.item.ident;
    let is_bits = parsed.shape == Shape::Bits;
    let name = ident.to_string();
    let known_case = quote!(Self::DESCRIPTOR.known_case(self.word()));
    let case = match parsed.extended_by {
        Some(_) => {
            quote!(if let ::core::option::Option::Some(own) = self.declaration { &own.case } else { #known_case })
        }
        None => known_case,
    };
    let availability = if is_bits {
        quote! {
            /// What each of the bits needs. The set needs all of these.
            pub const fn availability(&self) -> #private::BitAvailability {
                #private::BitAvailability::new(Self::DESCRIPTOR, self.word())
            }
        }
    } else {
        quote! {
            /// The targets that have this case.
            pub const fn availability(&self) -> #private::Availability {
                (#case).availability
            }
            /// The name of the case in text.
            pub const fn name(&self) -> &'static str {
                (#case).name
            }
        }
    };
    // The binder lets the bound be false, as it is unless the enum is `#[device]` too.
    let argument = (!crate::root::is_own_dialect()).then(|| {
        quote! {
            #[diagnostic::do_not_recommend]
            impl #private::kernel::OpArgument for #ident where for<'__lazy> Self: #private::kernel::Shaped {
                type Declared = Self;
                const PARAMETER: #private::kernel::OpParameter = #private::kernel::OpParameter::Enum(<Self as #private::kernel::Shaped>::SHAPE);
            }
        }
    });
    quote! {
        #item
        #argument

        #[allow(dead_code, non_upper_case_globals, unreachable_patterns)]
        impl #ident {
            /// All that the declaration says.
            pub const DESCRIPTOR: &'static #private::EnumDescriptor = {
                static DESCRIPTOR: #private::EnumDescriptor =
                    #private::EnumDescriptor { name: #name, is_bits: #is_bits, cases: &[#(#cases),*] };
                &DESCRIPTOR
            };
            #aliases
            /// The word that encodes this, without its parameters.
            pub const fn word(&self) -> u32 {
                #word
            }
            /// What `word` encodes, if it is known and takes no parameters.
            pub const fn from_word(word: u32) -> ::core::option::Option<Self> {
                #from_word
            }
            #availability
        }

        impl #private::EnumHandle for #ident {
            const DESCRIPTOR: &'static #private::EnumDescriptor = Self::DESCRIPTOR;
            fn word(&self) -> u32 {
                Self::word(self)
            }
            fn from_word(word: u32) -> ::core::option::Option<Self> {
                Self::from_word(word)
            }
        }

        #[allow(unreachable_patterns)]
        impl #private::Attribute for #ident {
            const KIND: #private::Kind = #private::Kind::Enum(Self::DESCRIPTOR);
            fn write(&self, out: &mut #private::Writer<'_>) {
                out.push(#private::Operand::Word(Self::word(self)));
                #write_parameters
            }
            fn read(from: &mut #private::Cursor<'_>) -> Self {
                #read
            }
        }

        #private::attribute_is_argument!(#ident);
    }
}

/// The case's own attributes, then a line of rustdoc.
fn documented(case: &Case) -> TokenStream {
    let attrs = &case.attrs;
    let line = format!("\n Word {}. {}", case.word, case.availability.describe());
    quote!(#(#attrs)* #[doc = #line])
}

fn aliases(case: &Case) -> TokenStream {
    let ident = &case.ident;
    let doc = format!("Another name of `{}`.", case.ident);
    let aliases = case.aliases.iter().filter(|_| case.parameters.is_empty());
    quote!(#(#[doc = #doc] pub const #aliases: Self = Self::#ident;)*)
}

fn bindings(case: &Case) -> Vec<Ident> {
    (0..case.parameters.len()).map(|index| format_ident!("parameter_{index}")).collect()
}

fn as_enum(parsed: &IrEnum, private: &TokenStream) -> Representation {
    let syn::ItemEnum { attrs, vis, ident, .. } = &parsed.item;
    let (plain, rich): (Vec<_>, Vec<_>) = parsed.cases.iter().partition(|case| case.parameters.is_empty());
    let variants = parsed.cases.iter().map(|case| {
        let docs = documented(case);
        let ident = &case.ident;
        let parameters = &case.parameters;
        let word = Literal::u32_unsuffixed(case.word);
        match (rich.is_empty(), parameters.is_empty()) {
            (true, _) => quote!(#docs #ident = #word),
            (false, true) => quote!(#docs #ident),
            (false, false) => quote!(#docs #ident(#(#parameters),*)),
        }
    });
    let words = parsed.cases.iter().map(|Case { ident, word, .. }| quote!(Self::#ident { .. } => #word));
    let from_words =
        plain.iter().map(|Case { ident, word, .. }| quote!(#word => ::core::option::Option::Some(Self::#ident)));
    let writes = rich.iter().map(|case| {
        let ident = &case.ident;
        let types = &case.parameters;
        let bindings = bindings(case);
        quote!(Self::#ident(#(#bindings),*) => { #(<#types as #private::Attribute>::write(#bindings, out);)* })
    });
    let reads = rich.iter().map(|Case { ident, word, parameters, .. }| {
        quote!(#word => Self::#ident(#(<#parameters as #private::Attribute>::read(from)),*))
    });
    Representation {
        item: quote!(#(#attrs)* #vis enum #ident { #(#variants),* }),
        word: quote!(match self { #(#words),* }),
        from_word: quote!(match word { #(#from_words,)* _ => ::core::option::Option::None }),
        write_parameters: quote!(match self { #(#writes)* _ => {} }),
        read: quote!(match from.word() { #(#reads,)* word => #private::plain_case(word) }),
    }
}

fn as_struct(parsed: &IrEnum, private: &TokenStream) -> Representation {
    let syn::ItemEnum { attrs, vis, ident, .. } = &parsed.item;
    let attrs = attrs.iter().map(without_derived_debug);
    let is_rich = parsed.cases.iter().any(|case| !case.parameters.is_empty());
    let if_rich = |tokens| if is_rich { tokens } else { TokenStream::new() };
    let (field, none) = match &parsed.extended_by {
        Some(ty) => (quote!(declaration: Option<&'static #ty>), quote!(declaration: None)),
        None => (
            if_rich(quote!(parameters: #private::BitParameters)),
            if_rich(quote!(parameters: #private::BitParameters::NONE)),
        ),
    };
    let further_cases = parsed.extended_by.as_ref().map(|ty| {
        quote! {
            pub(crate) const fn declared(declaration: &'static #ty) -> Self {
                Self { word: declaration.case.word, declaration: Some(declaration) }
            }
            pub(crate) const fn declaration(self) -> Option<&'static #ty> {
                self.declaration
            }
        }
    });
    let names =
        if parsed.shape == Shape::Bits { quote!(&Self::DESCRIPTOR.names(self.word)) } else { quote!(self.name()) };
    let cases = parsed.cases.iter().map(|case| {
        let docs = documented(case);
        let bindings = bindings(case);
        let Case { ident, word, parameters, .. } = case;
        if parameters.is_empty() {
            return quote!(#docs pub const #ident: Self = Self { word: #word, #none };);
        }
        quote! {
            #docs
            pub fn #ident(#(#bindings: #parameters),*) -> Self {
                Self { word: #word, parameters: #private::BitParameters::of(#word, [#(#private::Operand::from(#bindings)),*]) }
            }
        }
    });
    let merged = if_rich(quote!(parameters: self.parameters.with(other.parameters)));
    let set_operations = (parsed.shape == Shape::Bits).then(|| {
        quote! {
            impl ::core::ops::BitOr for #ident {
                type Output = Self;
                fn bitor(self, other: Self) -> Self {
                    Self { word: self.word | other.word, #merged }
                }
            }
            impl #ident {
                /// Whether every bit of `other` is set.
                #[allow(dead_code)]
                pub fn contains(&self, other: Self) -> bool {
                    self.word & other.word == other.word
                }
            }
        }
    });
    let parameters = if_rich(quote! {
        /// The parameters of the bits that are set, lowest bit first.
        pub fn parameters(&self) -> impl ::core::iter::Iterator<Item = #private::Operand> {
            self.parameters.iter()
        }
    });
    let read_parameters = if is_rich {
        quote!(parameters: #private::BitParameters::read(Self::DESCRIPTOR, word, from))
    } else {
        none.clone()
    };
    Representation {
        item: quote! {
            #(#attrs)*
            #vis struct #ident { word: u32, #field }
            #[allow(dead_code, non_upper_case_globals, non_snake_case)]
            impl #ident { #(#cases)* #parameters #further_cases }
            impl ::core::fmt::Debug for #ident {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.write_str(#names)
                }
            }
            #set_operations
        },
        word: quote!(self.word),
        from_word: quote! {
            if Self::DESCRIPTOR.is_plain(word) { ::core::option::Option::Some(Self { word, #none }) } else { ::core::option::Option::None }
        },
        write_parameters: if_rich(quote!(self.parameters().for_each(|operand| out.push(operand));)),
        read: quote!(let word = from.word(); Self { word, #read_parameters }),
    }
}

/// A derived `Debug` would show a number. Ours shows the names.
fn without_derived_debug(attribute: &Attribute) -> TokenStream {
    match attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated) {
        Ok(derives) if attribute.path().is_ident("derive") => {
            let kept = derives.iter().filter(|path| path.segments.last().is_none_or(|last| last.ident != "Debug"));
            quote!(#[derive(#(#kept),*)])
        }
        _ => attribute.to_token_stream(),
    }
}
