//! Chooses the kernel that suits a device and a product, and launches it.

use spirula::prelude::*;
use spirula::{DeviceFn, DeviceKind, Element, Error, MatrixElement, MatrixShape};

use super::layout::LINE;
use super::output::Destination;
use super::packs::Packed;
use super::{Factor, Product, cooperative, direct, tiles, vector};

/// With so few rows or columns, reading the matrix again for each is faster than leaving most of a tile idle.
const MOST_VECTORS: usize = 8;
/// The workgroup memory that the cooperative kernel and the large tiles ask for, with room to spare.
const WORKGROUP_BYTES: u32 = 32 << 10;

#[derive(Clone, Copy)]
pub(super) enum Variant {
    /// See [`direct`].
    Direct { is_swapped: bool, shared_lines: usize },
    /// See [`vector`].
    Vector { is_swapped: bool, is_along_depth: bool },
    /// See [`cooperative`].
    Cooperative(Units),
    /// See [`tiles`].
    Tiles { quads: usize },
}

/// A kind of matrix unit that [`cooperative`] is compiled for.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Units {
    side: usize,
    /// The accumulators along each side of a subgroup's square, which must fit its registers.
    matrices: usize,
    subgroup_size: usize,
}

impl Units {
    const COMMON: Self = Self { side: 16, matrices: 4, subgroup_size: 32 };
    const WIDE: Self = Self { side: 16, matrices: 4, subgroup_size: 64 };
    const NARROW: Self = Self { side: 8, matrices: 2, subgroup_size: 8 };

    fn are_in(&self, target: &Target) -> bool {
        let shape = MatrixShape::new([self.side as u32; 3], MatrixElement::F16, MatrixElement::F32);
        let capabilities = [Capability::CooperativeMatrixKHR, Capability::GroupNonUniformVote, Capability::Float16];
        // A GPU whose subgroups vary in size lets a kernel ask for 32.
        let subgroup_size = target.limits().subgroup_size.unwrap_or(32);
        target.matrix_shapes().contains(&shape)
            && capabilities.into_iter().all(|capability| target.has(capability))
            && subgroup_size as usize == self.subgroup_size
            && has_room(target, cooperative::SUBGROUPS * self.subgroup_size)
    }
}

fn has_room(target: &Target, invocations: usize) -> bool {
    let limits = target.limits();
    limits.workgroup_invocations.min(limits.workgroup_size[0]) as usize >= invocations
        && limits.workgroup_bytes >= WORKGROUP_BYTES
}

/// Roughly how many workgroups it takes to keep all of a device busy.
pub(super) fn workgroups_to_fill(device: &Device) -> usize {
    if device.kind() == DeviceKind::Cpu { 4 } else { 128 }
}

/// A CPU has no reason to limit its workgroups. One that is restricted to a GPU's limits stands in for that GPU.
fn is_plain_cpu(device: &Device) -> bool {
    device.kind() == DeviceKind::Cpu && device.target().limits().workgroup_invocations >= 1024
}

impl Variant {
    pub fn of<A: Factor, B: Factor>(device: &Device, product: &Product<'_, A, B>) -> Self {
        let shape @ [_, rows, columns] = product.shape();
        let fewer = rows.min(columns);
        if is_plain_cpu(device) {
            let is_swapped = columns < rows && columns < direct::LINES;
            let shared = if is_swapped { columns } else { rows };
            // Each count is a kernel to compile, so there are few.
            let shared_lines = [1, 4].into_iter().find(|&lines| shared <= lines).unwrap_or(direct::MOST_SHARED);
            return Self::Direct { is_swapped, shared_lines };
        }
        if fewer <= MOST_VECTORS {
            let is_swapped = columns < rows;
            let matrix = if is_swapped { product.a.layout } else { product.b.layout };
            return Self::Vector { is_swapped, is_along_depth: matrix.strides[LINE] != 1 };
        }
        let units = [Units::COMMON, Units::WIDE, Units::NARROW].into_iter().find(|units| units.are_in(device.target()));
        if let Some(units) = units.filter(|_| A::FITS_F16 && B::FITS_F16) {
            return Self::Cooperative(units);
        }
        let large = Self::Tiles { quads: 2 };
        let fills = large.workgroups(shape).iter().product::<usize>() >= workgroups_to_fill(device);
        if fills && fewer > tiles::SIDE && has_room(device.target(), 256) { large } else { Self::Tiles { quads: 1 } }
    }

