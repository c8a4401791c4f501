//! Does for a kernel what MLIR's `--spirv-lower-abi-attrs` would: its parameters become global variables, and it becomes
//! an entry point.

use super::attributes::Dictionary;
use super::{Outcome, Parser};
use crate::builtin::types::Struct;
use crate::builtin::*;
use crate::ir::*;

/// `#spirv.interface_var_abi<(0, 1), StorageBuffer>`. Only what is no pointer has the storage class.
pub(super) struct InterfaceAbi<'t> {
    pub start: &'t str,
    set: u32,
    binding: u32,
    storage_class: Option<StorageClass>,
}

/// `#spirv.entry_point_abi<workgroup_size = [8, 8, 1], subgroup_size = 32, target_width = 32>`.
pub(super) struct EntryPointAbi<'t> {
    start: &'t str,
    modes: Vec<Setting>,
}

struct Setting {
    /// Its `key = value`.
    text: String,
    mode: ExecutionMode,
}

pub(super) struct Kernel<'t> {
    pub function: Function,
    pub name: String,
    pub abi: EntryPointAbi<'t>,
}

impl<'t> Parser<'t> {
    pub(super) fn interface_abi(&mut self) -> Outcome<InterfaceAbi<'t>> {
        let start = self.take();
        self.expect_all(&["=", "#spirv.interface_var_abi", "<", "("])?;
        let set = self.integer(32)? as u32;
        self.expect(",")?;
        let binding = self.integer(32)? as u32;
        self.expect(")")?;
        let storage_class = self.eat(",").then(|| self.bare_case()).transpose()?;
        self.expect(">").map(|()| InterfaceAbi { start, set, binding, storage_class })
    }

    pub(super) fn entry_point_abi(&mut self) -> Outcome<EntryPointAbi<'t>> {
        self.module.is_from_mlir = true;
        let start = self.take();
        self.expect_all(&["=", "#spirv.entry_point_abi", "<"])?;
        Ok(EntryPointAbi { start, modes: self.list(">", Self::setting)? })
    }

    fn setting(&mut self) -> Outcome<Setting> {
        let key = self.take();
        self.expect("=")?;
        let mode = match key {
            "workgroup_size" => {
                let wrong = |from: &Self| from.error("a workgroup has three sizes");
                let [x, y, z] = self.array_of(Self::typed_word)?.try_into().map_err(|_| wrong(self))?;
                return Ok(Setting {
                    text: format!("{key} = [{x}, {y}, {z}]"),
                    mode: ExecutionMode::LocalSize(x, y, z),
                });
            }
            "subgroup_size" => ExecutionMode::SubgroupSize,
            "target_width" => ExecutionMode::SignedZeroInfNanPreserve,
            _ => return Err(self.error_at(key, "expected `workgroup_size`, `subgroup_size` or `target_width`")),
        };
        self.typed_word().map(|number| Setting { text: format!("{key} = {number}"), mode: mode(number) })
    }

    /// Makes the variable of a parameter, and gives what the body has in its place.
    pub(super) fn bound_parameter(
        &mut self,
        entry: Block,
        name: &str,
        ty: Type,
        abi: InterfaceAbi<'t>,
        dictionary: Dictionary,
    ) -> Outcome<Value> {
        let (pointer, class) = match (self.module.storage_class(ty), abi.storage_class) {
            (Some(class), None) => (ty, class),
            (None, Some(class)) if self.module.lane_scalar(ty).is_some() => {
                let holder = self.module.distinct(Struct { members: vec![ty] });
                self.module.decorate(Subject::Member(holder, 0), Decoration::Offset(0));
                (self.module.pointer_type(class, holder), class)
            }
            _ => {
                return Err(
                    self.error_at(abi.start, "this takes a pointer, or a number or vector and its storage class")
                );
            }
        };
        if self.implied.note_buffer(&self.module, pointer).is_err() {
            let message = "a buffer must be a struct whose members have offsets; run `--spirv-lower-abi-attrs` first";
            return Err(self.error_at(abi.start, message));
        }
        let body = self.module.body();
        let location = self.statement_location();
        let variable = GlobalVariable::build(self.module.at_end(body).locate(location), pointer, class, None);
        let value = variable.result(&self.module);
        self.module.add_name(value, name);
        self.module.decorate(value, Decoration::DescriptorSet(abi.set));
        self.module.decorate(value, Decoration::Binding(abi.binding));
        self.annotate(value.into(), dictionary.annotations);
        self.module.add_attributes(variable.op, dictionary.attributes);
        if pointer == ty {
            return Ok(value);
        }
        let [chain, load] = [self.op_named("spirv.AccessChain")?, self.op_named("spirv.Load")?];
        let first = self.module.constant(0u32);
        let member = self.module.pointer_type(class, ty);
        let ir = &mut self.module.at_end(entry);
        let address = ir.compute(chain, member, &[value, first]);
        Ok(ir.compute(load, ty, &[address]))
    }

    /// As in MLIR, a setting whose mode the target lacks stays on the function, for the host to act on.
    pub(super) fn enter_kernel(&mut self, kernel: Kernel<'t>, is_entered: bool, target: Option<&Target>) -> Outcome {
        let Kernel { function, name, abi } = kernel;
        let is_opencl = self.module.header.memory_model == MemoryModel::OpenCL;
        let is_mode = |setting: &Setting| {
            let is_allowed = target.is_some_and(|target| target.allows(setting.mode.availability()));
            !is_entered && (is_allowed || matches!(setting.mode, ExecutionMode::LocalSize(..)))
        };
        let (modes, left): (Vec<_>, Vec<_>) = abi.modes.into_iter().partition(is_mode);
        if !is_entered {
            let slots = self.module.type_operands(self.module.type_of(function.result(&self.module)));
            if !is_opencl && slots.len() > 1 {
                return Err(self.error_at(abi.start, "each parameter of this kernel needs `spirv.interface_var_abi`"));
            }
            let model = if is_opencl { ExecutionModel::Kernel } else { ExecutionModel::GLCompute };
            self.module.add_entry_point(model, function, &name);
        }
        modes.into_iter().for_each(|setting| self.module.add_execution_mode(function, setting.mode));
        if !left.is_empty() {
            let settings: Vec<_> = left.into_iter().map(|setting| setting.text).collect();
            let text = ForeignAttribute(format!("#spirv.entry_point_abi<{}>", settings.join(", ")));
            self.module.set_attribute(function.op, "spirv.entry_point_abi", AttributeValue::Foreign(text));
        }
        Ok(())
    }
}
