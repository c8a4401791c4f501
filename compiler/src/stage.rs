//! The stages of a pipeline, and how the values that pass between them are cut into locations.

use crate::layout::{Grain, Layout, Marks, Parts, stored_bits};
use crate::syntax::ScalarType;
use spirula_ops::{ExecutionMode, ExecutionModel};
use spirula_runtime::{Capability, Target};

/// What an entry point is run for.
#[derive(Clone, Copy)]
pub enum Stage {
    /// Each invocation of a launch.
    Compute,
    /// Each vertex. It gives a position and a value with this layout.
    Vertex(&'static Layout),
    /// Each fragment. It gives a value with this layout.
    Fragment(&'static Layout),
}

/// All that differs between stages, but for the values that they take and give.
pub(crate) struct StageRow {
    pub model: ExecutionModel,
    /// The mode that every entry point of the stage has.
    pub mode: Option<ExecutionMode>,
    atom: Capability,
    descriptor_set: u32,
    /// Whether it runs in workgroups, over a grid.
    is_dispatched: bool,
}

const COMPUTE: StageRow = StageRow {
    model: ExecutionModel::GLCompute,
    mode: None,
    atom: Capability::ComputeStage,
    descriptor_set: 0,
    is_dispatched: true,
};

const VERTEX: StageRow = StageRow {
    model: ExecutionModel::Vertex,
    mode: None,
    atom: Capability::VertexStage,
    descriptor_set: 0,
    is_dispatched: false,
};

const FRAGMENT: StageRow = StageRow {
    model: ExecutionModel::Fragment,
    mode: Some(ExecutionMode::OriginUpperLeft),
    atom: Capability::FragmentStage,
    descriptor_set: 1,
    is_dispatched: false,
};

impl Stage {
    pub(crate) const fn row(self) -> &'static StageRow {
        match self {
            Self::Compute => &COMPUTE,
            Self::Vertex(_) => &VERTEX,
            Self::Fragment(_) => &FRAGMENT,
        }
    }

    /// The descriptor set of its bindings, unless they are pinned.
    pub const fn group(self) -> u32 {
        self.row().descriptor_set
    }

    /// The atom that code in this stage has.
    pub const fn atom(self) -> Capability {
        self.row().atom
    }

    /// What `target` has in this stage.
    pub(crate) fn narrow(self, target: &Target) -> Target {
        let has_subgroups = match self {
            Self::Compute => true,
            Self::Vertex(_) => target.features().vertex_subgroups,
            Self::Fragment(_) => target.features().fragment_subgroups,
        };
        if has_subgroups { target.clone() } else { target.clone().without(Capability::GroupNonUniform) }
    }

    pub(crate) const fn is_dispatched(self) -> bool {
        self.row().is_dispatched
    }
}

/// One to four scalars of a type that lie side by side, and so can share a location.
#[derive(Clone, Debug)]
pub struct Group {
    /// The parameter, and the fields and indices that lead to it.
    pub name: String,
    /// Its first byte.
    pub offset: usize,
    /// The type of each scalar.
    pub ty: ScalarType,
    /// How many there are.
    pub lanes: usize,
    /// Those of the fields that lead to it.
    pub marks: Marks,
}

impl Group {
    /// The bytes of each scalar.
    pub fn lane_bytes(&self) -> usize {
        stored_bits(self.ty) as usize / 8
    }

    /// Whether its scalars are floats.
    pub fn is_float(&self) -> bool {
        self.ty.is_float()
    }

    /// Whether they are integers with a sign.
    pub fn is_signed(&self) -> bool {
        self.ty.is_signed()
    }

    /// Which of its scalars starts at `offset`.
    pub(crate) fn lane_at(&self, offset: usize) -> Option<usize> {
        Some(offset.checked_sub(self.offset)? / self.lane_bytes()).filter(|&lane| lane < self.lanes)
    }
}

/// The way that a value takes into or out of a shader.
#[derive(Clone, Copy)]
pub enum Passage {
    /// From a buffer to the vertex stage.
    Attribute,
    /// From the vertex stage to the fragment stage.
    Varying,
    /// From the fragment stage to its targets.
    Target,
}

impl Layout {
    /// Whether it has any scalar.
    pub const fn has_bytes(&self) -> bool {
        !matches!(self.grain, Grain::Empty)
    }

