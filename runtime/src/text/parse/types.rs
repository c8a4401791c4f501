//! Reads types and constants.

use super::{Outcome, Parser, lexer, op};
use crate::builtin::Decoration;
use crate::builtin::types::*;
use crate::ir::*;
use crate::text::{TypeKey, is_identifier};

/// A type that has been read, and that may still get names and decorations.
struct TypeDraft {
    descriptor: &'static TypeDescriptor,
    key: TypeKey,
}

/// `i1`, `i32`, `si32`, `ui32` or `f32`, and whether it is signed.
pub(super) fn scalar_named(name: &str) -> Option<(Scalar, bool)> {
    let (prefix, width) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    match (prefix, width.parse().ok()?) {
        ("i", 1) => Some((Scalar::Bool, false)),
        ("i" | "ui" | "si", width) => Some((Scalar::Int(width), prefix == "si")),
        ("f", width) => Some((Scalar::Float(width), false)),
        _ => None,
    }
}

impl Parser<'_> {
    /// Reads a type.
    pub fn ty(&mut self) -> Outcome<Type> {
        if let Some(&ty) = self.aliases.get(self.peek()) {
            self.take();
            return Ok(ty);
        }
        self.nested(Self::type_draft).map(|draft| self.make_type(*draft, false))
    }

    /// Reads a type, or `()` for void.
    pub fn result_type(&mut self) -> Outcome<Type> {
        if self.eat("(") { self.expect(")").map(|()| self.module.void_type()) } else { self.ty() }
    }

    /// Reads `!alias = distinct T {..}`, where `distinct` and the dictionary are optional.
    pub(super) fn alias(&mut self) -> Outcome {
        let alias = self.take();
        if alias.contains('.') || self.aliases.contains_key(alias) {
            return Err(
                self.error(format!("`{alias}` can't be a new alias; choose a name that is free and has no dot"))
            );
        }
        self.expect("=")?;
        let is_distinct = self.eat("distinct");
        let mut draft = self.type_draft()?;
        let more = self.dict()?;
        draft.key.annotations[0].names.extend(more.names);
        draft.key.annotations[0].decorations.extend(more.decorations);
        let ty = self.make_type(*draft, is_distinct);
        self.aliases.insert(alias, ty);
        Ok(())
    }

    fn make_type(&mut self, TypeDraft { descriptor, key }: TypeDraft, is_distinct: bool) -> Type {
        if !is_distinct && !key.is_annotated() {
            return self.module.intern_type(descriptor, &key.operands);
        }
        if let Some(&ty) = self.annotated_types.get(&key).filter(|_| !is_distinct) {
            return ty;
        }
        let make = if descriptor.is_unique() && !is_distinct { Module::intern_type } else { Module::new_type };
        let ty = make(&mut self.module, descriptor, &key.operands);
        self.module
            .subjects_of_type(ty)
            .zip(&key.annotations)
            .for_each(|(subject, each)| self.annotate(subject, each.clone()));
        self.annotated_types.entry(key).or_insert(ty);
        ty
    }

    /// This recurses for each level of nesting, so it and what it calls keep small frames.
    fn type_draft(&mut self) -> Outcome<Box<TypeDraft>> {
        let mut draft = self.type_name()?;
        match draft.key.name {
            _ if !self.last().starts_with('!') && self.last() != "vector" => Ok(()),
            "spirv.vector" | "spirv.array" | "spirv.rtarray" => self.sequence_type(&mut draft.key),
            "spirv.ptr" => self.pointer_type(&mut draft.key),
            "spirv.struct" => self.struct_type(&mut draft.key),
            _ => self.declared_type(&mut draft),
        }?;
        Ok(draft)
    }

    fn type_name(&mut self) -> Outcome<Box<TypeDraft>> {
        let token = self.peek();
        let (descriptor, words) = match (scalar_named(token), token.strip_prefix('!')) {
            (Some((Scalar::Bool, _)), _) => (Bool::DESCRIPTOR, vec![]),
            (Some((Scalar::Int(width), signed)), _) => (Integer::DESCRIPTOR, vec![width, signed.into()]),
            (Some((Scalar::Float(width), _)), _) => (Float::DESCRIPTOR, vec![width]),
            (_, Some(name)) => (self.catalog.ty(name).map_err(|message| self.error_at(token, message))?, vec![]),
            _ if token == "vector" => (Vector::DESCRIPTOR, vec![]),
            _ => return Err(self.expected("a type")),
        };
        self.take();
        let operands = words.into_iter().map(Operand::Word).collect();
        Ok(Box::new(TypeDraft {
            descriptor,
            key: TypeKey { name: descriptor.name, operands, annotations: vec![Annotations::default()] },
        }))
    }

    fn sequence_type(&mut self, key: &mut TypeKey) -> Outcome {
        self.expect("<")?;
        let length = self.length(key.name)?;
        key.operands.push(Operand::Type(self.ty()?));
        key.operands.extend(length);
        self.stride(key)
    }

    fn length(&mut self, name: &str) -> Outcome<Option<Operand>> {
        if name == RuntimeArray::DESCRIPTOR.name {
            return Ok(None);
        }
        let is_array = name == Array::DESCRIPTOR.name;
        if is_array && self.peek().starts_with(['@', '(']) {
            let length = self.value()?;
            return self.expect("x").map(|()| Some(length.into()));
        }
        // `4xi32` is one token, so its parts are taken off its front.
        let digits = self.peek().find(|c: char| !c.is_ascii_digit()).unwrap_or(self.peek().len());
        let count: u32 = self.peek()[..digits].parse().map_err(|_| self.expected("a length"))?;
        self.take_front(digits);
        if !self.peek().starts_with('x') {
            return Err(self.expected("`x`"));
        }
        self.take_front(1);
        Ok(Some(if is_array { self.module.constant(count).into() } else { count.into() }))
    }

    fn take_front(&mut self, length: usize) {
        match &self.peek()[length..] {
            "" => self.next += 1,
            rest => self.tokens[self.next] = rest,
        }
    }

    fn stride(&mut self, key: &mut TypeKey) -> Outcome {
        if key.name != Vector::DESCRIPTOR.name && self.eat(",") {
            self.expect("stride")?;
            self.expect("=")?;
            key.annotations[0].decorations.push(self.numbered(Decoration::ArrayStride(0))?);
        }
        self.expect(">")
    }

    /// Reads the one parameter of a decoration of the same case as `decoration`.
    pub(super) fn numbered(&mut self, decoration: Decoration) -> Outcome<Vec<Operand>> {
        Ok(vec![decoration.word().into(), (self.integer(32)? as u32).into()])
    }

    fn pointer_type(&mut self, key: &mut TypeKey) -> Outcome {
        self.expect("<")?;
        let pointee = self.ty()?;
        self.expect(",")?;
        key.operands = vec![self.bare_case::<crate::builtin::StorageClass>()?.word().into(), pointee.into()];
        self.expect(">")
    }

    fn struct_type(&mut self, key: &mut TypeKey) -> Outcome {
        self.expect("<")?;
        // Older MLIR wrote the members with no parentheses.
        let is_named = is_identifier(self.peek()) && self.peek_at(1) == "," && self.peek_at(2) == "(";
        if !is_named && self.peek() != "(" {
            return self.members(">", key);
        }
        if is_named {
            let name = self.take();
            key.annotations[0].names.push(self.module.intern_string(name));
            self.expect(",")?;
        }
        self.expect("(")?;
        self.members(")", key)?;
        while self.eat(",") {
            self.annotation(&mut key.annotations[0])?;
        }
        self.expect(">")
    }

    fn members(&mut self, close: &str, key: &mut TypeKey) -> Outcome {
        let member = |from: &mut Self| from.ty().and_then(|ty| from.member(&mut key.annotations).map(|()| ty.into()));
        key.operands = self.list(close, member)?;
        Ok(())
    }

    fn member(&mut self, all: &mut Vec<Annotations>) -> Outcome {
        let mut member = Annotations::default();
        if self.eat("[") {
            self.list("]", |from| match from.peek().starts_with(|c: char| c.is_ascii_digit()) {
                true => from.numbered(Decoration::Offset(0)).map(|offset| member.decorations.push(offset)),
                false => from.annotation(&mut member),
            })?;
        }
        all.push(member);
        Ok(())
    }

    fn declared_type(&mut self, TypeDraft { descriptor, key }: &mut TypeDraft) -> Outcome {
        if let Some(format) = descriptor.format {
            let outer = std::mem::replace(&mut self.op, op::Draft::new(descriptor.fields, 0));
            self.format(format)?;
            key.operands = self.take_operands()?;
            self.op = outer;
        } else if !descriptor.fields.is_empty() {
            self.bracketed(["<", ">"], descriptor.fields.iter().map(|field| &field.kind), &mut key.operands)?;
        }
        key.operands.truncate(crate::declare::kind::trimmed(&key.operands).len());
        Ok(())
    }

    /// Reads what follows `spirv.Constant`.
    pub(super) fn constant(&mut self) -> Outcome<Value> {
        if self.eat("[") {
            let members = self.list("]", |from| {
                if from.peek().starts_with(['%', '@', '(']) { from.value() } else { from.nested(Self::constant) }
            })?;
            self.expect(":")?;
            return self.ty().map(|ty| self.module.constant_composite(ty, &members));
        }
        if self.eat("dense") {
            return self.dense();
        }
        let token = self.take();
        let is_untyped_bool = matches!(token, "true" | "false") && self.peek() != ":";
        let ty = if is_untyped_bool { self.module.bool_type() } else { self.expect(":").and_then(|()| self.ty())? };
        if token == "null" { Ok(self.module.constant_null(ty)) } else { self.scalar(token, ty) }
    }

    /// `<[1, 2]> : vector<2xi32>`, or `<1> : vector<2xi32>` for equal components.
    fn dense(&mut self) -> Outcome<Value> {
        self.expect("<")?;
        let is_list = self.eat("[");
        let tokens = if is_list {
            self.list("]", |from| from.take_as("a number", |token| (!token.is_empty()).then_some(token)))?
        } else {
            vec![self.take()]
        };
        self.expect(">")?;
        self.expect(":")?;
        let (start, ty) = (self.peek(), self.ty()?);
        let vector = self
            .module
            .type_as::<Vector>(ty)
            .filter(|vector| if is_list { vector.count as usize == tokens.len() } else { vector.count <= 16 });
        let vector =
            vector.ok_or_else(|| self.error_at(start, "expected a vector with a component for each number"))?;
        let members = tokens.iter().cycle().take(vector.count as usize).map(|token| self.scalar(token, vector.element));
        let members = members.collect::<Outcome<Vec<_>>>()?;
        Ok(self.module.constant_composite(ty, &members))
    }

    fn scalar(&mut self, token: &str, ty: Type) -> Outcome<Value> {
        let (bits, advice) = match (self.module.scalar(ty), self.module.number_width(ty)) {
            (Some(Scalar::Bool), _) => (token.parse::<bool>().ok().map(u64::from), ""),
            (Some(Scalar::Int(width)), _) => (lexer::integer(token, width), ""),
            (Some(Scalar::Float(width @ (32 | 64))), _) => (lexer::float(token, width), ""),
            (_, Some(width)) => {
                (lexer::integer(token, width).filter(|_| token.starts_with("0x")), "; write its bits in hexadecimal")
            }
            _ => (None, ""),
        };
        let bits = bits.ok_or_else(|| {
            self.error_at(token, format!("`{token:.40}` is no `{}`{advice}", self.module.display_type(ty)))
        })?;
        Ok(self.module.constant_from_bits(ty, bits))
    }
}
