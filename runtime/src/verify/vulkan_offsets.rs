//! An explicit layout: offsets and strides are given, are aligned, and don't overlap.

use super::Verifier;
use super::contents::{Part, held_by};
use super::types::UsedType;
use crate::analysis::inspect::*;
use crate::analysis::opcode::{self, *};
use crate::builtin::Decoration;
use crate::ir::{Module, Op, Subject, Type, Value};
use hashbrown::HashMap;

/// The spec's scalar alignment, its base one, known as std430, or its extended one, std140.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Packing {
    Scalar,
    Base,
    Extended,
}

/// What a member says about the matrices in it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct MatrixLayout {
    stride: u64,
    is_row_major: bool,
}

#[derive(Clone, Copy)]
struct Extent {
    size: u64,
    alignment: u64,
    /// Bit `n` is set if a vector inside would cross a 16-byte boundary, were this to start at `n` modulo 16.
    straddles: u16,
}

impl Extent {
    /// Also stands for what has no known size, so that nothing is said about it.
    const EMPTY: Self = Self { size: 0, alignment: 1, straddles: 0 };

    fn straddles_from(self, offset: u64) -> u16 {
        self.straddles.rotate_right((offset % 16) as u32)
    }
}

impl Verifier<'_> {
    pub(super) fn offsets(&mut self, roots: &[UsedType], packing: Packing, is_relaxed: bool) {
        let module = self.module;
        let handle_size = self.handle_width().map(|bits| u64::from(bits / 8).max(1));
        Measure { verifier: self, module, packing, is_relaxed, handle_size, extents: HashMap::new() }.run(roots);
    }
}

struct Measure<'a, 'm> {
    verifier: &'a mut Verifier<'m>,
    module: &'m Module,
    packing: Packing,
    /// Whether a vector that is a member needs only the alignment of its components.
    is_relaxed: bool,
    /// The bytes of an image or a sampler, unless only the device knows them.
    handle_size: Option<u64>,
    extents: HashMap<(Type, MatrixLayout), Extent>,
}

impl Measure<'_, '_> {
    fn run(&mut self, roots: &[UsedType]) {
        let module = self.module;
        let mut users: Vec<Option<Op>> = vec![None; module.type_count()];
        let mut pending: Vec<_> = roots.iter().rev().copied().collect();
        while let Some(UsedType { ty, by }) = pending.pop() {
            if users[ty.index()].is_none() {
                users[ty.index()] = Some(by);
                pending.extend(held_by(module, ty).map(|ty| UsedType { ty, by }));
            }
        }
        for ty in self.verifier.contents.inner_first.clone() {
            if let Some(by) = users[ty.index()].filter(|_| opcode::of_type(module, ty) == TYPE_STRUCT) {
                let extent = self.of_struct(UsedType { ty, by });
                self.extents.insert((ty, MatrixLayout::default()), extent);
            }
        }
        for &root in roots {
            let is_first = users[root.ty.index()].take().is_some();
            if is_first && self.extent(root, MatrixLayout::default()).straddles & 1 != 0 {
                self.verifier.type_fault(root, "a vector in it crosses a 16-byte boundary");
            }
        }
    }

    fn rounded(&self, alignment: u64) -> u64 {
        if self.packing == Packing::Extended { alignment.next_multiple_of(16) } else { alignment }
    }

    fn member_alignment(&self, ty: Type, extent: Extent) -> u64 {
        let is_vector = matches!(opcode::of_type(self.module, ty), TYPE_VECTOR | TYPE_VECTOR_ID);
        if is_vector && self.is_relaxed { component_size(self.module, ty) } else { extent.alignment }
    }

