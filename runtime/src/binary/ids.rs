//! Keeps track of what each id of a binary is, while it is read.

use super::Outcome;
use crate::builtin::types::Token;
use crate::builtin::{StorageClass, TypeId};
use crate::ir::*;
use hashbrown::HashMap;

/// What an id stands for.
#[derive(Clone, Copy)]
pub(super) enum Entity {
    Value(Value),
    Type(Type),
    Block(Block),
    DecorationGroup,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    entity: Option<Entity>,
    pub is_named: bool,
    pub is_decorated: bool,
    /// Whether the id is an operand of something that the IR holds.
    is_used: bool,
    /// Whether `entity` is a stand-in until the definition.
    pub is_awaited: bool,
    /// Whether an operand that must be a value has used the stand-in.
    must_be_value: bool,
}

impl Slot {
    pub fn is_annotated(self) -> bool {
        self.is_named || self.is_decorated
    }
}

pub(super) struct Ids {
    /// It grows as ids are met, so a high bound costs nothing.
    slots: Vec<Slot>,
    bound: u32,
    /// Each id that was used before its definition, in order.
    early_uses: Vec<Use>,
    /// The result of the `TypeId` of each type that has one.
    type_ids: HashMap<Type, Value>,
    /// The offset of the instruction that is being read.
    pub offset: usize,
    /// Whether that instruction can use values that are defined further on.
    pub can_look_ahead: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Use {
    pub id: u32,
    pub offset: usize,
}

impl Ids {
    pub fn new(bound: u32) -> Self {
        let (slots, early_uses, type_ids) = Default::default();
        Self { slots, bound, early_uses, type_ids, offset: 0, can_look_ahead: false }
    }

    #[inline]
    pub fn slot(&mut self, id: u32) -> Outcome<&mut Slot> {
        if id == 0 || id as usize >= self.slots.len() {
            self.make_room(id)?;
        }
        Ok(&mut self.slots[id as usize])
    }

    #[cold]
    fn make_room(&mut self, id: u32) -> Outcome {
        if id == 0 || id >= self.bound {
            return Err(format!("the id {id} must be above 0 and below the bound, {}", self.bound));
        }
        self.slots.resize((id * 2).max(256).min(self.bound) as usize, Slot::default());
        Ok(())
    }

    /// What `id` is. This doesn't count as a use.
    pub fn get(&mut self, id: u32) -> Outcome<Entity> {
        self.slot(id)?.entity.ok_or_else(|| undefined(id))
    }

    /// What `id` is, or else a stand-in until its definition.
    #[inline]
    fn get_or_await(&mut self, id: u32, reserve: impl FnOnce() -> Entity) -> Outcome<Entity> {
        let offset = self.offset;
        let can_look_ahead = self.can_look_ahead;
        let slot = self.slot(id)?;
        slot.is_used = true;
        match slot.entity {
            Some(entity) if can_look_ahead || !slot.is_awaited => Ok(entity),
            None if can_look_ahead => {
                slot.is_awaited = true;
                let entity = *slot.entity.insert(reserve());
                self.early_uses.push(Use { id, offset });
                Ok(entity)
            }
            _ => Err(undefined(id)),
        }
    }

    /// The first use of an id that never got its definition.
    pub fn first_undefined(&self) -> Option<Use> {
        self.early_uses.iter().copied().find(|early| self.slots[early.id as usize].is_awaited)
    }

    #[inline]
    pub fn ty(&mut self, id: u32) -> Outcome<Type> {
        let slot = self.slot(id)?;
        slot.is_used = true;
        match slot.entity {
            Some(Entity::Type(ty)) => Ok(ty),
            Some(_) => Err(format!("%{id} must be a type")),
            None => Err(undefined(id)),
        }
    }

    /// Whether `id` has a slot, and has been neither defined nor used.
    #[inline]
    pub fn is_new(&self, id: u32) -> bool {
        id != 0 && self.slots.get(id as usize).is_some_and(|slot| slot.entity.is_none())
    }

    /// As [`ty`](Self::ty), if that would succeed.
    #[inline]
    pub fn defined_type(&mut self, id: u32) -> Option<Type> {
        let slot = self.slots.get_mut(id as usize)?;
        let Some(Entity::Type(ty)) = slot.entity else { return None };
        slot.is_used = true;
        Some(ty)
    }

    /// As [`value`](Self::value), if `id` is a value whose definition has been read.
    #[inline]
    pub fn defined_value(&mut self, id: u32) -> Option<Value> {
        let slot = self.slots.get_mut(id as usize)?;
        let Slot { entity: Some(Entity::Value(value)), is_awaited: false, .. } = *slot else { return None };
        slot.is_used = true;
        Some(value)
    }

