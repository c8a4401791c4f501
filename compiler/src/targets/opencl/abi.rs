//! A kernel's resources in OpenCL's terms: arguments, constant memory and `size_t` built-ins.
//!
//! Each argument is first a global *stand-in*, which any function can name. `parameters` then passes it to those that do.

use crate::edit::words::{from_words, with_constant};
use crate::interface::PUSH_CONSTANT_BYTES;
use crate::targets::common::Purpose;
use crate::targets::common::abi::{Abi, Array, Cell, Global, Member, ReadMember};
use spirula_ops::{self as spirv, BuiltIn, Decoration, StorageClass};
use spirula_runtime::ir::{Module, Scalar, Type, Value};
use std::collections::BTreeMap;
use std::ops::Range;

pub struct KernelArguments {
    purpose: Purpose,
    /// By binding.
    pointers: BTreeMap<u32, Value>,
    values: Vec<Value>,
}

impl KernelArguments {
    pub fn new(purpose: Purpose) -> Self {
        Self { purpose, pointers: BTreeMap::new(), values: Vec::new() }
    }

    /// In the order of the kernel's arguments.
    pub fn stand_ins(self) -> Vec<Value> {
        self.pointers.into_values().chain(self.values).collect()
    }
}

fn stand_in(module: &mut Module, ty: Type) -> Value {
    let body = module.body();
    spirv::Undef::build(&mut module.at_end(body), ty).result(module)
}

/// The words of the block that `member` takes.
fn words_of(module: &Module, member: &Member) -> Range<u32> {
    let first = member.offset / 4;
    first..first + module.component_width(member.ty).map_or(1, |bits| bits / 32)
}

impl Abi for KernelArguments {
    fn addresses(&self, _: u32) -> bool {
        true
    }

    fn most_direct_bytes(&self) -> u32 {
        PUSH_CONSTANT_BYTES
    }

    fn buffer(&mut self, module: &mut Module, cell: Cell, binding: u32, _: bool) -> Array {
        let class = StorageClass::CrossWorkgroup;
        let element = cell.declare(module);
        let pointer = module.pointer_type(class, element);
        let variable = stand_in(module, pointer);
        self.pointers.insert(binding, variable);
        Array::of(module, Global { variable, class }, cell)
    }

    fn argument_block(
        &mut self,
        module: &mut Module,
        members: &[Member],
        binding: Option<u32>,
        _: Option<Range<u32>>,
    ) -> ReadMember {
        if let Some(binding) = binding {
            let block = self.buffer(module, Scalar::Int(32).into(), binding, false);
            module.add_name(block.variable(), "arguments");
            return Box::new(move |ir, _, member, steps| {
                let beyond = steps.map(|it| with_constant::<spirv::IMul>(ir, it.count, it.stride));
                let positions = words_of(ir, member).map(|position| match beyond {
                    Some(beyond) => with_constant::<spirv::IAdd>(ir, beyond, position),
                    None => ir.constant(position),
                });
                let positions: Vec<Value> = positions.collect();
                let words: Vec<Value> = positions.into_iter().map(|position| block.load(ir, position)).collect();
                from_words(ir, member.ty, &words)
            });
        }
        if self.purpose == Purpose::Export {
            // One argument for each member, as a user would write the kernel.
            for member in members {
                let value = stand_in(module, member.ty);
                module.add_name(value, &member.name);
                self.values.push(value);
            }
            let values = self.values.clone();
            return Box::new(move |ir, index, member, _| {
                let is_split = ir.component_width(member.ty) > ir.component_width(ir.type_of(values[index]));
                from_words(ir, member.ty, &values[index..=index + usize::from(is_split)])
            });
        }
        // One for each word, so that a launch needs no more than the bytes.
        let word = module.int_type(32);
        let count = members.last().map_or(0, |last| words_of(module, last).end);
        self.values = (0..count).map(|_| stand_in(module, word)).collect();
        let values = self.values.clone();
        Box::new(move |ir, _, member, _| {
            let words: Vec<Value> = words_of(ir, member).map(|position| values[position as usize]).collect();
            from_words(ir, member.ty, &words)
        })
    }

    fn built_in(&self, module: &mut Module, built_in: BuiltIn, mut ty: Type) -> Value {
        // Positions count in `size_t`.
        if let lanes @ 2.. = module.lanes(ty) {
            let size = module.int_type(64);
            ty = module.vector_type(size, lanes);
        }
        // Here `SubgroupSize` is smaller in a workgroup's last subgroup.
        let built_in = if built_in == BuiltIn::SubgroupSize { BuiltIn::SubgroupMaxSize } else { built_in };
        let variable = module.add_global(StorageClass::Input, ty);
        module.decorate(variable, Decoration::BuiltIn(built_in));
        module.decorate(variable, Decoration::Constant);
        variable
    }

    fn table(&self, module: &mut Module, constant: Value) -> Global {
        let table = Global::initialized(module, StorageClass::UniformConstant, constant);
        module.decorate(table.variable, Decoration::Constant);
        table
    }
}
