//! Raw pointers. One is a reference to its whole object and a position in that, so it can't lead outside: an access
//! there is a panic.

use super::indexing::Use;
use super::place::Place;
use super::referent::{Referent, Root, Window};
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::lower::code::Operand;
use crate::message::Message;
use crate::syntax::ScalarType;
use crate::syntax::tree::Operator;
use crate::syntax::type_names::{Plain, TypeName};
use std::rc::Rc;

/// What is known of a pointer during lowering. Its parts are the reference, an index, and a byte of that item.
#[derive(Clone, Copy, PartialEq)]
pub struct Pointing {
    /// The type of the object's items, or of the object if it is no array or slice.
    item: TypeName,
    is_sequence: bool,
    pointee: TypeName,
}

#[derive(Clone)]
struct Pointer {
    known: Pointing,
    object: Value,
    index: Scalar,
    byte: Scalar,
}

impl From<Pointer> for Value {
    fn from(Pointer { known, object, index, byte }: Pointer) -> Self {
        Self::Composite(Form::Pointer(Rc::new(known)), [object, index.into(), byte.into()].into())
    }
}

fn word(value: usize) -> Scalar {
    Scalar::constant(ScalarType::U32, value as i128)
}

impl Evaluator {
    /// `value`, whose type refers or points to a `pointee`.
    fn pointer(&self, value: &Value, pointee: TypeName) -> Flow<Pointer> {
        match value {
            Value::Composite(Form::Pointer(known), parts) => Ok(Pointer {
                known: **known,
                object: parts[0].clone(),
                index: self.scalar(&parts[1])?,
                byte: self.scalar(&parts[2])?,
            }),
            _ if value.is_reference() => {
                let item = pointee.element();
                let known = Pointing { item: item.unwrap_or(pointee), is_sequence: item.is_some(), pointee };
                Ok(Pointer { known, object: value.clone(), index: word(0), byte: word(0) })
            }
            other => self.unexpected(other, "pointers that are made from references"),
        }
    }

    /// `value as *const T`, where `from` and `to` are the whole types.
    pub(super) fn cast_pointer(&mut self, value: &Value, from: TypeName, to: TypeName) -> Flow<Value> {
        let (Some(from), Some(pointee)) = (from.pointee(), to.pointee()) else {
            return self.fail("kernels don't support making a pointer from a number or a function");
        };
        if value.is_reference() && self.store.has_unions {
            self.refuse_pointer_to_union(value)?;
        }
        let pointer = self.pointer(value, from)?;
        Ok(Pointer { known: Pointing { pointee, ..pointer.known }, ..pointer }.into())
    }

    /// A pointer that is `count` values of its `pointee` further on.
    pub(super) fn offset(&mut self, value: &Value, count: &Value, pointee: TypeName) -> Flow<Value> {
        let pointer = self.pointer(value, pointee)?;
        let count = self.scalar(count)?;
        if pointee == pointer.known.item {
            let count = self.code.cast(count, ScalarType::U32);
            return Ok(Pointer { index: self.binary(Operator::Add, pointer.index, count)?, ..pointer }.into());
        }
        let size = Scalar::constant(count.ty, self.plain(pointee)?.size() as i128);
        let bytes = self.binary(Operator::Mul, count, size)?;
        self.moved(pointer, bytes).map(Value::from)
    }

    /// How many items `to` lies beyond `from`. Unless it `is_exact`, any number will do for two that can't overlap.
    pub(super) fn distance(&mut self, [to, from]: [&Value; 2], pointee: TypeName, is_exact: bool) -> Flow<Value> {
        let [to, from] = [self.pointer(to, pointee)?, self.pointer(from, pointee)?];
        // A shared borrow of a variable is a copy, which has forgotten where it was taken from.
        let is_copy = |it: &Referent| matches!(it.path.root, Root::Own { .. });
        let are_comparable = |left: &Referent, right: &Referent| {
            let is_alike = left.path == right.path && left.path.view.is_plain() && !is_copy(left);
            match is_exact {
                true => is_alike && left.indices == right.indices,
                false => is_alike || is_copy(left) || is_copy(right) || !left.path.overlaps(&right.path),
            }
        };
        let fits = |left: Referent| Referent::all_of(&from.object).all(|right| are_comparable(&left, &right));
        if !std::ptr::eq(to.object.parts(), from.object.parts()) && !Referent::all_of(&to.object).all(fits) {
            return self.fail("a kernel can't tell how far apart these pointers are; derive both from one pointer");
        }
        let [to, from] = [self.position_in_object(&to, pointee)?, self.position_in_object(&from, pointee)?];
        self.binary(Operator::Sub, to, from).map(Value::from)
    }

