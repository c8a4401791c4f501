//! Where the parts of a type lie in memory: where its decorations say, or else one after another.

use spirula_ops::Decoration;
use spirula_ops::types::{CooperativeMatrix, Struct};
use spirula_runtime::ir::{Module, Scalar, Subject, Type};

use super::{Outcome, Unsupported};
use crate::memory::Size;

/// A `bool` is in memory as it is in a register. No host sees one, since it can't be in a buffer.
pub(super) fn scalar_size(ty: Scalar) -> Outcome<Size> {
    match ty.width() {
        8 => Ok(Size::Byte),
        16 => Ok(Size::Half),
        1 | 32 => Ok(Size::Word),
        64 => Ok(Size::Double),
        _ => Err(no_layout()),
    }
}

/// The bytes of a type whose size is known.
pub(super) fn size(module: &Module, ty: Type) -> Outcome<u32> {
    if let Some(scalar) = module.scalar(ty) {
        return Ok(scalar_size(scalar)?.bytes());
    }
    let count = module.member_count(ty).filter(|_| !module.type_is::<CooperativeMatrix>(ty));
    let count = count.and_then(|count| u32::try_from(count).ok()).ok_or_else(no_layout)?;
    if !module.type_is::<Struct>(ty) {
        return stride(module, ty)?.checked_mul(count).ok_or_else(no_layout);
    }
    (0..count).try_fold(0, |end, index| Ok(end.max(member_end(module, ty, index)?)))
}

/// The bytes from one element of an array or vector to the next.
pub(super) fn stride(module: &Module, ty: Type) -> Outcome<u32> {
    let stated = module.decorations(ty).find_map(|decoration| match decoration {
        Decoration::ArrayStride(stride) => Some(stride),
        _ => None,
    });
    stated.map_or_else(|| size(module, module.member_type(ty, 0).ok_or_else(no_layout)?), Ok)
}

/// Where a member or an element starts, and its type.
pub(super) fn member(module: &Module, ty: Type, index: u32) -> Outcome<(u32, Type)> {
    let member = module.member_type(ty, index).ok_or_else(no_layout)?;
    if !module.type_is::<Struct>(ty) {
        return Ok((stride(module, ty)?.wrapping_mul(index), member));
    }
    let stated = module.decorations(Subject::Member(ty, index)).find_map(|decoration| match decoration {
        Decoration::Offset(offset) => Some(offset),
        _ => None,
    });
    let after_earlier = || index.checked_sub(1).map_or(Ok(0), |earlier| member_end(module, ty, earlier));
    Ok((stated.map_or_else(after_earlier, Ok)?, member))
}

/// The first whole word after a member of a struct.
fn member_end(module: &Module, ty: Type, index: u32) -> Outcome<u32> {
    let (offset, member) = member(module, ty, index)?;
    offset.checked_add(size(module, member)?).and_then(|end| end.checked_next_multiple_of(4)).ok_or_else(no_layout)
}

fn no_layout() -> Unsupported {
    Unsupported::new("layout for this type in memory")
}
