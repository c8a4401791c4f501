//! Checks the keys of a type against its fields.

use super::parse::Keys;
use crate::declaration::format::{Format, Names, Owner};
use crate::declaration::{check_name, core_opcode};
use syn::ext::IdentExt;
use syn::{Error, ItemStruct, Result};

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
    let format = keys.assembly_format.as_ref().map(|text| Format::parse(text, &names, Owner::Type)).transpose()?;
    let opcode = keys.opcode.as_ref().map(core_opcode).transpose()?;
    Ok(IrType { item, name, opcode, field_names: names.arguments, format, keys })
}