    /// The scalars of a value called `name`, in the order of its fields. An enum has only its tag.
    pub fn groups(&self, name: &str) -> Vec<Group> {
        let mut groups = Vec::new();
        self.add_groups(name, 0, Marks::NONE, &mut groups);
        groups
    }

    fn add_groups(&self, name: &str, offset: usize, marks: Marks, groups: &mut Vec<Group>) {
        let group = |ty, lanes| Group { name: name.to_owned(), offset, ty, lanes, marks };
        let members = self.members(name);
        let is_vector = match self.parts {
            Parts::Scalar(ty) | Parts::Record { tag: Some(ty), .. } => return groups.push(group(ty, 1)),
            Parts::Array { len, .. } => len <= 4,
            Parts::Record { shape: Some(shape), .. } => shape.has_lanes,
            _ => false,
        };
        if let (true, Some(&Layout { parts: Parts::Scalar(ty), size, .. })) =
            (is_vector, members.first().map(|lane| lane.layout))
        {
            // Narrow scalars have formats only by one, two and four, and from an offset that suits the whole.
            let bytes = size * members.len();
            if size >= 4 || bytes.is_power_of_two() && offset.is_multiple_of(bytes.min(4)) {
                return groups.push(group(ty, members.len()));
            }
        }
        for member in members {
            member.layout.add_groups(&member.name, offset + member.offset, marks.and(member.marks), groups);
        }
    }

    /// Why a value of this type can't take `passage`, if it can't.
    pub const fn obstacle(&self, passage: Passage) -> Option<&'static str> {
        match self.parts {
            Parts::Handle(_) => Some("it is intangible; pass a handle as a parameter of its own"),
            Parts::Reference(_) => Some("it holds a reference"),
            _ if self.holds.atomic => Some("it holds an atomic"),
            Parts::Scalar(ty) if stored_bits(ty) == 64 => Some("it holds a 64-bit number; use one of 32 bits"),
            Parts::Scalar(ScalarType::F32 | ScalarType::U32 | ScalarType::I32) => None,
            Parts::Scalar(_) | Parts::Record { tag: Some(_), .. } if matches!(passage, Passage::Target) => {
                Some("a target takes only `f32`, `u32`, `i32` and vectors of them")
            }
            Parts::Scalar(_) => None,
            Parts::Array { element, .. } => element.obstacle(passage),
            Parts::Record { variants: &[mut fields], .. } => {
                while let [field, rest @ ..] = fields {
                    if let reason @ Some(_) = field.marks.obstacle(field.layout, passage) {
                        return reason;
                    }
                    fields = rest;
                }
                None
            }
            Parts::Record { mut variants, .. } => {
                while let [[], rest @ ..] = variants {
                    variants = rest;
                }
                if variants.is_empty() { None } else { Some("it holds an enum with fields; use a struct") }
            }
        }
    }
}

impl Marks {
    /// An attribute's marks are for when the same type is passed on to the fragment stage.
    const fn obstacle(self, field: &Layout, passage: Passage) -> Option<&'static str> {
        let is_float = matches!(field.grain, Grain::Uniform { bits: 32, is_float: true });
        match passage {
            Passage::Varying if self.has(Self::DEPTH) => Some("`#[depth]` is only for what a fragment shader returns"),
            Passage::Varying if self.has(Self::INTERPOLATION) && !self.has(Self::FLAT) && !is_float => {
                Some("only `f32` is interpolated, and a field with other types has an attribute that says how")
            }
            Passage::Target if self.has(Self::INTERPOLATION) => Some("a field says how it is interpolated"),
            Passage::Target if self.has(Self::DEPTH) && !(is_float && field.size == 4) => {
                Some("a `#[depth]` field must be an `f32`")
            }
            _ => field.obstacle(passage),
        }
    }
}
