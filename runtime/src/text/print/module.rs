//! Writes a whole module: type aliases and globals, and chooses the label of each thing.

use super::annotations::take_first;
use super::{Printer, label_text};
use crate::builtin::types::{FunctionType, Pointer};
use crate::builtin::*;
use crate::ir::*;
use crate::text::{TypeKey, is_identifier, is_name};
use std::collections::{HashMap, HashSet};

/// A type made of more types than this gets an alias, which keeps text linear in the size of the module.
const LARGEST_INLINE_TYPE: usize = 8;

/// The labels of one scope.
pub(super) struct Labels {
    sigil: char,
    taken: HashSet<StringId>,
    numbers: usize,
}

impl Labels {
    pub fn new(sigil: char) -> Self {
        Self { sigil, taken: HashSet::new(), numbers: 0 }
    }

    pub fn assign(&mut self, out: &mut Printer<'_>, value: Value) {
        let first = out.module.annotations(value.into()).names.first();
        let label = match first.filter(|&&name| is_name(out.module.string(name)) && self.taken.insert(name)) {
            Some(&name) => format!("{}{}", self.sigil, label_text(out.module.string(name))),
            None => self.number(),
        };
        out.labels.insert(value.into(), label);
    }

    pub fn number(&mut self) -> String {
        self.numbers += 1;
        // MLIR's symbols can't start with a digit unless they are quoted.
        if self.sigil == '@' { format!("@\"{}\"", self.numbers - 1) } else { format!("%{}", self.numbers - 1) }
    }
}

pub(super) struct ModuleWriter<'m> {
    pub out: Printer<'m>,
    pub used: HashSet<Value>,
    /// The aliases that come before the module, where MLIR wants them.
    preamble: String,
    /// Once there is a line that an alias may depend on, aliases stay in the module, after it.
    are_aliases_inside: bool,
    aliases: HashSet<String>,
    sizes: HashMap<Type, usize>,
    keys: HashSet<TypeKey>,
}

impl<'m> ModuleWriter<'m> {
    pub fn new(out: Printer<'m>) -> Self {
        let used = out.module.all_ops().flat_map(|op| out.module.used_values(op)).collect();
        let (preamble, aliases, sizes, keys) = Default::default();
        Self { out, used, preamble, are_aliases_inside: false, aliases, sizes, keys }
    }

    pub fn module(&mut self) -> String {
        let module = self.out.module;
        let declarations: Vec<_> = module.declarations_in_text().into_iter().map(|needed| needed.declaration).collect();
        let declared: Vec<_> = declarations
            .iter()
            .filter_map(|each| if let Declaration::Op(op) = *each { Some(op) } else { None })
            .collect();
        let is_declared: HashSet<_> = declared.iter().copied().collect();
        let (entry_points, owners): (Vec<_>, Vec<_>) = module
            .ops_in(module.body())
            .filter(|op| !is_declared.contains(op))
            .partition(|&op| module.is_about_entry_point(op));
        // The function that is an entry point has the first claim to its name.
        let entered = entry_points.iter().filter_map(|&op| module.defining_op(module.operand_values(op).next()?));
        let mut symbols = Labels::new('@');
        for result in entered.chain(owners.iter().chain(&declared).copied()).flat_map(|op| module.results(op)) {
            if module.is_global(result) && !self.out.labels.contains_key(&result.into()) && self.needs_symbol(result) {
                symbols.assign(&mut self.out, result);
            }
        }
        self.header();
        for declaration in declarations {
            match declaration {
                Declaration::Type(ty) if self.needs_alias(ty) => self.alias_line(|this| this.alias(ty)),
                Declaration::Type(_) => {}
                Declaration::Op(op) => self.global(op),
            }
        }
        owners.into_iter().for_each(|op| self.owner(op));
        entry_points.into_iter().for_each(|op| _ = self.line(1).op(op));
        std::mem::take(&mut self.preamble) + &self.out.out + "\n}\n"
    }

    fn needs_symbol(&self, value: Value) -> bool {
        !self.out.is_literal(value) && !self.out.is_local_in_mlir(value)
    }

