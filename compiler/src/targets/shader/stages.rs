//! The entry point of each stage: its modes, and the ports that its parameters and its result come to.

use super::ports::{Port, Rate, Side};
use super::{ClipSpace, endings, rules};
use crate::dialect::graphics::{Clear, Deliver, Outlet, StageBuiltIn, StageInput};
use crate::edit::words::with_constant;
use crate::layout::{Layout, Parts};
use crate::stage::{self, Group, MeshOutput, Stage, StripOutput, locate};
use crate::targets::common::{Purpose, Request};
use crate::{ParameterType, Share, Signature, dialect};
use spirula_ops::{self as spirv, BuiltIn, Decoration, ExecutionMode, Function, StorageClass};
use spirula_runtime::__private::Workaround;
use spirula_runtime::ir::{Builder, Module, Op, Rewrite, Scalar, Type, Value};
use spirula_runtime::{Error, Misuse};
use std::collections::HashMap;

/// The variables of one shader.
struct Ports<'a> {
    signature: &'a Signature,
    is_exported: bool,
    /// An input that says no more.
    plain: Side,
    /// By parameter.
    inputs: HashMap<u32, Vec<Port>>,
    /// By outlet.
    outputs: [Vec<Port>; 2],
    built_ins: HashMap<u32, Value>,
    modes: Vec<ExecutionMode>,
    /// Whether an invocation may end before it has delivered.
    may_stop: bool,
}