    fn of_struct(&mut self, used: UsedType) -> Extent {
        let module = self.module;
        let mut placed = Vec::new();
        for member in members(module, used.ty) {
            let by_id = parameter!(module, member.subject, OffsetIdEXT);
            match bytes(module, parameter!(module, member.subject, Offset), by_id) {
                Some(offset) => placed.push((offset, member)),
                None if by_id.is_some() => {}
                None => self.verifier.type_fault(used, format!("member {} must have an `Offset`", member.index)),
            }
        }
        placed.sort_by_key(|&(offset, _)| offset);
        let mut whole = Extent::EMPTY;
        let mut free = 0;
        let mut is_open = false;
        for (offset, Member { index, ty, subject }) in placed {
            let matrices = self.matrix_layout(used, index, ty, subject);
            let extent = self.extent(UsedType { ty, by: used.by }, matrices);
            let alignment = self.member_alignment(ty, extent);
            if offset % alignment != 0 {
                self.verifier
                    .type_fault(used, format!("member {index} is at {offset}, and must be aligned to {alignment}"));
            } else if is_open {
                self.verifier.type_fault(used, format!("member {index} can't lie after a runtime array"));
            } else if offset < free {
                self.verifier
                    .type_fault(used, format!("member {index} is at {offset}, and the one before ends at {free}"));
            } else {
                whole.straddles |= extent.straddles_from(offset);
            }
            whole.size = offset.saturating_add(extent.size);
            whole.alignment = self.rounded(whole.alignment.max(alignment));
            // One that is not the last member is a fault of the type, wherever it lies.
            is_open =
                opcode::of_type(module, ty) == TYPE_RUNTIME_ARRAY && module.member_type(used.ty, index + 1).is_none();
            let is_padded =
                self.packing != Packing::Scalar && matches!(opcode::of_type(module, ty), TYPE_ARRAY | TYPE_STRUCT);
            free = whole.size.checked_next_multiple_of(if is_padded { alignment } else { 1 }).unwrap_or(u64::MAX);
        }
        whole
    }

    fn matrix_layout(&mut self, used: UsedType, index: u32, ty: Type, subject: Subject) -> MatrixLayout {
        let module = self.module;
        if !self.verifier.contents.has(ty, Part::BareMatrix) {
            return MatrixLayout::default();
        }
        let stride = parameter!(module, subject, MatrixStride).map_or(0, u64::from);
        let is_row_major = is_decorated(module, subject, Decoration::RowMajor);
        if stride == 0 || !is_row_major && !is_decorated(module, subject, Decoration::ColMajor) {
            self.verifier
                .type_fault(used, format!("member {index} must have a `MatrixStride`, and `RowMajor` or `ColMajor`"));
        }
        MatrixLayout { stride, is_row_major }
    }

    /// The structs in `used` have been measured. Arrays are measured from the innermost that has not.
    fn extent(&mut self, used: UsedType, matrices: MatrixLayout) -> Extent {
        let mut arrays = Vec::new();
        let mut ty = used.ty;
        let mut extent = loop {
            if let Some(&known) = self.extents.get(&(ty, matrices)) {
                break known;
            }
            // The entry also ends the walk if an array holds itself.
            self.extents.insert((ty, matrices), Extent::EMPTY);
            let Some(inner) = element(self.module, ty) else {
                let extent = self.of_leaf(UsedType { ty, by: used.by }, matrices);
                self.extents.insert((ty, matrices), extent);
                break extent;
            };
            arrays.push(std::mem::replace(&mut ty, inner));
        };
        for ty in arrays.into_iter().rev() {
            extent = self.of_array(UsedType { ty, by: used.by }, extent);
            self.extents.insert((ty, matrices), extent);
        }
        extent
    }

