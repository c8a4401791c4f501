//! A shader's global variables, in OpenCL's terms: arguments of the kernel, constant memory and `size_t` built-ins.

use crate::legalize::Purpose;
use crate::legalize::words::from_words;
use spirula_ops::{self as spirv, BuiltIn, Decoration, GlobalVariable, StorageClass};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Rewrite, Subject, Type, Value};
use std::collections::HashMap;

/// What a variable has become.
enum Converted {
    /// A pointer to the first element.
    Buffer(Value),
    Block(Block),
    /// The same variable, in constant memory.
    Table,
    /// A built-in that has this wider type.
    Widened(Type),
}

/// Where the members of the argument block are.
enum Block {
    /// One argument for each, as a user would write the kernel.
    Members(Vec<Value>),
    /// One argument for each word, so that a launch needs no more than the bytes.
    Words(Vec<Value>),
    /// Behind a pointer to words.
    Bound(Value),
}

/// Gives a global value that stands for each argument of the kernel: buffers by their bindings, then what a shader has
/// in push constants.
pub fn convert(module: &mut Module, purpose: Purpose) -> Result<Vec<Value>, Error> {
    let mut arguments = Vec::new();
    let mut bound = Vec::new();
    let mut converted = HashMap::new();
    for variable in module.ops::<GlobalVariable>().collect::<Vec<_>>() {
        let value = variable.result(module);
        let class = variable.storage_class(module);
        let pointee = pointee(module, value);
        let outcome = match class {
            StorageClass::StorageBuffer | StorageClass::Uniform => {
                let array = module.member_type(pointee, 0).filter(|_| class == StorageClass::StorageBuffer);
                let element = array.and_then(|array| module.member_type(array, 0));
                let element = element.unwrap_or_else(|| module.int_type(32));
                let ty = module.pointer_type(StorageClass::CrossWorkgroup, element);
                let pointer = stand_in(module, ty, value.into());
                bound.push((binding(module, value), pointer));
                if array.is_some() { Converted::Buffer(pointer) } else { Converted::Block(Block::Bound(pointer)) }
            }
            StorageClass::PushConstant => Converted::Block(spread(module, pointee, purpose, &mut arguments)),
            StorageClass::Private => make_constant(module, variable),
            StorageClass::Input if let Some(wide) = convert_built_in(module, value) => Converted::Widened(wide),
            _ => continue,
        };
        converted.insert(value, outcome);
    }
    bound.sort();
    arguments.splice(..0, bound.into_iter().map(|(_, pointer)| pointer));

    module.rewrite(|ir, load: spirv::Load| convert_load(ir, load, &converted))?;
    module.rewrite_all(|ir, op| {
        let base = ir.op_as::<spirv::AccessChain>(op).map(|chain| chain.base(ir)).or(ir.result(op));
        match (ir.op_as::<spirv::AccessChain>(op), base.and_then(|base| converted.get(&base))) {
            (Some(chain), Some(&Converted::Buffer(first))) => {
                let old = chain.result(ir);
                let index = chain.indices(ir)[1];
                let ty = ir.type_of(first);
                ir.set_type(old, ty);
                Rewrite::Replace(element_at(ir, first, index))
            }
            (Some(chain), Some(Converted::Table)) => {
                let result = chain.result(ir);
                point_to_constant(ir, result);
                Rewrite::Keep
            }
            (_, Some(Converted::Buffer(_) | Converted::Block(_))) => Rewrite::Erase,
            _ => Rewrite::Keep,
        }
    })?;
    Ok(arguments)
}

fn pointee(module: &Module, pointer: Value) -> Type {
    module.pointee(module.type_of(pointer)).expect("a variable or an access chain is a pointer")
}

fn binding(module: &Module, variable: Value) -> Option<u32> {
    module.decorations(variable).find_map(|found| if let Decoration::Binding(at) = found { Some(at) } else { None })
}

fn offset(module: &Module, block: Type, member: u32) -> u32 {
    let mut decorations = module.decorations(Subject::Member(block, member));
    decorations.find_map(|found| if let Decoration::Offset(at) = found { Some(at) } else { None }).unwrap_or(0)
}

fn stand_in(module: &mut Module, ty: Type, namesake: Subject) -> Value {
    let body = module.body();
    let value = spirv::Undef::build(&mut module.at_end(body), ty).result(module);
    copy_name(module, namesake, value);
    value
}

pub fn copy_name(module: &mut Module, from: Subject, to: Value) {
    let name = module.names(from).next().map(str::to_owned);
    name.into_iter().for_each(|name| module.add_name(to, &name));
}

