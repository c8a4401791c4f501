//! Making and inspecting types.

use super::module::TypeData;
use super::*;
use crate::builtin::StorageClass;
use crate::builtin::types::*;
use crate::declare::kind::trimmed;

impl Module {
    /// The one type with these fields. Its users share any decorations, so decorate a [`distinct`](Self::distinct) one.
    pub fn intern<T: TypeHandle>(&mut self, fields: T) -> Type {
        let operands = self.operands_of_type(&fields);
        self.intern_type(T::DESCRIPTOR, &operands)
    }

    /// A type of the kind of `original`, in whose fields `replace` has replaced each type. It gets the same names and
    /// decorations, and is `original` if nothing changes.
    pub fn map_type_fields(&mut self, original: Type, mut replace: impl FnMut(Type) -> Type) -> Type {
        let mapped = |&field: &Operand| if let Operand::Type(ty) = field { Operand::Type(replace(ty)) } else { field };
        let operands: Vec<_> = self.type_operands(original).iter().map(mapped).collect();
        let annotations: Vec<_> = self.subjects_of_type(original).map(|it| self.annotations(it).clone()).collect();
        let descriptor = self.type_descriptor(original);
        if operands == self.type_operands(original) {
            return original;
        } else if annotations.iter().all(|it| *it == super::Annotations::default()) {
            return self.intern_type(descriptor, &operands);
        }
        let copy = self.new_type(descriptor, &operands);
        self.subjects_of_type(copy).zip(annotations).for_each(|(subject, own)| *self.annotations_mut(subject) = own);
        copy
    }

    /// A new type that equals no other, for a struct, array or pointer that has its own names or decorations.
    pub fn distinct<T: TypeHandle>(&mut self, fields: T) -> Type {
        let operands = self.operands_of_type(&fields);
        self.new_type(T::DESCRIPTOR, &operands)
    }

    pub(crate) fn operands_of_type(&mut self, fields: &impl TypeHandle) -> Vec<Operand> {
        let mut writer = Writer::new(self);
        fields.write(&mut writer);
        writer.operands
    }

    pub(crate) fn intern_type(&mut self, descriptor: &'static TypeDescriptor, operands: &[Operand]) -> Type {
        let key_at = |index: usize| (self.types[index].descriptor.hash, &*self.types[index].operands);
        let index = self.interned_types.intern((descriptor.hash, trimmed(operands)), self.types.len(), key_at);
        if index == self.types.len() { self.new_type(descriptor, operands) } else { Type::at(index) }
    }

    pub(crate) fn new_type(&mut self, descriptor: &'static TypeDescriptor, operands: &[Operand]) -> Type {
        self.types.push(TypeData { descriptor, operands: trimmed(operands).into() });
        Type::at(self.types.len() - 1)
    }

    /// The fields of `ty`, if it is a `T`.
    pub fn type_as<T: TypeHandle>(&self, ty: Type) -> Option<T> {
        self.type_is::<T>(ty).then(|| T::read(&mut Cursor::new(self, self.type_operands(ty))))
    }

    /// Whether `ty` is a `T`.
    pub fn type_is<T: TypeHandle>(&self, ty: Type) -> bool {
        self.type_descriptor(ty).hash == T::DESCRIPTOR.hash
    }

