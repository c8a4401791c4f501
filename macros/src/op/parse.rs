//! The syntax of `#[op(..)]`.

use crate::declaration::availability::Availability;
use crate::declaration::keys;
use proc_macro2::{Ident, TokenStream};
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, Fields, Item, ItemStruct, LitInt, LitStr, Path, Result, Token, Type};

const KEYS: &[&str] = &[
    "name",
    "prefix",
    "family",
    "opcode",
    "extended_set",
    "traits",
    "implements",
    "arguments",
    "results",
    "regions",
    "availability",
    "assembly_format",
    "verify",
    "infer",
    "needs",
    "print",
    "parse",
    "encode",
    "decode",
    "eval",
];

#[derive(Default)]
pub struct Keys {
    pub name: Option<LitStr>,
    pub prefix: Option<LitStr>,
    pub family: Option<Path>,
    pub opcode: Option<LitInt>,
    pub extended_set: Option<LitStr>,
    pub traits: Vec<Trait>,
    pub implements: Vec<Path>,
    pub arguments: Option<Vec<Named>>,
    pub results: Option<Vec<Named>>,
    pub regions: Option<Vec<Region>>,
    pub availability: Option<Availability>,
    pub assembly_format: Option<LitStr>,
    pub verify: Option<Path>,
    pub infer: Option<Path>,
    pub needs: Option<Path>,
    pub print: Option<Path>,
    pub parse: Option<Path>,
    pub encode: Option<Path>,
    pub decode: Option<Path>,
    pub eval: Option<Expr>,
}

/// `name: Type`.
pub struct Named {
    pub name: Ident,
    pub ty: Type,
}

/// `name`, `name: SingleBlock` or `name: Variadic<SingleBlock>`.
pub struct Region {
    pub name: Ident,
    pub rule: Ident,
    pub is_variadic: bool,
}

/// `Pure`, `AllTypesMatch(a, b)` or `HasParent(For, If)`.
pub struct Trait {
    pub path: Path,
    pub parts: Vec<Ident>,
    pub ops: Vec<Path>,
}

impl Trait {
    /// A bare name is ours if we have it, since the expansion imports ours in an inner scope.
    pub fn is(&self, name: &str) -> bool {
        self.path.segments.last().is_some_and(|last| last.ident == name)
            && self.path.segments.iter().rev().nth(1).is_none_or(|module| module.ident == "traits")
    }
}

impl Keys {
    /// An op's own keys replace those of its family, except that traits and interfaces add up.
    pub fn over(self, mut family: Self) -> Self {
        family.traits.extend(self.traits);
        family.implements.extend(self.implements);
        if self.assembly_format.is_some() || self.print.is_some() || self.parse.is_some() {
            (family.assembly_format, family.print, family.parse) = (self.assembly_format, self.print, self.parse);
        }
        Self {
            name: self.name,
            prefix: self.prefix.or(family.prefix),
            opcode: self.opcode,
            extended_set: self.extended_set.or(family.extended_set),
            arguments: self.arguments.or(family.arguments),
            results: self.results.or(family.results),
            regions: self.regions.or(family.regions),
            availability: self.availability.or(family.availability),
            verify: self.verify.or(family.verify),
            infer: self.infer.or(family.infer),
            needs: self.needs.or(family.needs),
            encode: self.encode.or(family.encode),
            decode: self.decode.or(family.decode),
            eval: self.eval.or(family.eval),
            ..family
        }
    }
}

impl Parse for Keys {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut this = Self::default();
        keys::each(input, KEYS, |name, key| {
            match name {
                "name" => this.name = keys::value(input, key)?,
                "prefix" => this.prefix = keys::value(input, key)?,
                "family" => this.family = keys::value(input, key)?,
                "opcode" => this.opcode = keys::value(input, key)?,
                "extended_set" => this.extended_set = keys::value(input, key)?,
                "traits" => this.traits = keys::list(input, key)?,
                "implements" => this.implements = keys::list(input, key)?,
                "arguments" => this.arguments = Some(keys::list(input, key)?),
                "results" => this.results = Some(keys::list(input, key)?),
                "regions" => this.regions = Some(keys::list(input, key)?),
                "availability" => this.availability = Some(keys::group(input, key, Availability::parse)?),
                "assembly_format" => this.assembly_format = keys::value(input, key)?,
                "verify" => this.verify = keys::value(input, key)?,
                "infer" => this.infer = keys::value(input, key)?,
                "needs" => this.needs = keys::value(input, key)?,
                "print" => this.print = keys::value(input, key)?,
                "parse" => this.parse = keys::value(input, key)?,
                "encode" => this.encode = keys::value(input, key)?,
                "decode" => this.decode = keys::value(input, key)?,
                _ => this.eval = keys::value(input, key)?,
            }
            Ok(())
        })?;
        Ok(this)
    }
}

impl Parse for Named {
    fn parse(input: ParseStream) -> Result<Self> {
        let name: Ident = input.parse()?;
        input.parse::<Token![:]>().map_err(|_| Error::new(name.span(), format!("write `{name}: Constraint`")))?;
        Ok(Self { name, ty: input.parse()? })
    }
}

impl Parse for Region {
    fn parse(input: ParseStream) -> Result<Self> {
        const RULES: [&str; 3] = ["AnyRegion", "SingleBlock", "AtMostOneBlock"];
        let name: Ident = input.parse()?;
        let is_ruled = input.parse::<Option<Token![:]>>()?.is_some();
        let mut rule = if is_ruled { input.parse()? } else { Ident::new(RULES[0], name.span()) };
        let is_variadic = rule == "Variadic";
        if is_variadic {
            input.parse::<Token![<]>().map_err(|_| Error::new(rule.span(), "write `Variadic<AnyRegion>`"))?;
            rule = input.parse()?;
            input.parse::<Token![>]>()?;
        }
        if RULES.iter().all(|known| rule != known) {
            let advice = keys::advice(&rule.to_string(), &RULES);
            return Err(Error::new(rule.span(), format!("`{rule}` is no rule for a region; {advice}")));
        }
        Ok(Self { name, rule, is_variadic })
    }
}

impl Parse for Trait {
    fn parse(input: ParseStream) -> Result<Self> {
        let path = Path::parse_mod_style(input)?;
        let name = path.segments[path.segments.len() - 1].ident.clone();
        let mut this = Self { path, parts: Vec::new(), ops: Vec::new() };
        if input.peek(Token![<]) {
            let advice = super::mlir_traits::advice(&name);
            return Err(Error::new(name.span(), advice.unwrap_or(format!("write `{name}(..)`, with bare names"))));
        }
        if this.is("HasParent") || this.is("SingleBlockImplicitTerminator") {
            this.ops = keys::list(input, &name)?;
            if this.ops.is_empty() || this.ops.len() > 1 && !this.is("HasParent") {
                return Err(Error::new(name.span(), format!("write `{name}(Op)`, with the struct of an op")));
            }
        } else if input.peek(syn::token::Paren) {
            this.parts = keys::list(input, &name)?;
        }
        Ok(this)
    }
}

pub fn unit_struct(item: TokenStream) -> Result<ItemStruct> {
    const ADVICE: &str = "declare it on a unit struct, such as `pub struct Name;`";
    match syn::parse2(item)? {
        Item::Struct(item) if matches!(item.fields, Fields::Unit) && item.generics.params.is_empty() => Ok(item),
        Item::Struct(item) => Err(Error::new(item.ident.span(), format!("an op has no fields or generics; {ADVICE}"))),
        item => Err(Error::new_spanned(item, format!("this can't be an op; {ADVICE}"))),
    }
}
