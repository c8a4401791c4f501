//! Checks that the keys of an op agree with each other.

use super::parse::{Keys, Named, Region};
use crate::declaration::format::{Format, Names, Owner, Part};
use crate::declaration::{check_name, core_opcode};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, ItemStruct, Path, Result};

pub struct Op {
    pub item: ItemStruct,
    pub name: String,
    pub encoding: Encoding,
    pub arguments: Vec<Named>,
    pub results: Vec<Named>,
    pub regions: Vec<Region>,
    pub names: Names,
    /// Whether it is declared on a `fn`, so that the types of its arguments and results are Rust's.
    pub is_function: bool,
    /// What each of `keys.traits` is about.
    pub trait_parts: Vec<Vec<Part>>,
    pub format: Option<Format>,
    pub keys: Keys,
}

pub enum Encoding {
    None,
    Core(u16),
    Extended { set: String, number: u32 },
}

/// Gives the family that this one extends.
pub fn family(keys: Keys) -> Result<Option<Path>> {
    match keys.name.as_ref().map(Spanned::span).or(keys.opcode.as_ref().map(Spanned::span)) {
        Some(span) => Err(Error::new(span, "`name` and `opcode` belong to one op; move this to the op")),
        None => Ok(keys.family),
    }
}

pub fn op(mut keys: Keys, item: ItemStruct, is_function: bool) -> Result<Op> {
    let (name, written) = match (&keys.name, &keys.prefix) {
        (Some(name), _) => (name.value(), name),
        (None, Some(prefix)) => (prefixed(&prefix.value(), &item.ident.unraw().to_string()), prefix),
        (None, None) => {
            return Err(Error::new(
                item.ident.span(),
                format!("the op has no name; add `name = \"dialect.{}\"`", item.ident),
            ));
        }
    };
    check_name(&name, written)?;
    let arguments = keys.arguments.take().unwrap_or_default();
    let results = keys.results.take().unwrap_or_default();
    let regions = keys.regions.take().unwrap_or_default();
    let names = names(&arguments, &results, &regions)?;
    if let (Some(opcode), [_, ..]) = (&keys.opcode, &regions[..]) {
        return Err(Error::new(
            opcode.span(),
            "no instruction has regions; remove `opcode`, and lower the op in a pass",
        ));
    }
    let encoding = encoding(&keys, &item, &results, is_function)?;
    if let Some(set) = &keys.extended_set {
        keys.availability.get_or_insert_default().import(set);
    }
    paired(["print", "parse"], [&keys.print, &keys.parse])?;
    paired(["encode", "decode"], [&keys.encode, &keys.decode])?;

    let find = |part: &syn::Ident| names.find(&part.unraw().to_string()).map_err(|text| Error::new(part.span(), text));
    let trait_parts: Vec<Vec<Part>> =
        keys.traits.iter().map(|used| used.parts.iter().map(find).collect()).collect::<Result<_>>()?;
    let format = format(&keys, &names, &trait_parts)?;
    Ok(Op { item, name, encoding, arguments, results, regions, names, is_function, trait_parts, format, keys })
}

/// `LoadKHR` under the prefix `spirv.KHR` is `spirv.KHR.Load`.
fn prefixed(prefix: &str, ident: &str) -> String {
    let stem = prefix.rsplit_once('.').and_then(|(_, last)| ident.strip_suffix(last)).filter(|stem| !stem.is_empty());
    format!("{prefix}.{}", stem.unwrap_or(ident))
}

fn names(arguments: &[Named], results: &[Named], regions: &[Region]) -> Result<Names> {
    let mut seen = Vec::new();
    for name in arguments.iter().chain(results).map(|part| &part.name).chain(regions.iter().map(|region| &region.name))
    {
        let text = name.unraw().to_string();
        if text == "build" {
            return Err(Error::new(name.span(), "`build` is the name of the op's builder; choose another"));
        }
        if seen.contains(&text) {
            return Err(Error::new(name.span(), format!("`{text}` is declared twice; rename one")));
        }
        seen.push(text);
    }
    let regions = seen.split_off(arguments.len() + results.len());
    Ok(Names { results: seen.split_off(arguments.len()), arguments: seen, regions })
}

fn encoding(keys: &Keys, item: &ItemStruct, results: &[Named], is_function: bool) -> Result<Encoding> {
    let Some(opcode) = &keys.opcode else {
        if keys.extended_set.is_some() || keys.encode.is_some() {
            return Err(Error::new(item.ident.span(), "`extended_set` and `encode` need an opcode; add `opcode = ..`"));
        }
        return Ok(Encoding::None);
    };
    if let Some(second) = results.get(1) {
        let (place, whole) = if is_function { (second.ty.span(), "vector") } else { (second.name.span(), "struct") };
        return Err(Error::new(
            place,
            format!("an instruction has one result at most; return a {whole}, or remove `opcode`"),
        ));
    }
    match &keys.extended_set {
        Some(set) if results.is_empty() => {
            Err(Error::new(set.span(), "an extended instruction has a result, if only a void one; add `results(..)`"))
        }
        Some(set) => Ok(Encoding::Extended { set: set.value(), number: opcode.base10_parse()? }),
        None => core_opcode(opcode).map(Encoding::Core),
    }
}

fn paired([first, second]: [&str; 2], hooks: [&Option<Path>; 2]) -> Result<()> {
    match hooks {
        [Some(only), None] => {
            Err(Error::new_spanned(only, format!("`{first}` needs its inverse; add `{second} = ..`")))
        }
        [None, Some(only)] => {
            Err(Error::new_spanned(only, format!("`{second}` needs its inverse; add `{first} = ..`")))
        }
        _ => Ok(()),
    }
}

fn format(keys: &Keys, names: &Names, trait_parts: &[Vec<Part>]) -> Result<Option<Format>> {
    let Some(text) = &keys.assembly_format else { return Ok(None) };
    if keys.print.is_some() {
        return Err(Error::new(text.span(), "`print` and `parse` replace the format; remove it or them"));
    }
    let format = Format::parse(text, names, Owner::Op)?;
    for (index, name) in names.results.iter().enumerate() {
        let part = Part::Result(index);
        if !format.shows_type_of(part)
            && !trait_parts.iter().any(|parts| parts.iter().skip(1).any(|&other| other == part))
        {
            return Err(Error::new(
                text.span(),
                format!("in this format, nothing gives the type of `{name}`; add `type(${name})`"),
            ));
        }
    }
    Ok(Some(format))
}
