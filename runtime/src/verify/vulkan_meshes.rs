//! Mesh shaders in Vulkan: their outputs are arrays, and agree with their modes.

use super::Verifier;
use super::calls::CallGraph;
use super::modes::Modes;
use super::vulkan_built_ins::{Found, built_ins_of};
use crate::analysis::inspect::{Variable, is_decorated};
use crate::analysis::opcode::{self, TYPE_ARRAY};
use crate::builtin::ExecutionModel::*;
use crate::builtin::{BuiltIn, Decoration, EntryPoint, ExecutionMode, StorageClass};
use crate::ir::Value;

/// The parameter of `OutputVertices` or `OutputPrimitivesEXT`.
fn most(modes: &Modes, function: Value, name: &'static str) -> Option<u64> {
    match *modes.get(function, name)? {
        ExecutionMode::OutputVertices(count) | ExecutionMode::OutputPrimitivesEXT(count) => Some(count.into()),
        _ => None,
    }
}

/// The mode of a mesh whose primitives the built-in lists.
fn topology(built_in: BuiltIn) -> Option<&'static str> {
    match built_in {
        BuiltIn::PrimitivePointIndicesEXT => Some("OutputPoints"),
        BuiltIn::PrimitiveLineIndicesEXT => Some("OutputLinesEXT"),
        BuiltIn::PrimitiveTriangleIndicesEXT => Some("OutputTrianglesEXT"),
        _ => None,
    }
}

fn is_per_primitive(built_in: BuiltIn) -> bool {
    use BuiltIn::*;
    matches!(built_in, PrimitiveId | Layer | ViewportIndex | CullPrimitiveEXT | PrimitiveShadingRateKHR)
}

impl Verifier<'_> {
    pub(super) fn meshes(&mut self, calls: &CallGraph, modes: &Modes, entries: &[EntryPoint]) {
        let module = self.module;
        let first_of = |models: [_; 2]| entries.iter().find(|entry| models.contains(&entry.model(module)));
        if let Some(older) = first_of([TaskEXT, MeshEXT]).and(first_of([TaskNV, MeshNV])) {
            self.fault(older.op, "in Vulkan, a module can't have both the EXT and the NV models of meshes and tasks");
        }
        for entry in entries.iter().filter(|entry| entry.model(module) == MeshEXT) {
            let function = entry.function(module);
            for &op in calls.reached_from([function]).into_iter().flat_map(|node| &node.mesh_counts) {
                for (count, name) in module.operand_values(op).zip(["OutputVertices", "OutputPrimitivesEXT"]) {
                    if let Some((count, most)) = module.constant_bits(count).zip(most(modes, function, name))
                        && count > most
                    {
                        self.fault(op, format!("it asks for {count}, and the `{name}` of its entry point is {most}"));
                    }
                }
            }
        }
    }

    pub(super) fn mesh_interface(&mut self, modes: &Modes, entry: EntryPoint, interface: &[Variable]) {
        if entry.model(self.module) == MeshEXT {
            for &output in interface.iter().filter(|variable| variable.class == StorageClass::Output) {
                self.mesh_output(modes, entry.function(self.module), output);
            }
        }
    }

    fn mesh_output(&mut self, modes: &Modes, function: Value, output: Variable) {
        let module = self.module;
        let Some(array) = output.data.filter(|&data| opcode::of_type(module, data) == TYPE_ARRAY) else {
            return self.fault(output.op, "in Vulkan, an output of `MeshEXT` must be an array");
        };
        let lengths = module.member_count(array).zip(most(modes, function, "OutputPrimitivesEXT"));
        for Found { built_in, subject, .. } in built_ins_of(module, output) {
            let is_marked =
                [subject, output.value.into()].iter().any(|&it| is_decorated(module, it, Decoration::PerPrimitiveEXT));
            let rule = match (topology(built_in), lengths) {
                (None, _) if !is_per_primitive(built_in) => continue,
                (None, _) if !is_marked => "must be `PerPrimitiveEXT`".to_owned(),
                (Some(mode), _) if modes.get(function, mode).is_none() => format!("needs the mode `{mode}`"),
                (_, Some((length, wanted))) if length != wanted => {
                    format!("must have {wanted} elements, as `OutputPrimitivesEXT` says, not {length}")
                }
                _ => continue,
            };
            self.fault(output.op, format!("in a mesh in Vulkan, `{built_in:?}` {rule}"));
        }
    }
}
