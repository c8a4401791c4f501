//! How the values that pass between stages are cut into locations.

use crate::layout::{Grain, Layout, Location, Marks, Member, Parts, stored_bits};
use crate::syntax::ScalarType;
use spirula_ops::BuiltIn;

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

    /// Whether it is a built-in that SPIR-V declares as an array.
    pub(crate) fn is_array(&self) -> bool {
        use BuiltIn::*;
        matches!(self.marks.built_in, Some(ClipDistance | CullDistance | TessLevelOuter | TessLevelInner | SampleMask))
    }

    /// Which of its scalars starts at `offset`.
    pub(crate) fn lane_at(&self, offset: usize) -> Option<usize> {
        Some(offset.checked_sub(self.offset)? / self.lane_bytes()).filter(|&lane| lane < self.lanes)
    }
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
            let first = groups.len();
            let inherited = Marks { location: None, ..marks.and(member.marks) };
            member.layout.add_groups(&member.name, offset + member.offset, inherited, groups);
            member.marks.place(&mut groups[first..]);
        }
    }

    /// The groups of what passes between two stages. A built-in that is an array is one group.
    pub(crate) fn varyings(&self, name: &str) -> Vec<Group> {
        let mut groups = self.groups(name);
        groups.dedup_by(|next, first| {
            let is_part = first.is_array() && first.marks.built_in == next.marks.built_in;
            let continues = is_part && next.offset == first.offset + first.lanes * first.lane_bytes();
            first.lanes += if continues { next.lanes } else { 0 };
            continues
        });
        groups
    }

    /// The same for a vertex or a primitive, which is `built_in` or a pair that starts with it or with its own built-ins.
    pub(crate) fn varyings_after(&self, built_in: BuiltIn, name: &str) -> Vec<Group> {
        let mut groups = match &self.members("")[..] {
            pair @ [_, _] if matches!(self.parts, Parts::Record { shape: None, .. }) => {
                let shifted = |it: &Member| {
                    let offset = it.offset;
                    it.layout.varyings(name).into_iter().map(move |own| Group { offset: offset + own.offset, ..own })
                };
                pair.iter().flat_map(shifted).collect()
            }
            _ => self.varyings(name),
        };
        groups[0].marks.built_in.get_or_insert(built_in);
        groups
    }

    /// The groups of what a fragment shader returns.
    pub fn targets(&self) -> Vec<Group> {
        let mut groups = self.varyings("out");
        for depth in groups.iter_mut().filter(|group| group.marks.has(Marks::DEPTH)) {
            depth.marks.built_in = Some(BuiltIn::FragDepth);
        }
        groups
    }
}

impl Marks {
    /// Puts the first of the `groups` of a value at the location that these marks give, if they do.
    pub fn place(self, groups: &mut [Group]) {
        if let (Some(_), [first, ..]) = (self.location, groups) {
            first.marks.location = self.location;
        }
    }
}

/// Gives each group that has no place the location after the one before it, and gives the first location beyond them all.
pub fn locate<'a>(groups: impl IntoIterator<Item = &'a mut Group>, first: u32) -> u32 {
    let mut next = first;
    let mut beyond = first;
    for group in groups.into_iter().filter(|group| group.marks.built_in.is_none()) {
        next = group.marks.location.get_or_insert(Location { index: next, component: 0 }).index.saturating_add(1);
        beyond = beyond.max(next);
    }
    beyond
}