    /// The grid for a result of this shape.
    pub fn workgroups(self, [batches, rows, columns]: [usize; 3]) -> [usize; 3] {
        let squares = |side| [columns.div_ceil(side), rows.div_ceil(side), batches];
        let strips = |is_swapped, [few, many]: [usize; 2]| match is_swapped {
            true => [columns.div_ceil(few), rows.div_ceil(many), batches],
            false => [rows.div_ceil(few), columns.div_ceil(many), batches],
        };
        match self {
            Self::Direct { is_swapped, shared_lines } => strips(is_swapped, [shared_lines, direct::LINES]),
            Self::Vector { is_swapped, is_along_depth } => {
                strips(is_swapped, [1, vector::lines(is_along_depth) as usize])
            }
            Self::Cooperative(units) => squares(2 * units.matrices * units.side),
            Self::Tiles { quads } => squares(tiles::SIDE * quads),
        }
    }
}

/// All of a launch that doesn't depend on the user's function, which keeps down what rustc instantiates for each.
struct Prepared<'a, A, B> {
    variant: Variant,
    grid: Grid,
    a: Packed<'a, A>,
    b: Packed<'a, B>,
}

impl<'a, A: Factor, B: Factor> Prepared<'a, A, B> {
    fn new(device: &Device, product: Product<'a, A, B>) -> Result<Self, Error> {
        let mut variant = Variant::of(device, &product);
        let swap = match variant {
            Variant::Direct { is_swapped, .. } | Variant::Vector { is_swapped, .. } => Some(is_swapped),
            Variant::Cooperative(_) | Variant::Tiles { .. } => None,
        };
        let a = if swap == Some(false) { Packed::along_depth(product.a) } else { Packed::new(product.a) }?;
        let b = if swap == Some(true) { Packed::along_depth(product.b) } else { Packed::new(product.b) }?;
        // A copy may have turned the matrix.
        if let Variant::Vector { is_along_depth, .. } = &mut variant {
            *is_along_depth = a.is_along_depth && b.is_along_depth;
        }
        Ok(Self { variant, grid: Grid::workgroups(variant.workgroups(product.shape())), a, b })
    }
}

/// Multiplies factors that fit their bindings and have no empty axis.
pub(super) fn launch<A: Factor, B: Factor, C: Element, F: Fn(f32, [usize; N]) -> C + 'static, const N: usize>(
    device: &Device,
    product: Product<'_, A, B>,
    destination: Destination<'_, C>,
    finish: DeviceFn<'_, F>,
) -> Result<(), Error> {
    let Prepared { variant, grid, a, b } = Prepared::new(device, product)?;
    let a_packs = a.packs();
    let b_packs = b.packs();
    macro_rules! run {
        ($module:ident $(<$($constant:literal),+>)?, $($rest:expr),+) => {
            $module::multiply::launch::<A, B, C, F, N $($(, $constant)+)?>(
                device, grid, a.strided(&a_packs)?, b.strided(&b_packs)?, destination.argument(), finish, $($rest),+
            )
        };
    }
    match variant {
        Variant::Direct { is_swapped, shared_lines } => {
            run!(direct, is_swapped, a.is_along_depth && b.is_along_depth, shared_lines as u32)
        }
        Variant::Vector { is_swapped, is_along_depth } => run!(vector, is_swapped, is_along_depth),
        // The constant keeps rustc from instantiating these kernels for other types.
        Variant::Cooperative(units) if const { A::FITS_F16 && B::FITS_F16 } => match units {
            Units::COMMON => run!(cooperative<16, 4, 32, 8>, a.is_along_depth, b.is_along_depth),
            Units::WIDE => run!(cooperative<16, 4, 64, 4>, a.is_along_depth, b.is_along_depth),
            _ => run!(cooperative<8, 2, 8, 4>, a.is_along_depth, b.is_along_depth),
        },
        Variant::Cooperative(_) => unreachable!("matrix units are chosen only for factors that fit `f16`"),
        Variant::Tiles { quads: 2 } => run!(tiles<2, 33>, a.is_along_depth, b.is_along_depth),
        Variant::Tiles { .. } => run!(tiles<1, 17>, a.is_along_depth, b.is_along_depth),
    }
}