    fn position_in_object(&mut self, pointer: &Pointer, pointee: TypeName) -> Flow<Scalar> {
        if pointer.known.item != pointee || !Self::is_at_an_item(pointer) {
            return self.fail("kernels support this only on a pointer to the items of its object, as their own type");
        }
        let start = |_: &mut Self, referent: &Referent| {
            Ok(Scalar::index(referent.window.map_or(Operand::word(0), |window| window.start)).into())
        };
        let start = self.dereference(&pointer.object).and_then(|object| self.on_referents(&object, &start))?;
        let position = self.binary(Operator::Add, self.scalar(&start)?, pointer.index)?;
        Ok(self.code.cast(position, ScalarType::Isize))
    }

    /// `pointer`, so many `bytes` further on. They may be negative.
    fn moved(&mut self, pointer: Pointer, bytes: Scalar) -> Flow<Pointer> {
        let width = self.item_type(&pointer)?.bytes();
        let within = self.code.cast(pointer.byte, bytes.ty);
        let bytes = self.binary(Operator::Add, bytes, within)?;
        let items = self.binary(Operator::Shr, bytes, word(width.ilog2() as usize))?;
        let [items, low] = [items, bytes].map(|it| self.code.cast(it, ScalarType::U32));
        let index = self.binary(Operator::Add, pointer.index, items)?;
        Ok(Pointer { index, byte: self.binary(Operator::BitAnd, low, word(width - 1))?, ..pointer })
    }

    fn item_type(&self, pointer: &Pointer) -> Flow<ScalarType> {
        match self.plain(pointer.known.item)? {
            Plain { scalar, lengths } if lengths.is_empty() => Ok(scalar),
            _ => self.fail("kernels can't cast a pointer into an array of arrays; flatten that first"),
        }
    }

    /// The `count` items from where `pointer` is, or the object itself if it has none.
    fn items(&mut self, pointer: &Pointer, count: Scalar) -> Flow<Place> {
        let object = self.dereference(&pointer.object)?;
        let len = if pointer.known.is_sequence { self.len(&object)? } else { word(1) };
        let len = self.code.cast(len, ScalarType::U32);
        let left = self.binary(Operator::Sub, len, pointer.index)?;
        for (low, high) in [(pointer.index, len), (count, left)] {
            let is_inside = self.code.compare(Operator::Le, low, high);
            self.check(is_inside, Message::fixed("a pointer leads outside its object"), &[])?;
        }
        match pointer.known.is_sequence {
            true => self.narrow(object, Window { start: pointer.index.operand, len: count.operand }),
            false => Ok(object),
        }
    }

    fn item(&mut self, pointer: &Pointer) -> Flow<Place> {
        let items = self.items(pointer, word(1))?;
        if pointer.known.is_sequence { self.element(items, Operand::word(0)) } else { Ok(items) }
    }

    fn is_at_an_item(pointer: &Pointer) -> bool {
        pointer.byte.operand.bits() == Some(0)
    }

    /// `*value`, where that is a reference or a pointer.
    pub(super) fn pointed_at(&mut self, value: &Value, used: Use) -> Flow<Place> {
        let Value::Composite(Form::Pointer(known), _) = value else { return self.dereference(value) };
        let pointer = self.pointer(value, known.pointee)?;
        if let Some(place) = self.as_its_own_type(&pointer)? {
            return Ok(place);
        }
        if used == Use::Change {
            return self.fail("kernels can change data as another type only as a whole; use `pointer.write(value)`");
        }
        let ty = self.plain(known.pointee)?;
        let mut pieces = Vec::new();
        self.each_piece(&pointer, &ty, &mut |this, item, shift, width| {
            let bits = this.bits_in(&item, known.item)?;
            let shifted = this.binary(Operator::Shr, bits, shift)?;
            pieces.push(this.code.cast(shifted, ScalarType::unsigned(width)).into());
            Ok(())
        })?;
        self.assembled(&pieces, &ty).map(Place::temporary)
    }

