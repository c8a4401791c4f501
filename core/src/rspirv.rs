//! Converts to and from the modules of the crate `rspirv`, by way of the binary.

use crate::ir::{Module, Registry};
use crate::{Error, Misuse};
use ::rspirv::binary::Assemble;
use ::rspirv::dr;

/// The `rspirv` module with the same content. Ids are numbered afresh.
///
/// It fails if [`Module::to_words`] does, or if `rspirv` lacks one of the instructions.
pub fn to_rspirv(module: &Module) -> Result<dr::Module, Error> {
    dr::load_words(module.to_words()?)
        .map_err(|why| Misuse::Malformed.error(format!("`rspirv` can't load the module: {why}")))
}

/// Reads an `rspirv` module as [`Registry::decode`] would read its binary. It doesn't verify the module.
///
/// ```
/// use rspirv::spirv::{AddressingModel, Capability, MemoryModel};
/// use spirula::ir::{Registry, from_rspirv, to_rspirv};
///
/// let mut builder = rspirv::dr::Builder::new();
/// builder.capability(Capability::Shader);
/// builder.memory_model(AddressingModel::Logical, MemoryModel::GLSL450);
/// builder.type_float(32, None);
///
/// let module = from_rspirv(&Registry::spirv(), &builder.module())?;
/// assert_eq!(to_rspirv(&module)?.types_global_values.len(), 1);
/// # Ok::<(), spirula::Error>(())
/// ```
pub fn from_rspirv(registry: &Registry, module: &dr::Module) -> Result<Module, Error> {
    if module.header.is_none() {
        return Err(Misuse::Malformed.error("the `rspirv` module has no header; set its version and id bound"));
    }
    registry.decode(&module.assemble())
}
