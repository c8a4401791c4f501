//! Checks the keys of a type against its fields.

use super::parse::Keys;
use crate::declaration::format::{Format, Names, Owner};
use crate::declaration::{Wrappers, check_decodable, check_name, core_opcode, paired};
use syn::ext::IdentExt;
use syn::{Error, ItemStruct, LitStr, Result};

pub struct IrType {
    pub item: ItemStruct,
    pub name: String,
    pub opcode: Option<u16>,
    pub field_names: Vec<String>,
    pub format: Option<Format>,
    pub keys: Keys,
}

pub fn ir_type(keys: Keys, item: ItemStruct) -> Result<IrType> {
    let Some(written) = &keys.name else {
        return Err(Error::new(item.ident.span(), "the type has no name; add `name = \"dialect.name\"`"));
    };
    let name = written.value();
    check_name(&name, written)?;
    let arguments = item.fields.iter().flat_map(|field| &field.ident).map(|name| name.unraw().to_string()).collect();
    let names = Names { arguments, results: Vec::new(), regions: Vec::new() };
    keys.keyword.iter().try_for_each(check_keyword)?;
    paired(["print", "parse"], [&keys.print, &keys.parse])?;
    if let Some(text) = keys.assembly_format.as_ref().filter(|_| keys.print.is_some()) {
        return Err(Error::new(text.span(), "`print` and `parse` replace the format; remove it or them"));
    }
    if keys.opcode.is_some() {
        let fields: Vec<_> = item.fields.iter().filter_map(|field| Some((field.ident.as_ref()?, &field.ty))).collect();
        check_decodable(&fields, &Wrappers { list: "Vec", optional: "Option" })?;
    }
    let format = keys.assembly_format.as_ref().map(|text| Format::parse(text, &names, Owner::Type)).transpose()?;
    let opcode = keys.opcode.as_ref().map(core_opcode).transpose()?;
    Ok(IrType { item, name, opcode, field_names: names.arguments, format, keys })
}

fn check_keyword(keyword: &LitStr) -> Result<()> {
    const RESERVED: [&str; 14] = [
        "vector",
        "bf16",
        "none",
        "distinct",
        "forward",
        "loc",
        "attributes",
        "body",
        "true",
        "false",
        "null",
        "unit",
        "dense",
        "array",
    ];
    let word = keyword.value();
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    if !word.starts_with(|c: char| c.is_ascii_alphabetic())
        || !word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        return Err(Error::new(keyword.span(), "write the keyword as one word, in ASCII letters, digits and `_`"));
    }
    if RESERVED.contains(&word.as_str()) || stem != word && matches!(stem, "i" | "si" | "ui" | "f") {
        return Err(Error::new(keyword.span(), format!("`{word}` already has a meaning in text; choose another")));
    }
    Ok(())
}