/// Makes `arguments` of a block's members.
fn spread(module: &mut Module, block: Type, purpose: Purpose, arguments: &mut Vec<Value>) -> Block {
    let members: Vec<_> = (0..).map_while(|index| Some((index, module.member_type(block, index)?))).collect();
    if purpose == Purpose::Export {
        *arguments = members.iter().map(|&(index, ty)| stand_in(module, ty, Subject::Member(block, index))).collect();
        return Block::Members(arguments.clone());
    }
    let words = members.last().map_or(0, |&(index, ty)| offset(module, block, index) / 4 + words_in(module, ty));
    let word = module.int_type(32);
    *arguments = (0..words).map(|_| stand_in(module, word, word.into())).collect();
    Block::Words(arguments.clone())
}

fn words_in(module: &Module, scalar: Type) -> u32 {
    module.component_width(scalar).map_or(1, |bits| bits / 32)
}

/// The only private variables are tables, which are never written.
fn make_constant(module: &mut Module, variable: GlobalVariable) -> Converted {
    let value = variable.result(module);
    let mut operands = module.operands(variable.op).to_vec();
    operands[0] = StorageClass::UniformConstant.word().into();
    module.set_operands(variable.op, &operands);
    module.decorate(value, Decoration::Constant);
    point_to_constant(module, value);
    Converted::Table
}

fn point_to_constant(module: &mut Module, pointer: Value) {
    let ty = module.pointer_type(StorageClass::UniformConstant, pointee(module, pointer));
    module.set_type(pointer, ty);
}

/// Gives the variable's new type, if OpenCL counts this built-in in `size_t`.
fn convert_built_in(module: &mut Module, variable: Value) -> Option<Type> {
    let found =
        module.decorations(variable).find_map(|it| if let Decoration::BuiltIn(it) = it { Some(it) } else { None });
    module.decorate(variable, Decoration::Constant);
    let size = module.int_type(64);
    let wide = match found? {
        BuiltIn::GlobalInvocationId | BuiltIn::LocalInvocationId | BuiltIn::WorkgroupId | BuiltIn::NumWorkgroups => {
            module.vector_type(size, 3)
        }
        BuiltIn::LocalInvocationIndex => size,
        // Here `SubgroupSize` is smaller in a workgroup's last subgroup.
        BuiltIn::SubgroupSize => {
            module.retain_decorations(variable, |found| found == Decoration::Constant);
            module.decorate(variable, Decoration::BuiltIn(BuiltIn::SubgroupMaxSize));
            return None;
        }
        _ => return None,
    };
    let pointer = module.pointer_type(StorageClass::Input, wide);
    module.set_type(variable, pointer);
    Some(wide)
}

fn convert_load(ir: &mut Builder, load: spirv::Load, converted: &HashMap<Value, Converted>) -> Option<Value> {
    let pointer = load.pointer(ir);
    let ty = ir.type_of(load.result(ir));
    if let Some(&Converted::Widened(wide)) = converted.get(&pointer) {
        let value = spirv::Load::build(ir, wide, pointer, None).result(ir);
        return Some(spirv::UConvert::build(ir, ty, value).result(ir));
    }
    let chain = ir.defined_by::<spirv::AccessChain>(pointer)?;
    let Converted::Block(block) = converted.get(&chain.base(ir))? else { return None };
    let member = ir.constant_bits(chain.indices(ir)[0])? as u32;
    let first = offset(ir, pointee(ir, chain.base(ir)), member) / 4;
    let positions = first..first + words_in(ir, ty);
    let words: Vec<_> = match *block {
        Block::Members(ref members) => return Some(members[member as usize]),
        Block::Words(ref words) => positions.map(|position| words[position as usize]).collect(),
        Block::Bound(start) => {
            let load = |position| {
                let word = ir.int_type(32);
                let position = ir.constant(position);
                let pointer = element_at(ir, start, position);
                spirv::Load::build(ir, word, pointer, None).result(ir)
            };
            positions.map(load).collect()
        }
    };
    Some(from_words(ir, ty, &words))
}

/// An index counts as signed, so one of 32 bits would reach only half of the largest buffer.
fn element_at(ir: &mut Builder, first: Value, index: Value) -> Value {
    let size = ir.int_type(64);
    let ty = ir.type_of(first);
    let index = spirv::UConvert::build(ir, size, index).result(ir);
    spirv::InBoundsPtrAccessChain::build(ir, ty, first, index, &[]).result(ir)
}
