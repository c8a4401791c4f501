//! Reads structs, including MLIR's named ones whose members point back to them.

use super::{Outcome, Parser};
use crate::builtin::{Decoration, StorageClass};
use crate::ir::*;
use crate::text::{TypeKey, is_identifier};
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct NamedStructs<'t> {
    /// Those whose members are being read, outermost first.
    open: Vec<OpenStruct<'t>>,
    /// The latest struct of each name. MLIR spells a struct out again at each use.
    closed: HashMap<&'t str, Type>,
}

struct OpenStruct<'t> {
    name: &'t str,
    /// The pointers to it that have no pointee yet.
    forward: Vec<(StorageClass, Type)>,
    /// The earlier struct of this name, if a pointer has taken it for this one.
    taken_for: Option<Type>,
}

impl Parser<'_> {
    /// Gives whether the struct is open, and so must be closed once it has its type.
    pub(super) fn struct_type(&mut self, key: &mut TypeKey) -> Outcome<bool> {
        self.expect("<")?;
        // Older MLIR wrote the members with no parentheses.
        let is_named = is_identifier(self.peek()) && self.peek_at(1) == "," && self.peek_at(2) == "(";
        if !is_named && self.peek() != "(" {
            return self.members(">", key).map(|()| false);
        }
        if is_named {
            let name = self.take();
            key.annotations[0].names.push(self.module.intern_string(name));
            self.named_structs.open.push(OpenStruct { name, forward: Vec::new(), taken_for: None });
            self.expect(",")?;
        }
        self.expect("(")?;
        self.members(")", key)?;
        while self.eat(",") {
            self.annotation(&mut key.annotations[0])?;
        }
        self.expect(">").map(|()| is_named)
    }

    fn members(&mut self, close: &str, key: &mut TypeKey) -> Outcome {
        let member = |from: &mut Self| from.ty().and_then(|ty| from.member(&mut key.annotations).map(|()| ty.into()));
        key.operands = self.list(close, member)?;
        Ok(())
    }

    fn member(&mut self, all: &mut Vec<Annotations>) -> Outcome {
        let mut member = Annotations::default();
        if self.eat("[") {
            self.list("]", |from| match from.is_at_count() {
                true => from.numbered(Decoration::Offset(0)).map(|offset| member.decorations.push(offset)),
                false => from.annotation(&mut member),
            })?;
        }
        all.push(member);
        Ok(())
    }

    /// Reads `!spirv.ptr<!spirv.struct<Name>, Class>`, if it comes next and is inside the struct `Name`.
    pub(super) fn pointer_to_open_struct(&mut self) -> Outcome<Option<Type>> {
        let pattern = ["!spirv.ptr", "<", "!spirv.struct", "<", self.peek_at(4), ">", ","];
        let is_next = pattern.iter().enumerate().all(|(ahead, &token)| self.peek_at(ahead) == token);
        let found = is_next.then(|| self.named_structs.open.iter().rposition(|open| open.name == pattern[4]));
        let Some(index) = found.flatten() else { return Ok(None) };
        self.expect_all(&pattern)?;
        let storage_class: StorageClass = self.bare_case()?;
        self.expect(">")?;
        let open = &mut self.named_structs.open[index];
        if let Some(&earlier) = self.named_structs.closed.get(open.name) {
            open.taken_for = Some(earlier);
            let known = self.known_types.get(&pointer_key(storage_class, earlier)).copied();
            return Ok(Some(known.unwrap_or_else(|| self.module.pointer_type(storage_class, earlier))));
        }
        let declared = open.forward.iter().find(|(class, _)| *class == storage_class).map(|(_, pointer)| *pointer);
        Ok(Some(declared.unwrap_or_else(|| {
            let pointer = self.module.declare_pointer(storage_class);
            open.forward.push((storage_class, pointer));
            pointer
        })))
    }

    pub(super) fn close_struct(&mut self, ty: Type) -> Outcome {
        let Some(OpenStruct { name, forward, taken_for }) = self.named_structs.open.pop() else { return Ok(()) };
        if taken_for.is_some_and(|earlier| earlier != ty) {
            return Err(self.error_at(name, format!("`{name}` points to itself, so no other struct can have its name")));
        }
        for (storage_class, pointer) in forward {
            self.module.define_pointer(pointer, ty);
            self.known_types.insert(pointer_key(storage_class, ty), pointer);
        }
        self.named_structs.closed.insert(name, ty);
        Ok(())
    }
}

fn pointer_key(storage_class: StorageClass, pointee: Type) -> TypeKey {
    TypeKey {
        name: crate::builtin::types::Pointer::DESCRIPTOR.name,
        operands: vec![storage_class.word().into(), pointee.into()],
        annotations: vec![Annotations::default()],
    }
}
