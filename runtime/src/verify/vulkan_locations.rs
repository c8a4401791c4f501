//! The inputs and outputs of a graphics stage: each has a location, none overlap, and interpolation makes sense.

use super::Verifier;
use super::contents::{Contents, Part, held_by};
use crate::analysis::inspect::*;
use crate::analysis::opcode::{self, *};
use crate::builtin::{Decoration, EntryPoint, ExecutionModel, StorageClass};
use crate::ir::{Module, Scalar, Subject, Type};
use ExecutionModel::*;
use std::collections::BTreeMap;
use std::ops::Range;

/// How much of an interface a type takes.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    locations: u64,
    /// The components that it takes in every one of those locations.
    components: u32,
}

impl Footprint {
    pub fn of_each_type(module: &Module, contents: &Contents) -> Vec<Self> {
        let mut all = vec![Self { locations: 1, components: 1 }; module.type_count()];
        for &ty in &contents.inner_first {
            let first = held_by(module, ty).next();
            let inner = first.map_or(all[ty.index()], |inner| all[inner.index()]);
            let times = |count: u64| inner.locations.saturating_mul(count);
            all[ty.index()] = match opcode::of_type(module, ty) {
                TYPE_INT | TYPE_FLOAT if module.number_width(ty) == Some(64) => Self { locations: 1, components: 2 },
                TYPE_VECTOR => match inner.components.saturating_mul(module.lanes(ty)) {
                    components @ ..=4 => Self { locations: 1, components },
                    components => Self { locations: 2, components: (components - 4).min(4) },
                },
                TYPE_MATRIX => Self { locations: times(field(module, ty, 1).unwrap_or(1).into()), ..inner },
                TYPE_ARRAY => Self { locations: times(module.member_count(ty).unwrap_or(1)), ..inner },
                TYPE_STRUCT => {
                    let sizes = held_by(module, ty).map(|member| all[member.index()].locations);
                    Self { locations: sizes.fold(0, u64::saturating_add), components: 4 }
                }
                _ => inner,
            };
        }
        all
    }
}

/// Locations that can't clash with those of another lane.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lane {
    is_output: bool,
    is_patch: bool,
    blend_index: u32,
    stream: u32,
    component: u32,
}

struct Claim {
    locations: Range<u64>,
    by: Variable,
}

