//! Checks that the keys of an op agree with each other.

use super::parse::{Keys, Named, Region, Trait};
use crate::declaration::format::{Format, Names, Owner, Part};
use crate::declaration::{Wrappers, check_decodable, check_name, core_opcode, paired, type_name};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, ItemStruct, Path, Result};

pub struct Op {
    pub item: ItemStruct,
    pub name: String,
    pub encoding: Encoding,
    pub arguments: Vec<Named>,
    pub results: Vec<Named>,
    pub result_list: Option<ResultList>,
    pub regions: Vec<Region>,
    pub names: Names,
    /// Whether it is declared on a `fn`, so that the types of its arguments and results are Rust's.
    pub is_function: bool,
    /// What each of `keys.traits` is about.
    pub trait_parts: Vec<Vec<Part>>,
    pub format: Option<Format>,
    pub keys: Keys,
}

/// A `Variadic` or `Optional` result.
#[derive(Clone, Copy)]
pub struct ResultList {
    pub index: usize,
    pub is_optional: bool,
}

impl Op {
    pub fn is_result_list(&self, index: usize) -> bool {
        self.result_list.is_some_and(|list| list.index == index)
    }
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
    let result_list = if is_function { None } else { result_list(&keys, &results)? };
    check_regions(&keys, &regions)?;
    if keys.opcode.is_some() && keys.decode.is_none() && !is_function {
        let parts: Vec<_> = arguments.iter().map(|part| (&part.name, &part.ty)).collect();
        check_decodable(&parts, &Wrappers { list: "Variadic", optional: "Optional" })?;
    }
    paired(["print", "parse"], [&keys.print, &keys.parse])?;
    paired(["encode", "decode"], [&keys.encode, &keys.decode])?;

    let trait_parts = keys.traits.iter().map(|used| trait_parts(used, &names)).collect::<Result<_>>()?;
    let format = format(&keys, &names)?;
    let op = Op {
        item,
        name,
        encoding,
        arguments,
        results,
        result_list,
        regions,
        names,
        is_function,
        trait_parts,
        format,
        keys,
    };
    op.check_format().map(|()| op)
}

fn trait_parts(used: &Trait, names: &Names) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    for name in &used.parts {
        let part = names.find(&name.unraw().to_string()).map_err(|text| match used.mlir_advice() {
            Some(advice) => Error::new_spanned(&used.path, advice),
            None => Error::new(name.span(), text),
        })?;
        if parts.contains(&part) {
            return Err(Error::new(name.span(), format!("`{name}` comes twice; name another argument or result")));
        }
        parts.push(part);
    }
    Ok(parts)
}

fn result_list(keys: &Keys, results: &[Named]) -> Result<Option<ResultList>> {
    let mut list = None;
    for (index, Named { name, ty }) in results.iter().enumerate() {
        let Some(written) = type_name(ty).map(ToString::to_string) else { continue };
        if let Some(instead) = constraint_for(&written) {
            let message = format!("a result has a constraint on its type, and no Rust type; write `{instead}`");
            return Err(Error::new_spanned(ty, message));
        }
        if !matches!(written.as_str(), "Variadic" | "Optional") {
            continue;
        }
        if keys.opcode.is_some() {
            let message = "an instruction always has its one result or never; remove this wrapper, or `opcode`";
            return Err(Error::new_spanned(ty, message));
        }
        if list.replace(ResultList { index, is_optional: written == "Optional" }).is_some() {
            let message =
                format!("nothing would show where `{name}` starts; only one result can be variadic or optional");
            return Err(Error::new(name.span(), message));
        }
    }
    Ok(list)
}

/// What to write in `results(..)` for a Rust type.
fn constraint_for(rust: &str) -> Option<String> {
    Some(match rust {
        "f16" | "f32" | "f64" => format!("FloatOfWidth<{}>", &rust[1..]),
        "u8" | "u16" | "u32" | "u64" | "i8" | "i16" | "i32" | "i64" => format!("IntOfWidth<{}>", &rust[1..]),
        "bool" => "spirula::spirv::types::Bool".to_owned(),
        "Vec" => "Variadic<..>".to_owned(),
        "Option" => "Optional<..>".to_owned(),
        _ => return None,
    })
}

fn check_regions(keys: &Keys, regions: &[Region]) -> Result<()> {
    if let Some(early) = regions.iter().rev().skip(1).find(|region| region.is_variadic) {
        return Err(Error::new(early.name.span(), "only the last region can be variadic; move this one there"));
    }
    match keys.traits.iter().find(|used| used.is("SingleBlockImplicitTerminator") && regions.is_empty()) {
        Some(used) => Err(Error::new_spanned(&used.path, "this is about an op's regions; add `regions(..)`")),
        None => Ok(()),
    }
}

/// `LoadKHR` under the prefix `spirv.KHR` is `spirv.KHR.Load`.
pub fn prefixed(prefix: &str, ident: &str) -> String {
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
        let whole = if is_function { "vector" } else { "struct" };
        return Err(Error::new(
            second.name.span(),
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

fn format(keys: &Keys, names: &Names) -> Result<Option<Format>> {
    let Some(text) = &keys.assembly_format else { return Ok(None) };
    if keys.print.is_some() {
        return Err(Error::new(text.span(), "`print` and `parse` replace the format; remove it or them"));
    }
    Format::parse(text, names, Owner::Op).map(Some)
}
