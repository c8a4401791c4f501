//! A shader that shows whether a driver's `Fma` rounds once. Vulkan promises that it always does the same.

use super::abi::Descriptors;
use crate::interface::{Interface, StorageBuffer};
use crate::targets::common::abi::Abi;
use crate::targets::floats;
use crate::trace::Dump;
use crate::user_ops::settle;
use crate::{Compiled, edit::words::same};
use spirula_ops::{self as spirv, Decoration, ExecutionMode, ExecutionModel};
use spirula_runtime::ir::{Module, Scalar};
use spirula_runtime::{Error, Target};

impl Compiled {
    /// Replaces the first of three floats of `width` bits in its buffer by their multiply-add, in a strict kernel's modes.
    pub fn multiply_add(width: u32, target: &Target) -> Result<Self, Error> {
        const NAME: &str = "multiply_add";
        let mut module = Module::new();
        let terms =
            Descriptors { target, push_constant_bytes: 0 }.buffer(&mut module, Scalar::Float(width).into(), 0, true);
        let void = module.void_type();
        let ir = &mut module.define_function(NAME, &[], void);
        let positions = [0u32, 1, 2].map(|position| ir.constant(position));
        let operands = positions.map(|position| terms.load(ir, position));
        let result = same::<spirv::gl::Fma>(ir, &operands);
        ir.decorate(result, Decoration::NoContraction);
        terms.store(ir, positions[0], result);
        spirv::Return::build(ir);
        let function = ir.function();
        module.add_entry_point(ExecutionModel::GLCompute, function, NAME);
        module.add_execution_mode(function, ExecutionMode::LocalSize(1, 1, 1));
        let modes = floats::missing_modes(&module, target);
        floats::add_modes(&mut module, &modes);
        floats::control_functions(&mut module, target);
        settle(&mut module, target)?;
        let other_buffers = vec![StorageBuffer { binding: 0, is_writable: true }];
        let interface = Interface { name: NAME, workgroup_size: [1; 3], other_buffers, ..Interface::default() };
        Ok(Self { module, interface, dump: Dump::default() })
    }
}