/// Gives the entry point, which is `function` or calls it.
pub fn expand(
    module: &mut Module,
    function: Function,
    request: &Request,
    clip_space: Option<ClipSpace>,
) -> Result<Function, Error> {
    let signature = request.signature;
    let stage = signature.stage;
    let is_exported = request.purpose == Purpose::Export;
    let flips = clip_space.is_some_and(|space| (space == ClipSpace::Vulkan) != signature.is_y_down);
    let culls_by_branch = request.target.needs(Workaround::CullByBranch);
    let returns = module.ops_within(function.op).filter(|&op| module.kind(op) == spirv::Return::KIND).count();
    let mut ports = Ports {
        signature,
        is_exported,
        plain: Side {
            class: StorageClass::Input,
            count: None,
            rate: Rate::Vertex,
            is_interpolated: false,
            flips,
            culls_by_branch,
        },
        inputs: HashMap::new(),
        outputs: Default::default(),
        built_ins: HashMap::new(),
        modes: signature.modes.to_vec(),
        may_stop: returns > 1 || module.ops::<Deliver>().count() < module.ops::<Clear>().count(),
    };
    let entry = endings::add(module, function, stage, signature.name)?;
    if !stage.is_kernel() {
        ports.declare_inputs(module)?;
        ports.declare_outputs(module)?;
        if stage == Stage::Vertex && clip_space == Some(ClipSpace::Vulkan) {
            ports.give_point_size(&mut module.at_start(module.blocks(function.op)[0]));
        }
        ports.check_reads(module)?;
        module.rewrite_all(|ir, op| ports.replace(ir, op))?;
    }
    let [x, y, z] = signature.workgroup_size;
    ports.modes.extend(stage.has_workgroups().then_some(ExecutionMode::LocalSize(x, y, z)));
    module.add_entry_point(
        stage.row().model,
        entry,
        if is_exported { signature.exported_name } else { signature.name },
    );
    ports.modes.into_iter().for_each(|mode| module.add_execution_mode(entry, mode));
    Ok(entry)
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

/// Vulkan wants every integer that a fragment shader reads to be flat, even a built-in one, and the built-ins that
/// change while a ray is traced to be volatile.
pub fn qualify_inputs(module: &mut Module, stage: Stage) {
    use BuiltIn::{RayTmaxKHR, SubgroupLocalInvocationId, SubgroupSize};
    let inputs = module.ops::<spirv::GlobalVariable>().filter(|it| it.storage_class(module) == StorageClass::Input);
    for variable in inputs.map(|it| it.result(module)).collect::<Vec<_>>() {
        let scalar = module.pointee(module.type_of(variable)).and_then(|ty| module.lane_scalar(ty));
        let is = |built_in| module.decorations(variable).any(|it| it == Decoration::BuiltIn(built_in));
        let decoration = match stage {
            Stage::Fragment if matches!(scalar, Some(Scalar::Int(_))) => Decoration::Flat,
            Stage::Intersection if is(RayTmaxKHR) => Decoration::Volatile,
            _ if stage >= Stage::RayGeneration && (is(SubgroupSize) || is(SubgroupLocalInvocationId)) => {
                Decoration::Volatile
            }
            _ => continue,
        };
        module.retain_decorations(variable, |it| it != decoration);
        module.decorate(variable, decoration);
    }
}

/// The groups of one value, before they have their locations.
struct Pending {
    groups: Vec<Group>,
    side: Side,
}

impl Ports<'_> {
    fn declare_inputs(&mut self, module: &mut Module) -> Result<(), Error> {
        let plain = self.plain;
        let mut pending = Vec::new();
        for (index, parameter) in (0..).zip(self.signature.parameters) {
            let name = parameter.name;
            let (groups, side) = match parameter.ty {
                ParameterType::Slice { element, share: Share::Vertex | Share::Instance, .. } if self.is_exported => {
                    let mut groups = element.groups(name);
                    parameter.marks.place(&mut groups);
                    (groups, plain)
                }
                ParameterType::Port(port) => match port {
                    stage::Port::Varyings(layout) => (layout.varyings(name), Side { is_interpolated: true, ..plain }),
                    stage::Port::Vertices(&Layout { parts: Parts::Array { element, len }, .. }) => {
                        self.modes.extend((self.signature.stage == Stage::Geometry).then(|| input_primitive(len)));
                        (element.varyings_after(BuiltIn::Position, name), Side { count: Some(len as u32), ..plain })
                    }
                    stage::Port::Patch(layout) => (layout.varyings(name), Side { rate: Rate::Patch, ..plain }),
                    stage::Port::Primitive(layout) => (layout.varyings(name), Side { rate: Rate::Primitive, ..plain }),
                    _ => continue,
                },
                _ => continue,
            };
            pending.push((index, Pending { groups, side }));
        }
        pending.sort_by_key(|(_, it)| it.side.rate != Rate::Vertex);
        let (parameters, pending): (Vec<u32>, _) = pending.into_iter().unzip();
        self.inputs = parameters.into_iter().zip(self.declare(module, pending)?).collect();
        Ok(())
    }

    fn declare_outputs(&mut self, module: &mut Module) -> Result<(), Error> {
        let Signature { stage, result, name, modes, .. } = *self.signature;
        let plain = Side { class: StorageClass::Output, ..self.plain };
        let vertex = |layout: &Layout, count| Pending {
            groups: layout.varyings_after(BuiltIn::Position, "out"),
            side: Side { count, is_interpolated: stage != Stage::TessellationControl, ..plain },
        };
        let output = self.signature.ports().find(|it| matches!(it, stage::Port::Strip(_) | stage::Port::Mesh(_)));
        let pending = match (stage, output) {
            (Stage::Vertex | Stage::TessellationEvaluation, _) => vec![vertex(result, None)],
            (Stage::TessellationControl, _) => {
                let count = modes
                    .iter()
                    .find_map(|it| if let &ExecutionMode::OutputVertices(it) = it { Some(it) } else { None });
                let pair = result.members("");
                let side = Side { rate: Rate::Patch, ..plain };
                vec![vertex(pair[0].layout, count), Pending { groups: pair[1].layout.varyings("patch"), side }]
            }
            (Stage::Fragment, _) => {
                let groups = result.targets();
                match groups.iter().filter(|it| it.marks.built_in == Some(BuiltIn::FragDepth)).count() {
                    0 => {}
                    _ if modes.contains(&ExecutionMode::EarlyFragmentTests) => {
                        let message =
                            format!("`{name}` returns a depth, which `early_fragment_tests` would ignore; remove one");
                        return Err(Misuse::Conflict.error(message));
                    }
                    1 => self.modes.push(ExecutionMode::DepthReplacing),
                    _ => return Err(Misuse::Conflict.error(format!("`{name}` returns two depths; a fragment has one"))),
                }
                self.modes.insert(0, ExecutionMode::OriginUpperLeft);
                vec![Pending { groups, side: plain }]
            }
            (_, Some(stage::Port::Strip(StripOutput { vertex: layout, corners, vertices }))) => {
                use ExecutionMode::*;
                self.modes.extend([
                    [OutputPoints, OutputLineStrip, OutputTriangleStrip][corners as usize - 1],
                    OutputVertices(vertices),
                ]);
                vec![vertex(layout, None)]
            }
            (_, Some(stage::Port::Mesh(MeshOutput { vertex: layout, primitive, corners, vertices, primitives }))) => {
                let (mode, indices) = match corners {
                    1 => (ExecutionMode::OutputPoints, BuiltIn::PrimitivePointIndicesEXT),
                    2 => (ExecutionMode::OutputLinesEXT, BuiltIn::PrimitiveLineIndicesEXT),
                    _ => (ExecutionMode::OutputTrianglesEXT, BuiltIn::PrimitiveTriangleIndicesEXT),
                };
                self.modes.extend([
                    mode,
                    ExecutionMode::OutputVertices(vertices),
                    ExecutionMode::OutputPrimitivesEXT(primitives),
                ]);
                let side = Side { count: Some(primitives), rate: Rate::Primitive, ..plain };
                vec![
                    vertex(layout, Some(vertices)),
                    Pending { groups: primitive.varyings_after(indices, "primitive"), side },
                ]
            }
            _ => Vec::new(),
        };
        let declared = self.declare(module, pending)?;
        self.outputs.iter_mut().zip(declared).for_each(|(outlet, ports)| *outlet = ports);
        Ok(())
    }

    /// The values of a whole patch or primitive are last, and start after all the locations of a vertex.
    fn declare(&self, module: &mut Module, mut pending: Vec<Pending>) -> Result<Vec<Vec<Port>>, Error> {
        if !self.is_exported {
            pending.iter_mut().flat_map(|it| &mut it.groups).for_each(|group| group.marks.location = None);
        }
        let (of_vertex, of_whole): (Vec<_>, Vec<_>) = pending.iter_mut().partition(|it| it.side.rate == Rate::Vertex);
        [of_vertex, of_whole]
            .into_iter()
            .fold(0, |first, values| locate(values.into_iter().flat_map(|it| &mut it.groups), first));
        rules::check_groups(
            self.signature,
            pending.iter().flat_map(|it| it.groups.iter().map(|group| (group, it.side))),
        )?;
        let ports = |Pending { groups, side }| groups.into_iter().map(|group| Port::new(module, group, side)).collect();
        Ok(pending.into_iter().map(ports).collect())
    }

    fn check_reads(&self, module: &Module) -> Result<(), Error> {
        for input in module.ops::<StageInput>() {
            let parameter = input.parameter(module);
            let offset = input.offset(module) as usize;
            let mut read = self.inputs[&parameter].iter().filter(|port| port.group.lane_at(offset).is_some());
            read.try_for_each(|port| rules::check_read(self.signature, parameter, &port.group))?;
        }
        Ok(())
    }

    /// Vulkan draws no point without a size.
    fn give_point_size(&self, ir: &mut Builder) {
        if self.outputs[0].iter().all(|port| port.group.marks.built_in != Some(BuiltIn::PointSize)) {
            let float = ir.float_type(32);
            let one = ir.constant(1f32);
            let size = ir.add_global(StorageClass::Output, float);
            ir.decorate(size, Decoration::BuiltIn(BuiltIn::PointSize));
            spirv::Store::build(ir, size, one, None);
        }
    }

    fn replace(&mut self, ir: &mut Builder, op: Op) -> Rewrite {
        if let Some(deliver) = ir.op_as::<Deliver>(op) {
            let index = deliver.index(ir);
            let mut scalars = &deliver.scalars(ir)[..];
            for port in &mut self.outputs[deliver.outlet(ir) as usize] {
                port.store(ir, index, scalars.split_off(..port.group.lanes).expect("each group has its scalars"));
            }
            return Rewrite::Erase;
        }
        if let Some(clear) = ir.op_as::<Clear>(op) {
            // A position of zero leaves a primitive no area, and so do equal indices. Levels of zero discard a patch.
            let index = clear.index(ir);
            let outlet: Outlet = clear.outlet(ir);
            let is_mesh = self.signature.stage == Stage::Mesh;
            let ports =
                self.outputs[outlet as usize].iter_mut().filter(|it| !is_mesh || it.group.marks.built_in.is_some());
            ports.filter(|_| self.may_stop).for_each(|port| port.clear(ir, index));
            return Rewrite::Erase;
        }
        let kind = ir.kind(op);
        let Some(ty) = ir.result(op).map(|result| ir.type_of(result)) else { return Rewrite::Keep };
        Rewrite::Replace(if let Some(input) = ir.op_as::<StageInput>(op) {
            let ports = self.inputs.get_mut(&input.parameter(ir)).expect("each input has been declared");
            let offset = input.offset(ir) as usize;
            let found = ports.iter_mut().find_map(|port| Some((port.group.lane_at(offset)?, port)));
            let (lane, port) = found.expect("each scalar is in a group");
            port.load(ir, input.index(ir), lane, ty)
        } else if let Some(built_in) = ir.op_as::<StageBuiltIn>(op) {
            let built_in = BuiltIn::from_word(built_in.built_in(ir)).expect("the library asks for a built-in");
            self.built_in(ir, built_in, ty)
        } else if let (Some(unknown), dialect::NumWorkgroups::KIND) = (self.signature.stage.row().unknown, kind) {
            // The compiler asks only because this is never zero, and no driver knows that.
            let number = self.word_of(ir, unknown, 1);
            with_constant::<spirv::IAdd>(ir, number, 1)
        } else if kind == dialect::GlobalId::KIND && !self.signature.stage.has_workgroups() {
            // What the panic buffer has for one: the vertex and the instance, or the column and the row.
            let axis = ir.operand_values(op).next().and_then(|axis| ir.constant_bits(axis));
            match (self.signature.stage, axis) {
                (Stage::Vertex, Some(0)) => self.word_of(ir, BuiltIn::VertexIndex, 0),
                (Stage::Vertex, Some(1)) => self.word_of(ir, BuiltIn::InstanceIndex, 0),
                (Stage::Fragment, Some(axis @ (0 | 1))) => self.word_of(ir, BuiltIn::FragCoord, axis as u32),
                _ => ir.constant(0u32),
            }
        } else {
            return Rewrite::Keep;
        })
    }

    fn built_in(&mut self, ir: &mut Builder, built_in: BuiltIn, ty: Type) -> Value {
        // A fragment may also have it among the values of its primitive, and can declare it only once.
        let mut ports = self.inputs.values_mut().flatten().filter(|_| self.signature.stage == Stage::Fragment);
        if let Some(port) = ports.find(|port| port.group.marks.built_in == Some(built_in)) {
            let index = ir.constant(0u32);
            return port.load(ir, index, 0, ty);
        }
        let variable = *self.built_ins.entry(built_in.word()).or_insert_with(|| {
            let variable = ir.add_global(StorageClass::Input, ty);
            ir.decorate(variable, Decoration::BuiltIn(built_in));
            ir.add_name(variable, &format!("{built_in:?}"));
            variable
        });
        spirv::Load::build(ir, ty, variable, None).result(ir)
    }

    /// A built-in as an integer, or one `lane` of it if it is a vector.
    fn word_of(&mut self, ir: &mut Builder, built_in: BuiltIn, lane: u32) -> Value {
        let word = ir.int_type(32);
        let (element, lanes) = match built_in {
            BuiltIn::FragCoord => (ir.float_type(32), 4),
            BuiltIn::LaunchIdKHR => (word, 3),
            _ => return self.built_in(ir, built_in, word),
        };
        let vector = ir.vector_type(element, lanes);
        let all = self.built_in(ir, built_in, vector);
        let along = spirv::CompositeExtract::build(ir, element, all, &[lane]).result(ir);
        if element == word { along } else { spirv::ConvertFToU::build(ir, word, along).result(ir) }
    }
}

/// What a geometry shader takes, by the number of its vertices.
fn input_primitive(vertices: usize) -> ExecutionMode {
    match vertices {
        1 => ExecutionMode::InputPoints,
        2 => ExecutionMode::InputLines,
        3 => ExecutionMode::Triangles,
        4 => ExecutionMode::InputLinesAdjacency,
        _ => ExecutionMode::InputTrianglesAdjacency,
    }
}
