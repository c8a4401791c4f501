//! The entry point of each stage, and the variables that a shader's values pass through.

use crate::dialect::graphics::{Deliver, StageBuiltIn, StageInput};
use crate::edit::words::{from_words, with_constant};
use crate::layout::Marks;
use crate::stage::{Group, Stage};
use crate::{ParameterType, Share, Signature, dialect};
use spirula_ops::{self as spirv, BuiltIn, Decoration, ExecutionMode, Function, StorageClass, types};
use spirula_runtime::ir::{Builder, Module, Op, Rewrite, Scalar, Type, Value};
use spirula_runtime::{Error, Misuse};
use std::collections::{HashMap, HashSet};

/// An input or an output.
struct Port {
    group: Group,
    variable: Value,
}

/// The variables of one shader.
struct Ports {
    stage: Stage,
    /// By parameter.
    inputs: HashMap<u32, Vec<Port>>,
    outputs: Vec<Port>,
    built_ins: HashMap<u32, Value>,
    /// Whether y is down in the target's clip space.
    flips: bool,
}

/// Makes `function` the entry point. `has_attributes` says whether the pipeline reads the vertex buffers for it.
pub fn expand(
    module: &mut Module,
    function: Function,
    signature: &Signature,
    flips: bool,
    has_attributes: bool,
) -> Result<(), Error> {
    let stage = signature.stage;
    module.add_entry_point(stage.row().model, function, signature.name);
    stage.row().mode.into_iter().for_each(|mode| module.add_execution_mode(function, mode));
    if stage.is_dispatched() {
        let [x, y, z] = signature.workgroup_size;
        module.add_execution_mode(function, ExecutionMode::LocalSize(x, y, z));
        return Ok(());
    }
    let mut ports = Ports { stage, inputs: HashMap::new(), outputs: Vec::new(), built_ins: HashMap::new(), flips };
    ports.declare_inputs(module, signature, has_attributes);
    ports.declare_outputs(module, function, signature)?;
    if let Stage::Fragment(_) = stage {
        discard_unless_delivered(module, function);
    } else {
        ports.start_vertex(&mut module.at_start(module.blocks(function.op)[0]));
    }
    module.rewrite_all(|ir, op| ports.replace(ir, op))
}

/// The two stages of a draw number their bindings apart, so each needs a descriptor set of its own.
pub fn move_to_own_set(module: &mut Module, stage: Stage) {
    if stage.group() == 0 {
        return;
    }
    let is_set = |decoration| matches!(decoration, Decoration::DescriptorSet(_));
    for variable in module.ops::<spirv::GlobalVariable>().map(|it| it.result(module)).collect::<Vec<_>>() {
        if module.decorations(variable).any(is_set) {
            module.retain_decorations(variable, |it| !is_set(it));
            module.decorate(variable, Decoration::DescriptorSet(stage.group()));
        }
    }
}

/// Vulkan wants every integer that a fragment shader reads to be flat, even a built-in one.
pub fn make_integers_flat(module: &mut Module, stage: Stage) {
    let is_integer_input = |&variable: &Value| {
        let pointer = module.type_of(variable);
        let scalar = module.pointee(pointer).and_then(|ty| module.lane_scalar(ty));
        module.storage_class(pointer) == Some(StorageClass::Input) && matches!(scalar, Some(Scalar::Int(_)))
    };
    let variables = module.ops::<spirv::GlobalVariable>().map(|it| it.result(module)).filter(is_integer_input);
    for variable in variables.filter(|_| matches!(stage, Stage::Fragment(_))).collect::<Vec<_>>() {
        module.retain_decorations(variable, |it| it != Decoration::Flat);
        module.decorate(variable, Decoration::Flat);
    }
}

impl Ports {
    fn declare_inputs(&mut self, module: &mut Module, signature: &Signature, has_attributes: bool) {
        let mut locations = 0..;
        for (index, parameter) in (0..).zip(signature.parameters) {
            let (layout, is_varying) = match parameter.ty {
                ParameterType::Varyings(layout) => (layout, true),
                ParameterType::Slice { element, share: Share::Vertex | Share::Instance, .. } if has_attributes => {
                    (element, false)
                }
                _ => continue,
            };
            let ports = layout.groups(parameter.name).into_iter().zip(&mut locations).map(|(group, location)| {
                Port::declare(module, StorageClass::Input, group, Decoration::Location(location), is_varying)
            });
            self.inputs.insert(index, ports.collect());
        }
    }