    /// What `pointer` leads to, if that is an item or an array of them.
    fn as_its_own_type(&mut self, pointer: &Pointer) -> Flow<Option<Place>> {
        let Pointing { item, pointee, is_sequence } = pointer.known;
        match pointee.array() {
            _ if !Self::is_at_an_item(pointer) => Ok(None),
            _ if pointee == item => self.item(pointer).map(Some),
            Some((element, len)) if is_sequence && element == item => self.items(pointer, word(len)).map(Some),
            None if is_sequence && pointee.element() == Some(item) && pointer.index.operand.bits() == Some(0) => {
                self.dereference(&pointer.object).map(Some)
            }
            _ => Ok(None),
        }
    }

    pub(super) fn write_through(&mut self, target: &Value, value: &Value, pointee: TypeName) -> Flow<()> {
        let own = match target.is_reference() {
            true => Some(self.dereference(target)?),
            false => self.pointer(target, pointee).and_then(|pointer| self.as_its_own_type(&pointer))?,
        };
        if let Some(place) = own {
            return self.assign(&place, value.clone());
        }
        let pointer = self.pointer(target, pointee)?;
        let ty = self.plain(pointee)?;
        let item_type = self.plain(pointer.known.item)?;
        let mut pieces = self.pieces_of(value, &ty, self.piece_width(&pointer, &ty)?)?.into_iter();
        self.each_piece(&pointer, &ty, &mut |this, item, shift, width| {
            let mut bits = this.scalar(&pieces.next().unwrap_or_default())?;
            if width < item_type.size() {
                let old = this.bits_in(&item, pointer.known.item)?;
                let mask = this.binary(Operator::Shl, Scalar::constant(old.ty, (1 << (8 * width)) - 1), shift)?;
                let new = this.code.cast(bits, old.ty);
                let new = this.binary(Operator::Shl, new, shift)?;
                let changed = this.binary(Operator::BitXor, old, new)?;
                let changed = this.binary(Operator::BitAnd, changed, mask)?;
                bits = this.binary(Operator::BitXor, old, changed)?;
            }
            this.assembled(&[bits.into()], &item_type).and_then(|whole| this.assign(&item, whole))
        })
    }

    /// The bits of the `item` of type `ty`.
    fn bits_in(&mut self, item: &Place, ty: TypeName) -> Flow<Scalar> {
        let ty = self.plain(ty)?;
        let bits = self.read(item).and_then(|value| self.pieces_of(&value, &ty, ty.size()))?;
        self.scalar(&bits[0])
    }

    /// How many bytes of a `ty` at `pointer` always lie in one number and in one item.
    fn piece_width(&self, pointer: &Pointer, ty: &Plain) -> Flow<usize> {
        let widest = self.item_type(pointer)?.bytes().min(ty.scalar.bytes());
        Ok(if Self::is_at_an_item(pointer) { widest } else { 1 })
    }

    /// Gives `visit` the item that each piece of a `ty` at `pointer` lies in, its first bit there, and its width.
    fn each_piece(
        &mut self,
        pointer: &Pointer,
        ty: &Plain,
        visit: &mut dyn FnMut(&mut Self, Place, Scalar, usize) -> Flow<()>,
    ) -> Flow<()> {
        let width = self.piece_width(pointer, ty)?;
        let last = self.item_type(pointer)?.bytes() - width;
        for offset in (0..ty.size()).step_by(width) {
            let piece = self.moved(pointer.clone(), word(offset))?;
            let is_reversed = cfg!(target_endian = "big");
            let byte = if is_reversed { self.binary(Operator::Sub, word(last), piece.byte)? } else { piece.byte };
            let shift = self.binary(Operator::Shl, byte, word(3))?;
            self.item(&piece).and_then(|item| visit(self, item, shift, width))?;
        }
        Ok(())
    }

    /// A reference to `len` values from where a pointer to a `pointee` is.
    pub(super) fn slice_from(&mut self, value: &Value, len: &Value, pointee: TypeName) -> Flow<Value> {
        let pointer = self.pointer(value, pointee)?;
        if !pointer.known.is_sequence || pointer.known.item != pointee || !Self::is_at_an_item(&pointer) {
            return self.fail("kernels can make a slice only of the items of an array or a slice, as their own type");
        }
        let len = Scalar { ty: ScalarType::U32, operand: self.position_of(len)? };
        self.items(&pointer, len).map(|items| self.refer_to(items))
    }
}