impl Verifier<'_> {
    pub(super) fn locations(&mut self, entry: EntryPoint, interface: &[Variable]) {
        let module = self.module;
        let model = entry.model(self.module);
        if !matches!(model, Vertex | TessellationControl | TessellationEvaluation | Geometry | Fragment) {
            return;
        }
        let mut lanes = BTreeMap::<Lane, Vec<Claim>>::new();
        for &variable in interface.iter().filter(|variable| variable.is_input_or_output()) {
            let Some(data) = variable.data else { continue };
            self.interpolation(variable, data, model);
            let has = |decoration| is_decorated(module, variable.value, decoration);
            let is_output = variable.class == StorageClass::Output;
            let is_patch = has(Decoration::Patch);
            let is_per_vertex = match model {
                TessellationControl => !is_patch,
                TessellationEvaluation => !is_output && !is_patch,
                Geometry => !is_output,
                _ => has(Decoration::PerVertexKHR),
            };
            let data = if is_per_vertex { without_array(module, data) } else { data };
            let blend_index = parameter!(module, variable.value, Index);
            if blend_index.is_some() && is_output && model != Fragment {
                self.fault(variable.op, "`Index` is only for an output of `Fragment`");
            }
            let blend_index = blend_index.unwrap_or(0);
            let stream = parameter!(module, variable.value, Stream).unwrap_or(0);
            for (subject, ty, location) in self.placed_parts(variable, data) {
                let Footprint { locations, components } = self.footprints[ty.index()];
                let first = parameter!(module, subject, Component).unwrap_or(0);
                if subject != variable.value.into() && self.contents.has(ty, Part::Location) {
                    self.fault(variable.op, "in Vulkan, a struct inside its block can't have a `Location` on a member");
                }
                for component in first..first.saturating_add(components).min(4) {
                    let locations = u64::from(location)..locations.saturating_add(location.into());
                    let lane = Lane { is_output, is_patch, blend_index, stream, component };
                    lanes.entry(lane).or_default().push(Claim { locations, by: variable });
                }
            }
        }
        self.clashes(lanes.into_values());
    }

    fn clashes(&mut self, lanes: impl IntoIterator<Item = Vec<Claim>>) {
        let mut clashes = BTreeMap::new();
        for mut claims in lanes {
            claims.sort_by_key(|claim| claim.locations.start);
            let mut free = 0;
            for Claim { locations, by } in claims {
                if locations.start < free {
                    clashes.entry(by.op).or_insert(locations.start);
                }
                free = free.max(locations.end);
            }
        }
        for (op, location) in clashes {
            self.fault(op, format!("something else in the interface of its entry point has `Location` {location}"));
        }
    }

    pub(super) fn unusable_component(&self, subject: Subject, first: u32) -> Option<&'static str> {
        let module = self.module;
        let whole = match subject {
            Subject::Member(ty, index) => module.member_type(ty, index)?,
            Subject::Value(value) => Variable::behind(module, value)?.data?,
            _ => return None,
        };
        let ty = self.contents.without_arrays(whole);
        let width = if module.component_width(ty) == Some(64) { 2 } else { 1 };
        let taken = module.member_count(ty).unwrap_or(1).saturating_mul(width);
        let is_plain = matches!(opcode::of_type(module, ty), TYPE_INT | TYPE_FLOAT | TYPE_VECTOR | TYPE_VECTOR_ID);
        Some(match u64::from(first) {
            4.. => "can be at most 3",
            _ if !is_plain => "is only for a number or a vector, or an array of them",
            first if first % width != 0 => "must be 0 or 2 for numbers of 64 bits",
            first if taken > 4 - first => "leaves too little of the location for its components",
            _ => return None,
        })
    }

    /// Each image of a tile stands for the attachment at its location.
    pub(super) fn tile_locations(&mut self, interface: &[Variable]) {
        let module = self.module;
        let claim = |&by: &Variable| {
            let start = u64::from(parameter!(module, by.value, Location)?);
            Some(Claim { locations: start..start.saturating_add(module.member_count(by.data?).unwrap_or(1)), by })
        };
        let images = interface.iter().filter(|variable| variable.class == StorageClass::TileImageEXT);
        self.clashes([images.filter_map(claim).collect()]);
    }

    /// The variable or else each member of its block, with its type and location. Built-ins have none.
    fn placed_parts(&mut self, variable: Variable, data: Type) -> Vec<(Subject, Type, u32)> {
        let module = self.module;
        let whole = Subject::Value(variable.value);
        let first = members(module, without_array(module, data)).next().map(|member| member.subject);
        if [Some(whole), first].into_iter().flatten().any(|subject| built_in(module, subject).is_some()) {
            return Vec::new();
        }
        let place = |subject, ty| parameter!(module, subject, Location).map(|location| (subject, ty, location));
        let of_members: Vec<_> = members(module, data).map(|member| place(member.subject, member.ty)).collect();
        let parts = match place(whole, data) {
            Some(_) if of_members.iter().any(Option::is_some) => None,
            Some(part) => Some(vec![part]),
            None => of_members.into_iter().collect::<Option<_>>().filter(|_| is_block(module, data)),
        };
        parts.unwrap_or_else(|| {
            self.fault(
                variable.op,
                "in Vulkan, it must have a `Location`, or else be a block whose members each have one",
            );
            Vec::new()
        })
    }

    fn interpolation(&mut self, variable: Variable, data: Type, model: ExecutionModel) {
        let module = self.module;
        let is_interpolation = |found: &Decoration| {
            matches!(found, Decoration::Flat | Decoration::NoPerspective | Decoration::Centroid | Decoration::Sample)
        };
        let has = |decoration| is_decorated(module, variable.value, decoration);
        if has(Decoration::PerVertexKHR)
            && (model != Fragment || variable.class != StorageClass::Input || element(module, data).is_none())
        {
            self.fault(variable.op, "`PerVertexKHR` is only for an array that is an input of `Fragment`");
        }
        match (model, variable.class) {
            (Vertex, StorageClass::Input) | (Fragment, StorageClass::Output) => {
                for found in module.decorations(variable.value).filter(is_interpolation) {
                    let rule = "is not for an input of `Vertex` or an output of `Fragment`";
                    self.fault(variable.op, format!("`{}` {rule}", found.name()));
                }
            }
            (Fragment, StorageClass::Input) => {
                let is_number = matches!(module.lane_scalar(data), Some(Scalar::Int(_)))
                    || module.scalar(data) == Some(Scalar::Float(64));
                if is_number && !has(Decoration::Flat) && !has(Decoration::PerVertexKHR) {
                    self.fault(variable.op, "an integer or double input of `Fragment` must be `Flat`");
                }
            }
            _ => {}
        }
    }
}