    fn declare_outputs(&mut self, module: &mut Module, function: Function, signature: &Signature) -> Result<(), Error> {
        let (Stage::Vertex(layout) | Stage::Fragment(layout)) = self.stage else { return Ok(()) };
        let is_vertex = matches!(self.stage, Stage::Vertex(_));
        let class = StorageClass::Output;
        if is_vertex {
            let name = "position".to_owned();
            let ty = crate::syntax::ScalarType::F32;
            let group = Group { name, offset: 0, ty, lanes: 4, marks: Marks::NONE };
            self.outputs.push(Port::declare(module, class, group, Decoration::BuiltIn(BuiltIn::Position), false));
        }
        let mut location = 0;
        let mut has_depth = false;
        for group in layout.groups("out") {
            let place = if !group.marks.has(Marks::DEPTH) {
                location += 1;
                Decoration::Location(location - 1)
            } else if std::mem::replace(&mut has_depth, true) {
                return Err(
                    Misuse::Conflict.error(format!("`{}` returns two depths; a fragment has one", signature.name))
                );
            } else {
                module.add_execution_mode(function, ExecutionMode::DepthReplacing);
                Decoration::BuiltIn(BuiltIn::FragDepth)
            };
            self.outputs.push(Port::declare(module, class, group, place, is_vertex));
        }
        Ok(())
    }

    /// A vertex that panics keeps the position zero, which leaves its primitives no area.
    fn start_vertex(&mut self, ir: &mut Builder) {
        for port in &self.outputs {
            let ty = port.ty(ir);
            let zeros = ir.constant_null(ty);
            spirv::Store::build(ir, port.variable, zeros, None);
        }
        if self.flips {
            // Vulkan draws no point without a size.
            let float = ir.float_type(32);
            let one = ir.constant(1f32);
            let size = ir.add_global(StorageClass::Output, float);
            ir.decorate(size, Decoration::BuiltIn(BuiltIn::PointSize));
            spirv::Store::build(ir, size, one, None);
        }
    }

    fn replace(&mut self, ir: &mut Builder, op: Op) -> Rewrite {
        if let Some(deliver) = ir.op_as::<Deliver>(op) {
            self.deliver(ir, deliver.scalars(ir));
            return Rewrite::Erase;
        }
        let (kind, Some(ty)) = (ir.kind(op), ir.result(op).map(|result| ir.type_of(result))) else {
            return Rewrite::Keep;
        };
        Rewrite::Replace(if let Some(input) = ir.op_as::<StageInput>(op) {
            let ports = &self.inputs[&input.parameter(ir)];
            let offset = input.offset(ir) as usize;
            let found = ports.iter().find_map(|port| Some((port, port.group.lane_at(offset)?)));
            let (port, lane) = found.expect("each scalar is in a group");
            port.load(ir, lane, ty)
        } else if let Some(built_in) = ir.op_as::<StageBuiltIn>(op) {
            self.built_in(ir, built_in.built_in(ir), ty)
        } else if kind == dialect::GlobalId::KIND {
            let axis = ir.operand_values(op).next().and_then(|axis| ir.constant_bits(axis));
            self.position(ir, axis.unwrap_or(0) as u32)
        } else if kind == dialect::NumWorkgroups::KIND {
            // The compiler asks only because this is never zero, and no driver knows that.
            let position = self.position(ir, 1);
            with_constant::<spirv::IAdd>(ir, position, 1)
        } else {
            return Rewrite::Keep;
        })
    }

    fn deliver(&self, ir: &mut Builder, mut scalars: Vec<Value>) {
        if let (Stage::Vertex(_), true) = (self.stage, self.flips) {
            let float = ir.float_type(32);
            scalars[1] = spirv::FNegate::build(ir, float, scalars[1]).result(ir);
        }
        let mut scalars = scalars.into_iter();
        for port in &self.outputs {
            let lane = lane_type(ir, &port.group);
            let ty = port.ty(ir);
            let lanes: Vec<_> = scalars.by_ref().take(port.group.lanes).map(|it| from_words(ir, lane, &[it])).collect();
            let value = if ty == lane { lanes[0] } else { spirv::CompositeConstruct::build(ir, ty, &lanes).result(ir) };
            spirv::Store::build(ir, port.variable, value, None);
        }
    }