    /// The declaration of `ty`.
    pub fn type_descriptor(&self, ty: Type) -> &'static TypeDescriptor {
        self.types[ty.index()].descriptor
    }

    /// The slots of the fields of `ty`.
    pub fn type_operands(&self, ty: Type) -> &[Operand] {
        &self.types[ty.index()].operands
    }

    /// The result type of a function that returns nothing.
    pub fn void_type(&mut self) -> Type {
        self.intern(Void)
    }

    /// `i1`.
    pub fn bool_type(&mut self) -> Type {
        self.intern(Bool)
    }

    /// The signless integer of this width.
    pub fn int_type(&mut self, width: u32) -> Type {
        self.intern(Integer { width, signed: false })
    }

    /// The IEEE 754 float of this width.
    pub fn float_type(&mut self, width: u32) -> Type {
        self.intern(Float { width, encoding: None })
    }

    /// The type of a scalar.
    pub fn scalar_type(&mut self, scalar: Scalar) -> Type {
        match scalar {
            Scalar::Bool => self.bool_type(),
            Scalar::Int(width) => self.int_type(width),
            Scalar::Float(width) => self.float_type(width),
        }
    }

    /// The vector of `count` of `element`.
    pub fn vector_type(&mut self, element: Type, count: u32) -> Type {
        self.intern(Vector { element, count })
    }

    /// The pointer to `pointee`.
    pub fn pointer_type(&mut self, storage_class: StorageClass, pointee: Type) -> Type {
        self.intern(Pointer { storage_class, pointee })
    }

    /// What `ty` is, if it is a Boolean, an integer or an IEEE 754 float.
    pub fn scalar(&self, ty: Type) -> Option<Scalar> {
        match self.type_operands(ty) {
            [] if self.type_is::<Bool>(ty) => Some(Scalar::Bool),
            [Operand::Word(width), _] if self.type_is::<Integer>(ty) => Some(Scalar::Int(*width)),
            [Operand::Word(width)] if self.type_is::<Float>(ty) => Some(Scalar::Float(*width)),
            _ => None,
        }
    }

    /// [`scalar`](Self::scalar) of `ty`, or of its components if it is a vector.
    pub fn lane_scalar(&self, ty: Type) -> Option<Scalar> {
        self.scalar(self.type_as::<Vector>(ty).map_or(ty, |vector| vector.element))
    }

    /// The number of components of a vector, or 1 for any other type.
    pub fn lanes(&self, ty: Type) -> u32 {
        self.type_as::<Vector>(ty).map_or(1, |vector| vector.count)
    }

    /// What a pointer type points to.
    pub fn pointee(&self, ty: Type) -> Option<Type> {
        self.type_as::<Pointer>(ty).map(|pointer| pointer.pointee)
    }

    /// The memory that a typed or untyped pointer points into.
    pub fn storage_class(&self, ty: Type) -> Option<StorageClass> {
        let typed = self.type_as::<Pointer>(ty).map(|pointer| pointer.storage_class);
        typed.or_else(|| self.type_as::<UntypedPointer>(ty).map(|pointer| pointer.storage_class))
    }

    /// The number of members of a composite, unless specialisation or the device decides it.
    /// A cooperative matrix is built from one member, which fills it.
    pub fn member_count(&self, ty: Type) -> Option<u64> {
        match *self.type_operands(ty) {
            ref members if self.type_is::<Struct>(ty) => Some(members.len() as u64),
            [_, Operand::Word(count)] if self.type_is::<Vector>(ty) || self.type_is::<Matrix>(ty) => Some(count.into()),
            [_, Operand::Value(count)] if self.type_is::<Array>(ty) || self.type_is::<VectorId>(ty) => {
                self.constant_bits(count)
            }
            _ => (self.type_is::<CooperativeMatrix>(ty) || self.type_is::<CooperativeMatrixNV>(ty)).then_some(1),
        }
    }

    /// The type of a member of a struct, of any column of a matrix, or of any element of another composite.
    pub fn member_type(&self, ty: Type, index: u32) -> Option<Type> {
        const UNIFORM: &[&TypeDescriptor] = &[
            Vector::DESCRIPTOR,
            Array::DESCRIPTOR,
            RuntimeArray::DESCRIPTOR,
            Matrix::DESCRIPTOR,
            VectorId::DESCRIPTOR,
            CooperativeMatrix::DESCRIPTOR,
            CooperativeMatrixNV::DESCRIPTOR,
            Tensor::DESCRIPTOR,
            NodePayloadArray::DESCRIPTOR,
        ];
        let is_uniform = self.type_descriptor(ty).is_among(UNIFORM);
        match self.type_operands(ty).get(if is_uniform { 0 } else { index as usize }) {
            Some(&Operand::Type(member)) if is_uniform || self.type_is::<Struct>(ty) => Some(member),
            _ => None,
        }
    }
}

impl TypeDescriptor {
    /// Whether a module can have only one such type for given fields, whatever its names and decorations.
    pub(crate) fn is_unique(&self) -> bool {
        const REPEATABLE: &[&TypeDescriptor] = &[
            Array::DESCRIPTOR,
            RuntimeArray::DESCRIPTOR,
            NodePayloadArray::DESCRIPTOR,
            Struct::DESCRIPTOR,
            Pointer::DESCRIPTOR,
            UntypedPointer::DESCRIPTOR,
        ];
        self.name.starts_with("spirv.") && !self.is_among(REPEATABLE)
    }

    fn is_among(&self, others: &[&Self]) -> bool {
        others.iter().any(|other| other.hash == self.hash)
    }
}
