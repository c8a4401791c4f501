//! Reads types and their aliases.

use super::{Outcome, Parser, op};
use crate::builtin::types::*;
use crate::builtin::{FPEncoding, StorageClass};
use crate::ir::*;
use crate::text::TypeKey;

/// A type that has been read, and that may still get names and decorations.
struct TypeDraft {
    descriptor: &'static TypeDescriptor,
    key: TypeKey,
    /// Whether it is a struct that is named in MLIR's way, so that its members could point back to it.
    is_open: bool,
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
        if let Some(pointer) = self.pointer_to_open_struct()? {
            return Ok(pointer);
        }
        self.nested(Self::type_draft).and_then(|draft| self.make_type(*draft, false))
    }

    /// Reads a type, or `()` for void.
    pub fn result_type(&mut self) -> Outcome<Type> {
        if self.eat("(") { self.expect(")").map(|()| self.module.void_type()) } else { self.ty() }
    }

    /// Reads `!alias = distinct T {..}`, where `distinct` and the dictionary are optional, or `!alias = forward Class`.
    pub(super) fn alias(&mut self) -> Outcome {
        let alias = self.take();
        let forward = self.forward_aliases.remove(alias);
        if alias.contains('.') || forward.is_none() && self.aliases.contains_key(alias) {
            return Err(
                self.error(format!("`{alias}` can't be a new alias; choose a name that is free and has no dot"))
            );
        }
        self.expect("=")?;
        if forward.is_none() && self.eat("forward") {
            let storage_class = self.bare_case()?;
            self.aliases.insert(alias, self.module.declare_pointer(storage_class));
            self.forward_aliases.insert(alias, storage_class);
            return Ok(());
        }
        let is_distinct = forward.is_none() && self.eat("distinct");
        let mut draft = self.type_draft()?;
        let more = self.dict()?;
        draft.key.annotations[0].names.extend(more.names);
        draft.key.annotations[0].decorations.extend(more.decorations);
        match forward {
            Some(storage_class) => self.complete_forward(alias, storage_class, *draft),
            None => self.make_type(*draft, is_distinct).map(|ty| _ = self.aliases.insert(alias, ty)),
        }
    }

    fn complete_forward(&mut self, alias: &str, storage_class: StorageClass, mut draft: TypeDraft) -> Outcome {
        match draft.key.operands[..] {
            [Operand::Word(word), Operand::Type(pointee)]
                if draft.key.name == Pointer::DESCRIPTOR.name && word == storage_class.word() =>
            {
                let pointer = self.aliases[alias];
                self.module.define_pointer(pointer, pointee);
                self.annotate(pointer.into(), draft.key.annotations.remove(0));
                Ok(())
            }
            _ => Err(self.error_at(alias, format!("`{alias}` must be a pointer into `{}`", storage_class.name()))),
        }
    }

    fn make_type(&mut self, TypeDraft { descriptor, key, is_open }: TypeDraft, is_distinct: bool) -> Outcome<Type> {
        let ty = match self.known_types.get(&key) {
            Some(&known) if !is_distinct => known,
            _ if !is_distinct && !key.is_annotated() => self.module.intern_type(descriptor, &key.operands),
            _ => {
                let make = if descriptor.is_unique() && !is_distinct { Module::intern_type } else { Module::new_type };
                let ty = make(&mut self.module, descriptor, &key.operands);
                for (subject, each) in self.module.subjects_of_type(ty).zip(&key.annotations) {
                    self.annotate(subject, each.clone());
                }
                if key.is_annotated() {
                    self.known_types.entry(key).or_insert(ty);
                }
                ty
            }
        };
        if is_open {
            self.close_struct(ty)?;
        }
        Ok(ty)
    }

    /// This recurses for each level of nesting, so it and what it calls keep small frames.
    fn type_draft(&mut self) -> Outcome<Box<TypeDraft>> {
        let mut draft = self.type_name()?;
        match draft.key.name {
            _ if draft.descriptor.keyword.is_some() => self.declared_type(&mut draft),
            _ if !self.last().starts_with('!') && self.last() != "vector" => Ok(()),
            "spirv.vector" | "spirv.matrix" | "spirv.array" | "spirv.rtarray" => self.sequence_type(&mut draft.key),
            "spirv.ptr" => self.pointer_type(&mut draft.key),
            "spirv.struct" => self.struct_type(&mut draft.key).map(|is_open| draft.is_open = is_open),
            "spirv.image" => self.image_type(&mut draft.key),
            "spirv.coopmatrix" => self.cooperative_matrix_type(&mut draft.key),
            "spirv.arm.tensor" if self.is_at_tensor_shape() => self.tensor_type(&mut draft.key),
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
            (_, Some(name)) => (self.declared_name(name)?, vec![]),
            _ if token == "bf16" => (Float::DESCRIPTOR, vec![16, FPEncoding::BFloat16KHR.word()]),
            _ if token == "vector" => (Vector::DESCRIPTOR, vec![]),
            _ => (*self.catalog.keywords.get(token).ok_or_else(|| self.expected("a type"))?, vec![]),
        };
        self.take();
        let operands = words.into_iter().map(Operand::Word).collect();
        Ok(Box::new(TypeDraft {
            descriptor,
            key: TypeKey { name: descriptor.name, operands, annotations: vec![Annotations::default()] },
            is_open: false,
        }))
    }

    fn declared_name(&self, name: &str) -> Outcome<&'static TypeDescriptor> {
        self.catalog.ty(name).map_err(|message| {
            let aliases = || crate::catalog::unknown("alias", self.peek(), self.aliases.keys().copied());
            self.error_at(self.peek(), if name.contains('.') { message } else { aliases() })
        })
    }

    fn pointer_type(&mut self, key: &mut TypeKey) -> Outcome {
        self.expect("<")?;
        let pointee = self.ty()?;
        self.expect(",")?;
        key.operands = vec![self.bare_case::<StorageClass>()?.word().into(), pointee.into()];
        self.expect(">")
    }

    fn declared_type(&mut self, TypeDraft { descriptor, key, .. }: &mut TypeDraft) -> Outcome {
        if let Some(syntax) = descriptor.syntax {
            key.operands = (syntax.parse)(self)?;
        } else if let Some(format) = descriptor.format {
            let outer = self.start_type(descriptor);
            self.format(format)?;
            key.operands = self.finish_type(outer)?;
        } else if !descriptor.fields.is_empty() {
            self.bracketed(["<", ">"], descriptor.fields.iter().map(|field| &field.kind), &mut key.operands)?;
        }
        key.operands.truncate(crate::declare::kind::trimmed(&key.operands).len());
        Ok(())
    }

    // The draft of the op waits on the heap, and moves in frames that don't stay on the stack while types nest.

    fn start_type(&mut self, descriptor: &TypeDescriptor) -> Box<op::Draft> {
        Box::new(std::mem::replace(&mut self.op, op::Draft::of_type(descriptor.fields)))
    }

    fn finish_type(&mut self, mut outer: Box<op::Draft>) -> Outcome<Vec<Operand>> {
        let operands = self.operands_read();
        std::mem::swap(&mut self.op, &mut outer);
        operands
    }
}
