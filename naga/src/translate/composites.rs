//! Making, choosing and taking apart vectors, matrices, arrays and structs.

use naga::{BinaryOperator, Expression, MathFunction, SwizzleComponent};
use spirula_ops as spirv;
use spirula_runtime::ir::{Op, Operand, Type};

use super::body::Body;
use super::places::Step;
use super::{Expr, Outcome};

impl Body<'_, '_> {
    pub(super) fn composite(&mut self, op: Op) -> Outcome<Option<Expr>> {
        let ir = self.ir;
        let mut words =
            ir.operands(op).iter().filter_map(|it| if let Operand::Word(word) = *it { Some(word) } else { None });
        Ok(Some(match ir.kind(op) {
            spirv::Undef::KIND => {
                let ty = self.shared.ty(self.result_type(op))?;
                self.append(Expression::ZeroValue(ty))
            }
            spirv::CompositeConstruct::KIND => {
                let ty = self.shared.ty(self.result_type(op))?;
                let members = self.operands(op)?;
                self.compose(ty, members)
            }
            spirv::CompositeExtract::KIND => {
                let [whole] = self.taken(op)?;
                words.fold(whole, |base, index| self.index(base, index))
            }
            spirv::CompositeInsert::KIND => {
                let [part, whole] = self.taken(op)?;
                self.inserted(whole, &Vec::from_iter(words.map(Step::Known)), part)
            }
            spirv::VectorExtractDynamic::KIND => {
                let [vector, index] = self.taken(op)?;
                let index = self.as_word(index);
                self.access(vector, Step::Computed(index), None)
            }
            spirv::VectorInsertDynamic::KIND => {
                let [vector, lane, index] = self.taken(op)?;
                let index = self.as_word(index);
                self.inserted(vector, &[Step::Computed(index)], lane)
            }
            spirv::VectorShuffle::KIND => self.shuffle(op, words.collect())?,
            spirv::CopyLogical::KIND => {
                let [value] = self.taken(op)?;
                self.copied_as(value, self.result_type(op))?
            }
            spirv::Select::KIND => self.choice(op)?,
            spirv::ArrayLength::KIND => {
                let buffer = self.place(self.operand(op, 0))?;
                self.array_length(buffer, words.next_back().unwrap_or_default())?
            }
            spirv::Transpose::KIND => self.taken::<1>(op).map(|matrix| self.math(MathFunction::Transpose, &matrix))?,
            spirv::OuterProduct::KIND => {
                let [column, row] = self.taken(op)?;
                let scales: Vec<Expr> = (0..self.numeric(row).lanes()).map(|lane| self.index(row, lane)).collect();
                let columns = scales.into_iter().map(|it| self.binary(BinaryOperator::Multiply, column, it)).collect();
                let ty = self.shared.ty(self.result_type(op))?;
                self.compose(ty, columns)
            }
            _ => return Ok(None),
        }))
    }

    fn inserted(&mut self, whole: Expr, path: &[Step<Expr>], part: Expr) -> Expr {
        if let (&[Step::Known(index)], lanes @ 2..) = (path, self.numeric(whole).lanes()) {
            let lanes = (0..lanes).map(|lane| if lane == index { part } else { self.index(whole, lane) }).collect();
            return self.vector(lanes);
        }
        let copy = self.variable_like(whole);
        self.store(copy, whole);
        let pointer = path.iter().fold(copy, |base, &step| self.access(base, step, None));
        self.store(pointer, part);
        self.load(copy)
    }

    fn shuffle(&mut self, op: Op, mut lanes: Vec<u32>) -> Outcome<Expr> {
        let [first, second] = self.taken(op)?;
        let count = self.numeric(first).lanes();
        // All ones leave the lane undefined.
        lanes.iter_mut().filter(|lane| **lane == u32::MAX).for_each(|lane| *lane = 0);
        if let (Some(size), true) =
            (self.shared.numeric(self.result_type(op))?.size, lanes.iter().all(|&it| it < count))
        {
            use SwizzleComponent::{W, X, Y, Z};
            let pattern = std::array::from_fn(|at| lanes.get(at).map_or(X, |&lane| [X, Y, Z, W][lane as usize]));
            return Ok(self.emit(Expression::Swizzle { size, vector: first, pattern }));
        }
        let pick = |lane| if lane < count { self.index(first, lane) } else { self.index(second, lane - count) };
        let lanes = lanes.into_iter().map(pick).collect();
        Ok(self.vector(lanes))
    }

    /// The members of `value` in another type. Types that differ only in their layout are one type here.
    fn copied_as(&mut self, value: Expr, ty: Type) -> Outcome<Expr> {
        let wanted = self.shared.ty(ty)?;
        if self.type_of(value) == wanted {
            return Ok(value);
        }
        let mut members = Vec::new();
        for index in self.members(ty)? {
            let member = self.index(value, index);
            members.push(self.copied_as(member, self.shared.member(ty, index)?)?);
        }
        Ok(self.compose(wanted, members))
    }

    fn choice(&mut self, op: Op) -> Outcome<Expr> {
        let [condition, accept, reject] = self.taken(op)?;
        if self.inner(accept).vector_size_and_scalar().is_some() {
            return Ok(self.select(condition, accept, reject));
        }
        let chosen = self.variable_like(accept);
        self.store(chosen, reject);
        self.when(condition, |this| {
            this.store(chosen, accept);
            Ok(())
        })?;
        Ok(self.load(chosen))
    }
}
