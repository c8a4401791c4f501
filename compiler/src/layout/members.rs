//! The named parts of a value, and the handles among them.

use super::{Layout, Marks, Parts};
use crate::handle::{DescriptorArray, HandleType};

/// One element of an array, or field of a tuple or struct.
pub(crate) struct Member {
    pub name: String,
    pub layout: &'static Layout,
    pub offset: usize,
    pub marks: Marks,
}

/// A handle among a kernel's parameters.
pub(crate) struct NamedHandle {
    /// The parameter, and the fields and indices that lead to it.
    pub name: String,
    pub ty: HandleType,
    pub array: Option<DescriptorArray>,
    /// Whether it is a sampler that goes with the handle before it.
    pub is_combined: bool,
}

impl Layout {
    /// The parts of an array, a tuple or a struct that is called `name`.
    pub(crate) fn members(&self, name: &str) -> Vec<Member> {
        let member = |part: String, layout, offset, marks| Member {
            name: if name.is_empty() { part } else { format!("{name}_{part}") },
            layout,
            offset,
            marks,
        };
        match self.parts {
            Parts::Array { element, len } => {
                (0..len).map(|index| member(index.to_string(), element, index * element.size, Marks::NONE)).collect()
            }
            Parts::Record { shape, variants: &[fields], .. } => {
                let label = |index: usize| shape.map_or(index.to_string(), |it| it.variants[0].fields[index].into());
                let fields = fields.iter().enumerate();
                fields.map(|(index, it)| member(label(index), it.layout, self.offset(0, index), it.marks)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The handles in a value called `name`, in the order of its fields.
    pub(crate) fn handles(&self, name: &str) -> Vec<NamedHandle> {
        let mut handles = match self.parts {
            _ if self.holds.handle.is_none() => Vec::new(),
            Parts::Handle(ty) => vec![NamedHandle { name: name.to_owned(), ty, array: None, is_combined: false }],
            Parts::Reference(target) => target.handles(name),
            _ => {
                let mut handles = Vec::new();
                for member in self.members(name) {
                    handles.extend(member.layout.handles(&member.name));
                    if let (true, [.., image, sampler]) = (member.marks.has(Marks::COMBINED), &mut handles[..]) {
                        image.name = name.to_owned();
                        sampler.is_combined = true;
                    }
                }
                handles
            }
        };
        handles.iter_mut().for_each(|handle| handle.array = handle.array.or(self.array));
        handles
    }

    /// Why a launch can't bind the handles in a value of this type, if it can't.
    pub const fn unbindable(&self) -> Option<&'static str> {
        match self.parts {
            _ if self.holds.handle.is_none() => None,
            Parts::Array { element, .. } | Parts::Reference(element) => element.unbindable(),
            Parts::Record { variants: &[mut fields], .. } => {
                while let [field, rest @ ..] = fields {
                    if let reason @ Some(_) = field.layout.unbindable() {
                        return reason;
                    }
                    fields = rest;
                }
                None
            }
            Parts::Record { .. } => Some("an enum in it holds a handle, and a launch must bind every handle"),
            Parts::Handle(_) | Parts::Scalar(_) => None,
        }
    }
}
