//! Writes types.

use super::Printer;
use super::annotations::take_first;
use crate::builtin::types::*;
use crate::builtin::{CooperativeMatrixUse, Decoration, Dim, FPEncoding, ImageFormat, Scope, StorageClass};
use crate::ir::*;
use crate::text::is_identifier;
use crate::text::spelling::IMAGE_TRAITS;

/// As deep as the parser reads.
const MOST_OPEN_TYPES: usize = 256;

impl Printer<'_> {
    /// Writes a type. It recurses only a few levels, because a large type has an alias.
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        match self.labels.get(&ty.into()).cloned() {
            Some(alias) => self.word(alias),
            None if self.out.len() > self.limit => self.word(".."),
            None => self.type_in_full(ty),
        }
    }

    pub(super) fn type_in_full(&mut self, ty: Type) -> &mut Self {
        // A decoration's constant has a type too, which in an invalid module can lead back to this one.
        // MLIR's form has no aliases, and ends a cycle at a struct's name.
        if self.mlir.is_none() && self.open_types.contains(&ty) || self.open_types.len() == MOST_OPEN_TYPES {
            return self.word("..");
        }
        self.open_types.push(ty);
        if self.enter_type_for_mlir(ty) {
            self.outside_function(|out| out.spell_out(ty)).leave_for_mlir();
        }
        self.open_types.pop();
        self
    }

    fn spell_out(&mut self, ty: Type) {
        let module = self.module;
        let Annotations { names, decorations } = module.annotations(ty.into());
        let mut names = &names[..];
        let mut decorations = &decorations[..];
        if let Some(Integer { width: width @ (0 | 2..), signed }) = module.type_as(ty) {
            self.word(format_args!("{}i{width}", if signed { "s" } else { "" }));
        } else if let Some(Float { width, encoding: None }) = module.type_as(ty) {
            self.word(format_args!("f{width}"));
        } else if let Some(Float { width: 16, encoding: Some(FPEncoding::BFloat16KHR) }) = module.type_as(ty) {
            self.word("bf16");
        } else if module.type_is::<Bool>(ty) {
            self.word("i1");
        } else if let Some(Vector { element, count }) = module.type_as(ty) {
            self.word(format_args!("vector<{count}x")).joined_type(element).token(">");
        } else if let Some(Matrix { column, count }) = module.type_as(ty) {
            self.word(format_args!("!spirv.matrix<{count} x")).ty(column).token(">");
        } else if let Some(Array { element, length }) = module.type_as(ty) {
            self.word("!spirv.array<").extent(length).ty(element).stride(&mut decorations).token(">");
        } else if let Some(RuntimeArray { element }) = module.type_as(ty) {
            self.word("!spirv.rtarray<").ty(element).stride(&mut decorations).token(">");
        } else if let Some(Pointer { storage_class, pointee }) = module.type_as(ty) {
            self.word("!spirv.ptr<").ty(pointee).next_case::<StorageClass>(storage_class).token(">");
        } else if module.type_is::<Struct>(ty) {
            self.struct_type(ty, &mut names, std::mem::take(&mut decorations));
        } else if let Some(image) = module.type_as(ty) {
            self.image(image);
        } else if let Some(matrix) = module.type_as(ty) {
            self.cooperative_matrix(matrix);
        } else if let Some((shape, element)) = module.type_as(ty).and_then(|tensor| self.tensor_shape(tensor)) {
            self.word(format_args!("!spirv.arm.tensor<{shape}")).joined_type(element).token(">");
        } else {
            self.declared_type(ty);
        }
        self.dict(names, decorations);
    }

    /// Writes a type with no space before it.
    pub(super) fn joined_type(&mut self, ty: Type) -> &mut Self {
        let joint = self.out.len();
        if self.ty(ty).out[joint..].starts_with(' ') {
            self.out.remove(joint);
        }
        self
    }

    fn next_case<E: EnumHandle>(&mut self, case: E) -> &mut Self {
        let name = self.cases(E::DESCRIPTOR, case.word());
        self.token(",").word(name)
    }

    fn extent(&mut self, length: Value) -> &mut Self {
        match self.plain_word(length) {
            Some(length) => self.word(length),
            None => {
                self.refuse(|| "a length that is no plain constant".to_owned());
                self.value(length)
            }
        }
        .word("x")
    }

    fn struct_type(&mut self, ty: Type, names: &mut &[StringId], decorations: &[Vec<Operand>]) {
        let module = self.module;
        self.word("!spirv.struct<");
        if let Some(name) = names.first().map(|&name| module.string(name)).filter(|name| is_identifier(name)) {
            self.word(name).token(",");
            names.split_off_first();
        }
        let members = module.type_as::<Struct>(ty).into_iter().flat_map(|fields| fields.members);
        self.word("(")
            .list((0..).zip(members), |out, (index, member)| out.ty(member).member(Subject::Member(ty, index)));
        decorations.iter().fold(self.token(")"), |out, each| out.token(",").decoration_in_type(each)).token(">");
    }

    fn image(&mut self, image: Image) {
        self.word("!spirv.image<");
        match self.mlir.is_some() && self.module.type_is::<Void>(image.element) {
            true => self.word("none"),
            false => self.ty(image.element),
        };
        self.next_case::<Dim>(image.dim);
        let words = [image.depth, image.arrayed.into(), image.multisampled.into(), image.sampled];
        for (word, names) in words.into_iter().zip(IMAGE_TRAITS) {
            self.token(",").word(names.get(word as usize).map_or_else(|| word.to_string(), |&name| name.to_owned()));
        }
        self.next_case::<ImageFormat>(image.format);
        if let Some(access) = image.access {
            self.refuse(|| "an image with an access qualifier".to_owned());
            self.next_case(access);
        }
        self.token(">");
    }

    fn cooperative_matrix(&mut self, CooperativeMatrix { element, scope, rows, columns, usage }: CooperativeMatrix) {
        self.word("!spirv.coopmatrix<");
        match [rows, columns].map(|extent| self.plain_word(extent)) {
            [Some(rows @ 1..), Some(columns @ 1..)] => {
                self.word(format_args!("{rows}x{columns}x")).joined_type(element)
            }
            _ => self.extent(rows).extent(columns).ty(element),
        };
        self.token(",").case_by_id(Scope::DESCRIPTOR, scope);
        self.token(",").case_by_id(CooperativeMatrixUse::DESCRIPTOR, usage).token(">");
    }

    /// `2x3x`, `?x?x` or `*x`, if the parser would make the very same constants of it.
    fn tensor_shape(&self, Tensor { element, rank, shape }: Tensor) -> Option<(String, Type)> {
        let module = self.module;
        let Some(rank) = rank else { return shape.is_none().then(|| ("*x".to_owned(), element)) };
        let count = self.plain_word(rank).filter(|count| (1..=64).contains(count))? as usize;
        let Some(shape) = shape else { return Some(("?x".repeat(count), element)) };
        let ty = module.type_of(shape);
        let is_plain = module.type_as::<Array>(ty)?.length == rank && !self.labels.contains_key(&ty.into());
        let list = module.defining_op(shape).filter(|_| self.mlir.is_some() || is_plain && self.is_plain(shape))?;
        let extents =
            module.operand_values(list).map(|extent| self.plain_word(extent).map(|extent| format!("{extent}x")));
        Some((extents.collect::<Option<Vec<_>>>().filter(|extents| extents.len() == count)?.concat(), element))
    }

    fn stride(&mut self, decorations: &mut &[Vec<Operand>]) -> &mut Self {
        match take_first(decorations, Decoration::ArrayStride(0)) {
            Some(stride) => self.raw(format_args!(", stride={stride}")),
            None => self,
        }
    }

    /// `[4, NonWritable, name = "x"]`, where the number is the offset.
    fn member(&mut self, member: Subject) -> &mut Self {
        let annotations = self.module.annotations(member);
        if *annotations == Annotations::default() {
            return self;
        }
        let mut decorations = &annotations.decorations[..];
        self.word("[");
        if let Some(offset) = take_first(&mut decorations, Decoration::Offset(0)) {
            self.word(offset).token(",");
        }
        decorations.iter().fold(&mut *self, |out, decoration| out.decoration_in_type(decoration).token(","));
        annotations.names.iter().fold(&mut *self, |out, &name| out.name(name).token(","));
        self.out.pop();
        self.token("]")
    }

    fn declared_type(&mut self, ty: Type) {
        let descriptor = self.module.type_descriptor(ty);
        let mut from = Cursor::new(self.module, self.module.type_operands(ty));
        if !self.module.type_is::<SampledImage>(ty) {
            self.refuse(|| format!("the type `!{}`", descriptor.name));
        }
        match descriptor.keyword {
            Some(keyword) => self.word(keyword),
            None => self.word('!').raw(descriptor.name),
        };
        if let Some(syntax) = descriptor.syntax {
            (syntax.print)(self, ty);
        } else if let Some(format) = descriptor.format {
            let fields: Vec<_> = descriptor.fields.iter().map(|field| from.skip(&field.kind)).collect();
            self.format(format, descriptor.fields, &fields, None);
        } else if !descriptor.fields.is_empty() {
            self.token("<").list(descriptor.fields, |out, field| out.kind(&field.kind, &mut from)).token(">");
        }
    }
}