    #[inline]
    pub fn value(&mut self, module: &mut Module, id: u32) -> Outcome<Value> {
        let entity = self.get_or_await(id, || Entity::Value(module.reserve_value()))?;
        self.slots[id as usize].must_be_value = true;
        if let Entity::Value(value) = entity { Ok(value) } else { Err(format!("%{id} must be a value")) }
    }

    pub fn block(&mut self, module: &mut Module, id: u32) -> Outcome<Block> {
        let entity = self.get_or_await(id, || Entity::Block(module.new_block()))?;
        if let Entity::Block(block) = entity { Ok(block) } else { Err(format!("%{id} must be a label")) }
    }

    /// A value, or the value that stands for a type.
    pub fn any(&mut self, module: &mut Module, id: u32) -> Outcome<Value> {
        match self.get_or_await(id, || Entity::Value(module.reserve_value()))? {
            Entity::Value(value) => Ok(value),
            Entity::Type(ty) => Ok(self.type_id(module, ty, Place::end_of(module.body()))),
            _ => Err(format!("%{id} must be a value or a type")),
        }
    }

    /// The result of the `TypeId` of `ty`, which goes to `place` if it is new.
    pub fn type_id(&mut self, module: &mut Module, ty: Type, place: Place) -> Value {
        *self.type_ids.entry(ty).or_insert_with(|| {
            let token = module.intern(Token);
            let op = module.insert(place, TypeId::DESCRIPTOR, &[token], &[ty.into()]);
            module.nth_result(op, 0)
        })
    }

    /// The pointer type that `id` will be.
    pub fn forward_pointer(&mut self, module: &mut Module, id: u32, class: StorageClass) -> Outcome<Type> {
        if self.slot(id)?.entity.is_none() {
            let ty = module.reserve_type();
            module.set_pointer(ty, class, ty);
            let slot = self.slot(id)?;
            (slot.entity, slot.is_awaited) = (Some(Entity::Type(ty)), true);
            self.early_uses.push(Use { id, offset: self.offset });
        }
        let ty = self.ty(id)?;
        if module.storage_class(ty) == Some(class) { Ok(ty) } else { Err(format!("%{id} must point into `{class:?}`")) }
    }

    /// The type that `OpTypeForwardPointer` has promised for `id`, if its definition is still to come.
    pub fn awaited_pointer(&mut self, id: u32) -> Outcome<Option<Type>> {
        match *self.slot(id)? {
            Slot { entity: Some(Entity::Type(ty)), is_awaited: true, .. } => Ok(Some(ty)),
            _ => Ok(None),
        }
    }

    /// Gives `id` its meaning. The answer is the stand-in, if the id was used before.
    #[inline]
    pub fn define(&mut self, module: &mut Module, id: u32, entity: Entity) -> Outcome<Entity> {
        let slot = self.slot(id)?;
        let Some(earlier) = slot.entity else { return Ok(*slot.entity.insert(entity)) };
        if !std::mem::take(&mut slot.is_awaited) {
            return Err(format!("%{id} is defined twice"));
        }
        match (earlier, entity) {
            (Entity::Value(reserved), Entity::Value(fresh)) if module.define_reserved(reserved, fresh).is_some() => {}
            (Entity::Value(reserved), Entity::Type(ty)) if !slot.must_be_value => {
                slot.entity = Some(entity);
                let fresh = self.type_id(module, ty, Place::end_of(module.body()));
                module.define_reserved(reserved, fresh);
                self.type_ids.insert(ty, reserved);
                return Ok(entity);
            }
            (Entity::Type(promised), Entity::Type(ty)) if promised == ty => {}
            (Entity::Block(_), Entity::Block(_)) => {}
            _ => return Err(format!("%{id} is used above as another kind of thing")),
        }
        Ok(earlier)
    }

    /// What a defined id stands for, if no operand has used it.
    pub fn unused(&self, id: u32) -> Option<Entity> {
        let slot = self.slots[id as usize];
        slot.entity.filter(|_| !slot.is_used)
    }

    /// Makes an id that nothing has used stand for `value`, whatever it stood for.
    #[inline]
    pub fn redefine(&mut self, id: u32, value: Value) {
        self.slots[id as usize].entity = Some(Entity::Value(value));
    }
}

#[cold]
fn undefined(id: u32) -> String {
    format!("%{id} is not defined above")
}
