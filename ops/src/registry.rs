//! The dialects and passes that a reader or a tool knows.

use spirula_runtime::__private::{Catalog, unknown};
use spirula_runtime::ir::{Dialect, Module, OpDescriptor, Pass};
use spirula_runtime::{Error, Misuse};
use std::sync::LazyLock;

/// A set of dialects to read modules with, and passes to find by name.
///
/// If two ops or types share a name, or an opcode that is not one of SPIR-V's ops, each method that looks one up or reads a module says so.
///
/// ```
/// # use spirula_ops::Registry;
/// let registry = Registry::spirv();
/// let module = registry.parse("spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {}")?;
/// module.verify()?;
/// assert_eq!(registry.decode(&module.to_words()?)?.to_string(), module.to_string());
/// # Ok::<(), spirula_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Registry {
    catalog: Catalog,
    passes: Vec<Pass>,
}

/// What SPIR-V itself means by each opcode.
pub fn standard_catalog() -> &'static Catalog {
    static SPIRV: LazyLock<Registry> = LazyLock::new(Registry::spirv);
    &SPIRV.catalog
}

impl Registry {
    /// The SPIR-V dialect, and no passes.
    pub fn spirv() -> Self {
        Self { catalog: Catalog::default(), passes: Vec::new() }.with_dialect(crate::DIALECT)
    }

    /// Adds the `DIALECT` of a `#[dialect]` module.
    pub fn with_dialect(mut self, dialect: &Dialect) -> Self {
        self.catalog.add(dialect);
        self
    }

    /// Adds a pass. It hides an earlier one of the same name.
    pub fn with_pass(mut self, pass: Pass) -> Self {
        self.passes.push(pass);
        self
    }

    /// The pass of this name. Options may follow it, as in `unroll{factor=4 fully=true}`.
    pub fn pass(&self, text: &str) -> Result<Pass, Error> {
        let Some((name, options)) = text.strip_suffix('}').and_then(|text| text.split_once('{')) else {
            return self.pass_named(text);
        };
        options.split_whitespace().try_fold(self.pass_named(name)?, |pass, option| match option.split_once('=') {
            Some((option, value)) => pass.set(option, value),
            None => {
                Err(Misuse::Malformed.error(format!("write the option `{option}` of `{name}` as `{option}=VALUE`")))
            }
        })
    }

    fn pass_named(&self, name: &str) -> Result<Pass, Error> {
        let found = self.passes.iter().rfind(|pass| pass.name() == name).copied();
        found.ok_or_else(|| {
            let names: Vec<_> = self.passes.iter().map(Pass::name).collect();
            let message = unknown("pass", name, names.iter().copied());
            let is_enough = message.ends_with('?') || names.is_empty();
            Misuse::UnknownName.error(if is_enough {
                message
            } else {
                format!("{message}; use one of {}", names.join(", "))
            })
        })
    }

    /// The passes, in the order that they were added.
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// The op of this name.
    pub fn op(&self, name: &str) -> Result<&'static OpDescriptor, Error> {
        self.catalog.usable()?.op(name).map_err(|why| Misuse::UnknownName.error(why))
    }

    /// Describes each op, type, enum, case or capability that `name` may mean, as `spirula explain` prints it.
    pub fn explain(&self, name: &str) -> Result<String, Error> {
        self.catalog.usable()?.explain(name).map_err(|why| Misuse::UnknownName.error(why))
    }

    /// Reads a module from text. It doesn't verify the module.
    pub fn parse(&self, text: &str) -> Result<Module, Error> {
        self.catalog.parse(text, None)
    }

    /// Reads a module from text, and gives each op its own line and column there as its location, in place of any
    /// `loc(..)`. Faults then point into the text.
    pub fn parse_located(&self, text: &str, file: &str) -> Result<Module, Error> {
        self.catalog.parse(text, Some(file))
    }

    /// Reads a module from SPIR-V in either byte order. It doesn't verify the module.
    pub fn decode(&self, words: &[u32]) -> Result<Module, Error> {
        self.catalog.decode(words)
    }

    /// [`decode`](Self::decode) for the contents of a file.
    pub fn decode_bytes(&self, bytes: &[u8]) -> Result<Module, Error> {
        self.catalog.decode_bytes(bytes)
    }
}
