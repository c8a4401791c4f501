//! `availability(min_version = .., max_version = .., extensions(..), capabilities(..))`.

use super::{keys, option};
use crate::capability::Unlisted;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Error, LitStr, Path, Result, Token};

/// Alternatives with `+` in them multiply out to no more clauses than this.
const MOST_CLAUSES: usize = 64;

#[derive(Clone, Default)]
pub struct Availability {
    min_version: Option<Ident>,
    max_version: Option<Ident>,
    extensions: Choice,
    capabilities: Choice,
    /// What the op's extended set needs.
    import: Option<Box<Availability>>,
}

/// `A + B, C`: any one of the lists, and all of that.
#[derive(Clone, Default)]
struct Choice(Vec<Vec<Term>>);

#[derive(Clone)]
enum Term {
    /// A bare name is SPIR-V's, and a longer path leads to an atom of the user's.
    Path(Path),
    Unlisted(Unlisted),
}

impl Parse for Term {
    fn parse(input: ParseStream) -> Result<Self> {
        if input.peek(syn::Lit) { input.parse().map(Self::Unlisted) } else { input.parse().map(Self::Path) }
    }
}

impl Parse for Availability {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut this = Self::default();
        keys::each(input, &["min_version", "max_version", "extensions", "capabilities"], |name, key| {
            match name {
                "min_version" => this.min_version = keys::value(input, key)?,
                "max_version" => this.max_version = keys::value(input, key)?,
                "extensions" => this.extensions = Choice::read(input, key, Term::check_extension)?,
                _ => this.capabilities = Choice::read(input, key, Term::check_capability)?,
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

impl Term {
    fn check_extension(&self) -> Result<()> {
        let is_bare = |path: &Path| path.get_ident().is_some_and(|name| name.to_string().starts_with("SPV_"));
        let message = "the name of an extension starts with `SPV_`, or else is quoted";
        match self {
            Self::Path(path) if !is_bare(path) => Err(Error::new_spanned(path, message)),
            Self::Unlisted(Unlisted::Capability(number)) => Err(Error::new(number.span(), message)),
            _ => Ok(()),
        }
    }

    fn check_capability(&self) -> Result<()> {
        let Self::Unlisted(Unlisted::Extension(name)) = self else { return Ok(()) };
        Err(Error::new(name.span(), "write a capability by its name with no quotes, or by its number"))
    }

    fn extension(&self, private: &TokenStream) -> TokenStream {
        match self {
            Self::Path(name) if crate::root::is_own_dialect() => quote!(#private::Extension::#name),
            Self::Path(name) => {
                let text = self.text();
                let span = name.segments[0].ident.span();
                quote_spanned!(span=> const { const { &#private::DeclaredAtom::extension(#text) }.as_bare_extension() })
            }
            Self::Unlisted(unlisted) => unlisted.to_token_stream(),
        }
    }

    fn capability(&self, private: &TokenStream) -> TokenStream {
        match self {
            Self::Path(name) if name.get_ident().is_some() => quote!(#private::Capability::#name),
            Self::Path(path) => path.to_token_stream(),
            Self::Unlisted(unlisted) => unlisted.to_token_stream(),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Path(path) => path.segments.last().map_or_else(String::new, |last| last.ident.to_string()),
            Self::Unlisted(unlisted) => unlisted.name(),
        }
    }
}

impl Choice {
    fn read(input: ParseStream, key: &Ident, check: fn(&Term) -> Result<()>) -> Result<Self> {
        let all =
            |input: ParseStream| Punctuated::<Term, Token![+]>::parse_separated_nonempty(input).map(Vec::from_iter);
        let ways = keys::group(input, key, |list| Punctuated::<_, Token![,]>::parse_terminated_with(list, all))?;
        ways.iter().flatten().try_for_each(check)?;
        if ways.iter().map(Vec::len).fold(1, usize::saturating_mul) > MOST_CLAUSES {
            let message = format!("these multiply out to more than {MOST_CLAUSES} clauses; use a `needs` function");
            return Err(Error::new(key.span(), message));
        }
        Ok(Self(ways.into_iter().collect()))
    }

    /// The same as all of the lists, and any one of each. There is at least one, which may be empty.
    fn clauses(&self) -> Vec<Vec<&Term>> {
        self.0.iter().fold(vec![Vec::new()], |clauses, way| {
            clauses.iter().flat_map(|clause| way.iter().map(move |term| [&clause[..], &[term]].concat())).collect()
        })
    }

    fn describe(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|way| format!("`{}`", way.iter().map(Term::text).collect::<Vec<_>>().join(" + ")))
    }
}

impl Availability {
    /// Adds the extension that a module must declare to import `set`.
    pub fn import(&mut self, set: &LitStr) {
        let import = match set.value() {
            name if name.starts_with("SPV_") => syn::parse_quote!(extensions(#set)),
            name if name.starts_with("NonSemantic.") => {
                syn::parse_quote!(min_version = V1_6, extensions(SPV_KHR_non_semantic_info))
            }
            _ => return,
        };
        self.import = Some(Box::new(import));
    }

    fn is_unconditional(&self) -> bool {
        self.min_version.is_none()
            && self.max_version.is_none()
            && self.extensions.0.is_empty()
            && self.capabilities.0.is_empty()
    }

    pub fn expand(&self, private: &TokenStream) -> TokenStream {
        let clauses = [Some(self), self.import.as_deref()].into_iter().flatten().flat_map(|it| it.clauses(private));
        let all = clauses.rev().reduce(|rest, clause| quote!(#clause.and(const { &#rest })));
        all.unwrap_or_else(|| quote!(#private::Availability::ALWAYS))
    }

    fn clauses(&self, private: &TokenStream) -> Vec<TokenStream> {
        if self.is_unconditional() {
            return Vec::new();
        }
        let min = option(match &self.min_version {
            Some(version) if version == "None" => None,
            Some(version) => Some(quote!(#private::Version::#version)),
            None => self.extensions.0.is_empty().then(|| quote!(#private::Version::V1_0)),
        });
        let max = option(self.max_version.as_ref().map(|version| quote!(#private::Version::#version)));
        let extensions = self.extensions.clauses();
        let capabilities = self.capabilities.clauses();
        // The shorter list starts again, since a clause that comes twice does no harm.
        let pairs = extensions.iter().cycle().zip(capabilities.iter().cycle());
        let clause = |(extensions, capabilities): (&Vec<&Term>, &Vec<&Term>)| {
            let extensions = extensions.iter().map(|term| term.extension(private));
            let capabilities = capabilities.iter().map(|term| term.capability(private));
            quote!(#private::Availability::new(#min, #max, &[#(#extensions),*], &[#(#capabilities),*]))
        };
        pairs.take(extensions.len().max(capabilities.len())).map(clause).collect()
    }

    /// A sentence for rustdoc, or nothing if there is no condition.
    pub fn describe(&self) -> String {
        let since = self.min_version.iter().filter(|version| *version != "None").map(|version| format!("`{version}`"));
        let clauses = [
            since.chain(self.extensions.describe()).collect::<Vec<_>>().join(" or "),
            self.max_version.as_ref().map_or_else(String::new, |version| format!("at most `{version}`")),
            self.capabilities.describe().collect::<Vec<_>>().join(" or "),
        ];
        let clauses: Vec<_> = clauses.into_iter().filter(|clause| !clause.is_empty()).collect();
        if clauses.is_empty() { String::new() } else { format!("Needs {}.", clauses.join(", and ")) }
    }
}
