//! What each variable stands for: a buffer, a built-in, or memory of the executor's own.

use std::collections::HashSet;

use spirula_ops::*;
use spirula_runtime::ir::{Module, Type, Value};

use super::atomics::is_atomic;
use super::pointers::{Pointer, Root};
use super::{Outcome, Translator, Unsupported, layout};
use crate::bytecode::{self, BuiltInRegister, Id, Instruction, Source, Typed};
use crate::machine::POISON;
use crate::memory::{Size, View, Words};
use crate::registers::lane_bits;

/// The variable that `pointer` points into.
pub(super) fn root(module: &Module, mut pointer: Value) -> Value {
    while let Some(op) = module.defining_op(pointer)
        && matches!(module.kind(op), AccessChain::KIND | InBoundsAccessChain::KIND)
        && let Some(base) = module.operand_values(op).next()
    {
        pointer = base;
    }
    pointer
}

/// The variables that an op may write.
pub(super) fn written(module: &Module) -> HashSet<Value> {
    let is_store = |op| matches!(module.kind(op), Store::KIND | CooperativeMatrixStoreKHR::KIND);
    let writers = module.all_ops().filter(|&op| is_store(op) || is_atomic(module, op));
    writers.filter_map(|op| module.operand_values(op).next()).map(|pointer| root(module, pointer)).collect()
}