    fn of_array(&mut self, used: UsedType, element: Extent) -> Extent {
        let module = self.module;
        let alignment = self.rounded(element.alignment);
        let by_id = parameter!(module, used.ty, ArrayStrideIdEXT);
        // An id of 0 is a fault of the decoration.
        let known_id = by_id.filter(|&id| module.constant_bits(id) != Some(0));
        let Some(stride) = bytes(module, parameter!(module, used.ty, ArrayStride), known_id) else {
            if by_id.is_none() {
                self.verifier.type_fault(used, "in this memory it must have an `ArrayStride`");
            }
            return Extent::EMPTY;
        };
        if stride == 0 || stride % alignment != 0 || stride < element.size {
            let rule = format!("a multiple of {alignment} and at least {}", element.size.max(1));
            self.verifier.type_fault(used, format!("its `ArrayStride` is {stride}, and must be {rule}"));
            return Extent::EMPTY;
        }
        let count = module.member_count(used.ty);
        let size = count.map_or(0, |count| count.saturating_sub(1).saturating_mul(stride).saturating_add(element.size));
        let starts = (0..count.unwrap_or(1).min(16)).map(|index| index * stride);
        Extent { size, alignment, straddles: starts.fold(0, |all, start| all | element.straddles_from(start)) }
    }

    fn of_leaf(&mut self, used: UsedType, MatrixLayout { stride, is_row_major }: MatrixLayout) -> Extent {
        let module = self.module;
        let ty = used.ty;
        let is_scalar = self.packing == Packing::Scalar;
        let is_relaxed = self.is_relaxed;
        let of_vector = |component: u64, count: u32| {
            let size = component * u64::from(count);
            if is_scalar || count == 1 {
                return Extent { size, alignment: component, straddles: 0 };
            }
            let crosses = |start: u64| if size <= 16 { start + size > 16 } else { start != 0 };
            let straddles =
                (0..16).filter(|&start| is_relaxed && crosses(start)).fold(0, |all, start| all | 1 << start);
            Extent { size, alignment: component * if count == 2 { 2 } else { 4 }, straddles }
        };
        match opcode::of_type(module, ty) {
            TYPE_INT | TYPE_FLOAT => {
                let size = component_size(module, ty);
                Extent { size, alignment: size, straddles: 0 }
            }
            TYPE_POINTER | TYPE_UNTYPED_POINTER => Extent { size: 8, alignment: 8, straddles: 0 },
            TYPE_VECTOR | TYPE_VECTOR_ID => {
                let count = module.member_count(ty).and_then(|count| count.try_into().ok());
                count.map_or(Extent::EMPTY, |count| of_vector(component_size(module, ty), count))
            }
            TYPE_IMAGE..=TYPE_SAMPLED_IMAGE => {
                self.handle_size.map_or(Extent::EMPTY, |size| Extent { size, alignment: size, straddles: 0 })
            }
            TYPE_MATRIX if stride != 0 => {
                let Some(column) = held_by(module, ty).next() else { return Extent::EMPTY };
                let columns = field(module, ty, 1).unwrap_or(0);
                let rows = module.lanes(column);
                let (lines, length) = if is_row_major { (rows, columns) } else { (columns, rows) };
                let line = of_vector(component_size(module, column), length);
                let alignment = self.rounded(line.alignment);
                if stride % alignment != 0 || stride < line.size {
                    let rule = format!("a multiple of {alignment} and at least {}", line.size);
                    self.verifier.type_fault(used, format!("its `MatrixStride` is {stride}, and must be {rule}"));
                    return Extent::EMPTY;
                }
                let last = if is_row_major { line.size } else { stride };
                Extent { size: u64::from(lines.saturating_sub(1)) * stride + last, alignment, straddles: 0 }
            }
            _ => Extent::EMPTY,
        }
    }
}

/// An offset or a stride that is a literal, or an id that is a plain constant of 32 bits.
fn bytes(module: &Module, literal: Option<u32>, id: Option<Value>) -> Option<u64> {
    literal.or_else(|| module.constant_bits(id?)?.try_into().ok()).map(u64::from)
}

/// The bytes of a scalar, or of each component of a vector.
fn component_size(module: &Module, ty: Type) -> u64 {
    let scalar = held_by(module, ty).next().unwrap_or(ty);
    module.number_width(scalar).map_or(1, |width| width / 8).max(1).into()
}