    pub fn line(&mut self, depth: usize) -> &mut Printer<'m> {
        self.out.line(depth)
    }

    fn header(&mut self) {
        let header = &self.out.module.header;
        let out = &mut self.out;
        out.word("spirv.module").list(&header.name, |out, name| out.word('@').raw(label_text(name)));
        out.word(header.addressing_model.name()).word(header.memory_model.name());
        if let Some(Requirements { version, capabilities, extensions }) = &header.requirements {
            out.word(format_args!("requires #spirv.vce<v{version}, [")).list(capabilities, |out, each| {
                if each.is_unlisted() {
                    out.refuse(|| format!("the capability {}", each.name()));
                    return out.word(each.name());
                }
                let name = out.cases(Capability::DESCRIPTOR, each.word());
                out.word(name)
            });
            out.raw("], [").list(extensions, |out, name| out.word(label_text(name))).raw("]>");
        }
        if !header.attributes.is_empty() {
            out.word("attributes").dictionary(&header.attributes);
        }
        out.word("{");
    }

    fn needs_alias(&mut self, ty: Type) -> bool {
        let module = self.out.module;
        let key = TypeKey::of(module, ty);
        let size_of = |ty| self.sizes.get(&ty).copied().unwrap_or(1);
        let decorations = key.annotations.iter().flat_map(|each| &each.decorations).flatten();
        let inner = key.operands.iter().chain(decorations).map(|operand| match *operand {
            Operand::Type(inner) => size_of(inner),
            Operand::Value(value) if self.out.is_literal(value) => size_of(module.type_of(value)),
            Operand::String(text) => module.string(text).len() / 8,
            _ => 0,
        });
        let size = 1 + inner.sum::<usize>();
        let is_special = key.is_annotated() || self.out.mlir.is_none() && self.keys.contains(&key);
        let is_large = match module.type_is::<FunctionType>(ty) {
            true => size > 8 * LARGEST_INLINE_TYPE && self.out.mlir.is_none(),
            false => size > LARGEST_INLINE_TYPE && !module.type_is::<types::GraphType>(ty),
        };
        if !is_special && !is_large {
            self.keys.insert(key);
            self.sizes.insert(ty, size);
        }
        is_special || is_large
    }

    fn alias_line(&mut self, write: impl FnOnce(&mut Self)) {
        if self.are_aliases_inside {
            self.line(1);
            return write(self);
        }
        std::mem::swap(&mut self.preamble, &mut self.out.out);
        write(self);
        self.out.raw("\n");
        std::mem::swap(&mut self.preamble, &mut self.out.out);
    }

    /// The type's name if that can be an alias, and otherwise a number.
    fn new_alias(&mut self, ty: Type) -> String {
        let name = self.out.module.names(ty).next().filter(|name| is_identifier(name) && name.len() <= 40);
        let named = name.map(|name| format!("!{}", name.replace('.', "_")));
        let numbered = (self.aliases.len()..).map(|number| format!("!t{number}"));
        named
            .into_iter()
            .chain(numbered)
            .find(|alias| self.aliases.insert(alias.clone()))
            .expect("numbers don't run out")
    }

    fn alias(&mut self, ty: Type) {
        let forward = self.out.labels.get(&ty.into()).cloned();
        let is_repeat = !self.keys.insert(TypeKey::of(self.out.module, ty));
        let is_distinct = is_repeat && forward.is_none() && self.out.mlir.is_none();
        let alias = forward.unwrap_or_else(|| self.new_alias(ty));
        self.out.word(&alias).word(if is_distinct { "= distinct" } else { "=" });
        self.out.type_in_full(ty).labels.insert(ty.into(), alias);
    }

    /// Gives the pointer its alias ahead of its pointee. Its key is taken, so its own line will follow.
    fn forward_pointer(&mut self, ty: Type, storage_class: StorageClass) {
        if self.out.mlir.is_none() && !self.out.labels.contains_key(&ty.into()) {
            let alias = self.new_alias(ty);
            self.alias_line(|this| _ = this.out.word(&alias).word("= forward").word(storage_class.name()));
            self.out.labels.insert(ty.into(), alias);
            self.keys.insert(TypeKey::of(self.out.module, ty));
        }
    }

    fn global(&mut self, op: Op) {
        let module = self.out.module;
        let forward = module.op_as::<ForwardPointer>(op).map(|forward| forward.pointer(module));
        if let Some((ty, pointer)) = forward.and_then(|ty| Some((ty, module.type_as::<Pointer>(ty)?))) {
            return self.forward_pointer(ty, pointer.storage_class);
        }
        let result = module.result(op);
        if result.is_some_and(|result| !self.needs_symbol(result)) {
            return;
        }
        self.are_aliases_inside |= module.is_interned(op) && self.out.mlir.is_none();
        let out = self.line(1);
        match (result, module.kind(op)) {
            (Some(result), _) if out.has_literal_form(op) => {
                out.value(result).word(if module.is_interned(op) {
                    "= spirv.Constant"
                } else {
                    "= spirv.Constant distinct"
                });
                out.literal(result).attr_dict(op).location(op)
            }
            (Some(result), _) if out.scalar_bits(op).is_some() => out.spec_constant(op, result).location(op),
            (Some(result), SpecConstantComposite::KIND | SpecConstantCompositeReplicateEXT::KIND) => {
                out.word(module.descriptor(op).name)
                    .value(result)
                    .word("(")
                    .list(module.operand_values(op), Printer::value);
                out.token(")").attr_dict(op).token(":").type_of(result).location(op)
            }
            (_, GlobalVariable::KIND) if module.broken_rules(op).is_empty() => out.variable(GlobalVariable { op }),
            _ => out.op(op),
        };
        if !module.blocks(op).is_empty() {
            self.plain_body(op);
        }
    }
}

impl Printer<'_> {
    fn spec_constant(&mut self, op: Op, value: Value) -> &mut Self {
        let mut decorations = self.decorations_of(value);
        self.word("spirv.SpecConstant").value(value);
        if let Some(id) = take_first(&mut decorations, Decoration::SpecId(0)) {
            self.word(format_args!("spec_id({id})"));
        }
        self.token("=").literal(value).op_dict(op, decorations)
    }

    /// `bind` and `built_in` are used where the decorations come in that order, so that the order survives.
    fn variable(&mut self, variable: GlobalVariable) -> &mut Self {
        let value = variable.result(self.module);
        self.word("spirv.GlobalVariable").value(value);
        if let Some(initializer) = variable.initializer(self.module) {
            self.word("initializer(").value(initializer).token(")");
        }
        let mut decorations = self.decorations_of(value);
        let mut rest = decorations;
        if let Some(set) = take_first(&mut rest, Decoration::DescriptorSet(0))
            && let Some(binding) = take_first(&mut rest, Decoration::Binding(0))
        {
            decorations = rest;
            self.word(format_args!("bind({set}, {binding})"));
        }
        if let Some(word) = take_first(&mut decorations, Decoration::BuiltIn(BuiltIn::Position)) {
            let name = self.cases(BuiltIn::DESCRIPTOR, word);
            self.word("built_in(").string(&name).token(")");
        }
        self.op_dict(variable.op, decorations).token(":").type_of(value).location(variable.op)
    }
}