    fn built_in(&mut self, ir: &mut Builder, word: u32, ty: Type) -> Value {
        let variable = *self.built_ins.entry(word).or_insert_with(|| {
            let built_in = BuiltIn::from_word(word).expect("the library asks for a built-in");
            let variable = ir.add_global(StorageClass::Input, ty);
            ir.decorate(variable, Decoration::BuiltIn(built_in));
            ir.add_name(variable, &format!("{built_in:?}"));
            variable
        });
        spirv::Load::build(ir, ty, variable, None).result(ir)
    }

    /// What the panic buffer has for a global id: the vertex and the instance, or the column and the row.
    fn position(&mut self, ir: &mut Builder, axis: u32) -> Value {
        let word = ir.int_type(32);
        let float = ir.float_type(32);
        match (self.stage, axis) {
            (Stage::Vertex(_), 0) => self.built_in(ir, BuiltIn::VertexIndex.word(), word),
            (Stage::Vertex(_), 1) => self.built_in(ir, BuiltIn::InstanceIndex.word(), word),
            (_, 0 | 1) => {
                let vector = ir.vector_type(float, 4);
                let position = self.built_in(ir, BuiltIn::FragCoord.word(), vector);
                let along = spirv::CompositeExtract::build(ir, float, position, &[axis]).result(ir);
                spirv::ConvertFToU::build(ir, word, along).result(ir)
            }
            _ => ir.constant(0u32),
        }
    }
}

impl Port {
    fn declare(module: &mut Module, class: StorageClass, group: Group, place: Decoration, is_varying: bool) -> Self {
        let lane = lane_type(module, &group);
        let ty = if group.lanes == 1 { lane } else { module.vector_type(lane, group.lanes as u32) };
        let variable = module.add_global(class, ty);
        module.add_name(variable, &group.name);
        module.decorate(variable, place);
        let interpolation = match group.marks {
            _ if !is_varying => vec![],
            marks if marks.has(Marks::FLAT) || !group.is_float() => vec![Decoration::Flat],
            marks => {
                let point = if marks.has(Marks::SAMPLE) { Decoration::Sample } else { Decoration::Centroid };
                let point = marks.has(Marks::SAMPLE.and(Marks::CENTROID)).then_some(point);
                point.into_iter().chain(marks.has(Marks::LINEAR).then_some(Decoration::NoPerspective)).collect()
            }
        };
        interpolation.into_iter().for_each(|decoration| module.decorate(variable, decoration));
        Self { group, variable }
    }

    fn ty(&self, module: &Module) -> Type {
        module.pointee(module.type_of(self.variable)).expect("a variable is a pointer")
    }

    fn load(&self, ir: &mut Builder, lane: usize, wanted: Type) -> Value {
        let ty = self.ty(ir);
        let own = lane_type(ir, &self.group);
        let mut value = spirv::Load::build(ir, ty, self.variable, None).result(ir);
        if ty != own {
            value = spirv::CompositeExtract::build(ir, own, value, &[lane as u32]).result(ir);
        }
        from_words(ir, wanted, &[value])
    }
}

/// The sign of a variable must be that of its vertex format or its target.
pub fn lane_type(module: &mut Module, group: &Group) -> Type {
    if group.is_float() {
        module.float_type(32)
    } else {
        module.intern(types::Integer { width: 32, signed: group.is_signed() })
    }
}

/// A fragment that was discarded or has panicked returns early, and must leave its targets as they are.
fn discard_unless_delivered(module: &mut Module, function: Function) {
    // Blocks come after those that dominate them, so one pass follows every edge but those that close a loop.
    let mut delivered = HashSet::new();
    for block in module.blocks(function.op).to_vec() {
        let Some(end) = module.terminator(block) else { continue };
        if delivered.contains(&block) || module.ops_in(block).any(|op| module.kind(op) == Deliver::KIND) {
            delivered.extend(module.successors(end).map(|edge| edge.block));
        } else if module.kind(end) == spirv::Return::KIND {
            module.erase(end);
            spirv::Kill::build(&mut module.at_end(block));
        }
    }
}
