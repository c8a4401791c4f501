//! Cooperative matrices. Their elements are dealt out row by row to the lanes of a subgroup, as cards are.

use spirula_ops::types::CooperativeMatrix;
use spirula_ops::*;
use spirula_runtime::ir::{Op, Scalar, Type, Value};

use super::arithmetic::F32;
use super::pointers::Pointer;
use super::{Outcome, Translator, U32, Unsupported, layout};
use crate::bytecode::{Id, Instruction, MatrixProduct, Typed};

pub(super) struct Form {
    rows: u32,
    columns: u32,
    /// How many elements each lane has.
    pub(super) share: u32,
}

impl Translator<'_> {
    /// The form of `ty`, if it is a cooperative matrix.
    pub(super) fn form(&self, ty: Type) -> Outcome<Option<Form>> {
        let Some(matrix) = self.module.type_as::<CooperativeMatrix>(ty) else { return Ok(None) };
        let rows = self.setting(matrix.rows)?;
        let columns = self.setting(matrix.columns)?;
        let size = self.program.subgroup_size;
        let count = rows.saturating_mul(columns);
        let is_even = count.is_multiple_of(size) && self.program.workgroup_lanes().is_multiple_of(size as usize);
        if !is_even || self.setting(matrix.scope)? != Scope::Subgroup.word() {
            return Err(Unsupported(format!("way to share this cooperative matrix evenly among {size} invocations")));
        }
        Ok(Some(Form { rows, columns, share: count / size }))
    }

    fn form_of(&self, matrix: Value) -> Outcome<Form> {
        self.form(self.module.type_of(matrix))?.ok_or_else(|| Unsupported::new("such matrix"))
    }

    /// The result of `op` if it is one of those for cooperative matrices alone.
    pub(super) fn matrix_op(&mut self, op: Op) -> Outcome<Option<Vec<Typed>>> {
        let module = self.module;
        let operands: Vec<_> = module.operand_values(op).collect();
        Ok(Some(match (module.kind(op), &operands[..]) {
            (CooperativeMatrixLoadKHR::KIND, &[pointer, order, stride, ..]) => {
                let elements = self.elements(module.nth_result(op, 0), pointer, order, stride)?;
                elements.into_iter().map(|(at, ty)| self.load_scalar(op, at, ty)).collect::<Outcome<_>>()?
            }
            (CooperativeMatrixStoreKHR::KIND, &[pointer, matrix, order, stride, ..]) => {
                for ((at, _), value) in
                    self.elements(matrix, pointer, order, stride)?.into_iter().zip(self.scalars(matrix)?)
                {
                    self.store_scalar(op, at, value)?;
                }
                Vec::new()
            }
            (CooperativeMatrixMulAddKHR::KIND, _) => self.product(module.op_as(op).expect("the kind matches"))?,
            (CooperativeMatrixLengthKHR::KIND, _) => {
                let form = self.form(module.argument::<Type>(op, 0))?;
                vec![self.constant(form.map_or(0, |form| form.share))]
            }
            _ => return Ok(None),
        }))
    }

    /// Where a lane's elements of `matrix` lie. `stride` counts what `start` points to, which may be another type.
    fn elements(
        &mut self,
        matrix: Value,
        start: Value,
        order: Value,
        stride: Value,
    ) -> Outcome<Vec<(Pointer, Scalar)>> {
        let module = self.module;
        let Form { columns, .. } = self.form_of(matrix)?;
        let is_by_rows = match CooperativeMatrixLayout::from_word(self.setting(order)?) {
            Some(CooperativeMatrixLayout::RowMajorKHR) => true,
            Some(CooperativeMatrixLayout::ColumnMajorKHR) => false,
            _ => return Err(Unsupported::new("such layout of a matrix")),
        };
        let start = self.pointer(start)?;
        let stride = self.scalar(stride)?;
        let lane = self.id(Id::SubgroupLane);
        let stride = self.resize(stride, U32)?;
        let step = layout::size(module, start.pointee)?;
        let types = self.scalar_types(module.type_of(matrix))?;
        let element = |(turn, ty)| {
            let number = self.with_constant::<IAdd>(lane, turn * self.program.subgroup_size)?;
            let row = self.with_constant::<UDiv>(number, columns)?;
            let column = self.with_constant::<UMod>(number, columns)?;
            let (major, minor) = if is_by_rows { (row, column) } else { (column, row) };
            let line = self.same::<IMul>(&[major, stride])?;
            let line = self.advance(start, line, step)?;
            Ok((self.advance(line, minor, layout::scalar_size(ty)?.bytes())?, ty))
        };
        (0..).zip(types).map(element).collect()
    }

    /// It is computed in 32 bits, whatever the elements have.
    fn product(&mut self, op: CooperativeMatrixMulAddKHR) -> Outcome<Vec<Typed>> {
        let module = self.module;
        let flags = op.options(module).map_or(0, |options| options.word());
        let types = self.scalar_types(module.type_of(op.result(module)))?;
        if flags & CooperativeMatrixOperands::SaturatingAccumulationKHR.word() != 0 || types[0].width() > 32 {
            return Err(Unsupported::op(module.descriptor(op.op)));
        }
        let is_float = matches!(types[0], Scalar::Float(_));
        let mut widen = |matrix, signed: CooperativeMatrixOperands| {
            let conversion = match (is_float, flags & signed.word()) {
                (true, _) => FConvert::DESCRIPTOR,
                (false, 0) => UConvert::DESCRIPTOR,
                (false, _) => SConvert::DESCRIPTOR,
            };
            let elements = self.scalars(matrix)?.into_iter().map(|element| match element.ty.width() {
                32 => Ok(element.register),
                _ => Ok(self.apply(conversion, &[element], if is_float { F32 } else { U32 })?.register),
            });
            elements.collect::<Outcome<Vec<_>>>()
        };
        let a = widen(op.a(module), CooperativeMatrixOperands::MatrixASignedComponentsKHR)?;
        let b = widen(op.b(module), CooperativeMatrixOperands::MatrixBSignedComponentsKHR)?;
        let c = widen(op.c(module), CooperativeMatrixOperands::MatrixCSignedComponentsKHR)?;
        let sums: Vec<_> = types.iter().map(|_| self.register(if is_float { F32 } else { U32 })).collect();
        let Form { rows: depth, columns, .. } = self.form_of(op.b(module))?;
        let result = sums.iter().map(|sum| sum.register).collect();
        let depth = depth as usize;
        let columns = columns as usize;
        let product = MatrixProduct { result, a, b, c, depth, columns, is_float };
        self.instructions.push(Instruction::MatrixProduct(Box::new(product)));
        let narrow = |(sum, ty): (Typed, Scalar)| match is_float && ty != F32 {
            true => self.apply(FConvert::DESCRIPTOR, &[sum], ty),
            false => self.resize(sum, ty),
        };
        sums.into_iter().zip(types).map(narrow).collect()
    }
}