impl Translator<'_> {
    pub(super) fn global(&mut self, variable: GlobalVariable, ty: Type) -> Outcome<Root> {
        let module = self.module;
        let value = variable.result(self.module);
        let class = variable.storage_class(module);
        let source = match class {
            StorageClass::PushConstant => Source::Arguments,
            StorageClass::Private | StorageClass::Workgroup => {
                let (root, start) = self.own_memory(value, ty, variable.initializer(module))?;
                self.program.prologue.extend(start);
                return Ok(root);
            }
            _ => {
                let mut decorations = module.decorations(value);
                match decorations.find(|found| matches!(found, Decoration::Binding(_) | Decoration::BuiltIn(_))) {
                    Some(Decoration::BuiltIn(built_in)) => return Ok(Root::BuiltIn(built_in)),
                    Some(Decoration::Binding(at)) if class != StorageClass::UniformConstant => self.bound_at(at),
                    _ => return Err(Unsupported(format!("such variable in `{class:?}` memory"))),
                }
            }
        };
        Ok(self.declare(value, source, true))
    }

    fn bound_at(&self, binding: u32) -> Source {
        if self.program.interface.block_binding == Some(binding) {
            return Source::Arguments;
        }
        let is_panic_buffer = self.program.interface.panic_buffer.as_ref().is_some_and(|it| it.binding == binding);
        if is_panic_buffer { Source::PanicBuffer } else { Source::Binding(binding) }
    }

    pub(super) fn local(&mut self, variable: Variable) -> Outcome<()> {
        let module = self.module;
        let value = variable.result(self.module);
        let ty = module.pointee(module.type_of(value)).ok_or_else(|| Unsupported::op(Variable::DESCRIPTOR))?;
        let (root, start) = self.own_memory(value, ty, variable.initializer(module))?;
        self.instructions.extend(start);
        self.pointers[value.index()] = Some(Pointer::new(root, ty));
        Ok(())
    }

    /// Memory that the executor provides, and the instruction that gives it its first contents.
    fn own_memory(&mut self, value: Value, ty: Type, first: Option<Value>) -> Outcome<(Root, Option<Instruction>)> {
        let module = self.module;
        let bytes = layout::size(self.module, ty)?;
        let is_null = |&constant: &Value| module.defined_by::<ConstantNull>(constant).is_some();
        let table = first.filter(|first| !is_null(first)).map(|first| self.table(first, bytes)).transpose()?;
        let source = match (table, module.storage_class(module.type_of(value))) {
            (Some(table), _) if !self.written.contains(&value) => {
                return Ok((self.declare(value, Source::Table(table), true), None));
            }
            (_, Some(StorageClass::Workgroup)) => Source::Workgroup { bytes },
            _ => Source::Invocation { bytes },
        };
        let variable = self.program.variables.len();
        if first.is_none() && self.strict.is_some() {
            let mut garbage =
                Words::zeroed(bytes as usize).map_err(|_| Unsupported::new("memory for this variable"))?;
            garbage.bytes_mut().fill(POISON as u8);
            let table = Some(self.program.tables.len());
            self.program.tables.push(garbage);
            return Ok((self.declare(value, source, false), Some(Instruction::Initialize { variable, table })));
        }
        Ok((self.declare(value, source, first.is_some()), first.map(|_| Instruction::Initialize { variable, table })))
    }

    fn declare(&mut self, value: Value, source: Source, is_initialized: bool) -> Root {
        let name = self.module.names(value).next();
        let is_shared = matches!(source, Source::Binding(_) | Source::Workgroup { .. });
        let name = match source {
            Source::Invocation { .. } => Some(""),
            _ => name.filter(|name| is_shared && !name.starts_with("spirula.")),
        };
        let declared = self.program.interface.workgroup_variables.iter().find(|known| Some(known.name) == name);
        self.program.variables.push(bytecode::Variable {
            source,
            name: name.map(str::to_owned),
            layout: declared.map(|it| it.layout),
            has_history: is_shared && (self.written.contains(&value) || !is_initialized),
            starts_undefined: !is_initialized,
            grain: Size::Double.bytes(),
        });
        Root::Variable(self.program.variables.len() - 1)
    }

    fn table(&mut self, constant: Value, bytes: u32) -> Outcome<usize> {
        let words = Words::zeroed(bytes as usize).map_err(|_| Unsupported::new("memory for this table"))?;
        self.write_constant(words.view(), 0, constant)?;
        self.program.tables.push(words);
        Ok(self.program.tables.len() - 1)
    }

    fn write_constant(&self, zeros: View<'_>, offset: u32, constant: Value) -> Outcome<()> {
        let module = self.module;
        if let Some(number) = self.number(constant) {
            zeros.store(offset, layout::scalar_size(number.ty)?, lane_bits(number));
            return Ok(());
        }
        match module.defining_op(constant).map(|op| (module.kind(op), op)) {
            Some((ConstantNull::KIND | Undef::KIND, _)) => Ok(()),
            Some((ConstantComposite::KIND | SpecConstantComposite::KIND, op)) => {
                (0..).zip(module.operand_values(op)).try_for_each(|(index, member)| {
                    let (start, _) = layout::member(module, module.type_of(constant), index)?;
                    self.write_constant(zeros, offset + start, member)
                })
            }
            _ => Err(Unsupported::new("such initializer")),
        }
    }

    /// One component of a built-in.
    pub(super) fn built_in(&mut self, built_in: BuiltIn, component: usize) -> Outcome<Typed> {
        let subgroup_size = self.program.subgroup_size;
        let id = match (built_in, component) {
            (BuiltIn::GlobalInvocationId, 0..3) => Id::Global(component),
            (BuiltIn::LocalInvocationId, 0..3) => Id::Local(component),
            (BuiltIn::WorkgroupId, 0..3) => Id::Workgroup(component),
            (BuiltIn::NumWorkgroups, 0..3) => Id::WorkgroupCount(component),
            (BuiltIn::LocalInvocationIndex, _) => Id::LocalIndex,
            (BuiltIn::SubgroupId, _) => Id::Subgroup,
            (BuiltIn::SubgroupLocalInvocationId, _) => Id::SubgroupLane,
            (BuiltIn::SubgroupSize, _) => return Ok(self.constant(subgroup_size)),
            (BuiltIn::NumSubgroups, _) => {
                return Ok(self.constant((self.program.workgroup_lanes() as u32).div_ceil(subgroup_size)));
            }
            _ => return self.subgroup_mask(built_in, component as u32),
        };
        Ok(self.id(id))
    }

    pub(super) fn id(&mut self, id: Id) -> Typed {
        let known = self.program.built_ins.iter().find(|known| known.id == id);
        let register = known.map(|known| known.register).unwrap_or_else(|| {
            let register = self.register(super::U32).register;
            self.program.built_ins.push(BuiltInRegister { id, register });
            register
        });
        Typed { register, ty: super::U32 }
    }
}
