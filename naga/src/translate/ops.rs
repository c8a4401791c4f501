//! Sends each op to the rule for its kind.

use naga::Statement;
use spirula_ops::{self as spirv, types};
use spirula_runtime::ir::{Op, Type, Value};

use super::body::Body;
use super::places::{Held, Place, Root};
use super::{Expr, Outcome, refuse};

/// The rule for a family of ops. It gives nothing for an op of another.
type Rule<'a, 'm> = fn(&mut Body<'a, 'm>, Op) -> Outcome<Option<Expr>>;

impl<'a, 'm> Body<'a, 'm> {
    pub(super) fn holding(&mut self, value: Value) -> Outcome<Held> {
        if let Some(held) = self.held.get(&value) {
            return Ok(held.clone());
        }
        let held = match self.ir.defined_by::<spirv::GlobalVariable>(value) {
            Some(_) => Held::Place(Place { root: Root::Global(value), steps: Vec::new() }),
            None if self.ir.is_global(value) => Held::Value(self.constant(value)?),
            None => return refuse("it uses a value that no statement before it gives"),
        };
        self.held.insert(value, held.clone());
        Ok(held)
    }

    pub(super) fn value(&mut self, value: Value) -> Outcome<Expr> {
        match self.holding(value)? {
            Held::Value(expr) => Ok(self.reach(expr)),
            _ => self.shared.lacks(self.ir.type_of(value)),
        }
    }

    pub(super) fn operands(&mut self, op: Op) -> Outcome<Vec<Expr>> {
        let ir = self.ir;
        ir.operand_values(op).map(|value| self.value(value)).collect()
    }

    pub(super) fn operand(&self, op: Op, index: usize) -> Value {
        self.ir.operand_values(op).nth(index).expect("the module is verified")
    }

    pub(super) fn result_type(&self, op: Op) -> Type {
        self.ir.type_of(self.ir.nth_result(op, 0))
    }

    pub(super) fn op(&mut self, op: Op) -> Outcome {
        let held = self.for_op(op, |this| this.translate(op))?;
        self.held.extend(self.ir.result(op).zip(held));
        Ok(())
    }

    fn translate(&mut self, op: Op) -> Outcome<Option<Held>> {
        let ir = self.ir;
        let is_aside = |set: &str| set.starts_with("NonSemantic.") || set.contains("DebugInfo");
        if ir.carried_set(op).is_some_and(is_aside) {
            return Ok(None);
        }
        if ir.descriptor(op).name.contains(".Atomic") {
            return Ok(self.atomic(op)?.map(Held::Value));
        }
        match ir.kind(op) {
            spirv::SelectionMerge::KIND | spirv::LoopMerge::KIND | spirv::Nop::KIND | spirv::AssumeTrue::KIND => {}
            spirv::DemoteToHelperInvocation::KIND => self.push(Statement::Kill),
            spirv::ControlBarrier::KIND | spirv::MemoryBarrier::KIND => self.barrier(op)?,
            spirv::ImageWrite::KIND => self.write_texel(op)?,
            spirv::Store::KIND => {
                let value = self.value(self.operand(op, 1))?;
                self.store_through(self.operand(op, 0), value)?;
            }
            spirv::CopyMemory::KIND => {
                let value = self.load_through(self.operand(op, 1))?;
                self.store_through(self.operand(op, 0), value)?;
            }
            spirv::FunctionCall::KIND => return Ok(self.call(op)?.map(Held::Value)),
            _ => return self.held_by(op).map(Some),
        }
        Ok(None)
    }

    fn held_by(&mut self, op: Op) -> Outcome<Held> {
        let ir = self.ir;
        let loads_handle = |ty| {
            ir.type_is::<types::Image>(ty) || ir.type_is::<types::Sampler>(ty) || ir.type_is::<types::SampledImage>(ty)
        };
        Ok(match ir.kind(op) {
            spirv::CopyObject::KIND | spirv::Expect::KIND => self.holding(self.operand(op, 0))?,
            spirv::Variable::KIND => Held::Place(self.local(op)?),
            spirv::AccessChain::KIND | spirv::InBoundsAccessChain::KIND => Held::Place(self.access_chain(op)?),
            spirv::Load::KIND if loads_handle(self.result_type(op)) => Held::Place(self.place(self.operand(op, 0))?),
            spirv::Load::KIND => Held::Value(self.load_through(self.operand(op, 0))?),
            spirv::SampledImage::KIND => {
                Held::Sampled { image: self.place(self.operand(op, 0))?, sampler: self.place(self.operand(op, 1))? }
            }
            spirv::Image::KIND => match self.holding(self.operand(op, 0))? {
                Held::Sampled { image, .. } => Held::Place(image),
                combined => combined,
            },
            _ => Held::Value(self.computed(op)?),
        })
    }

    fn computed(&mut self, op: Op) -> Outcome<Expr> {
        let rules: [Rule<'a, 'm>; 6] =
            [Self::arithmetic, Self::float_test, Self::composite, Self::function, Self::image, Self::subgroup];
        for rule in rules {
            if let Some(value) = rule(self, op)? {
                return Ok(self.fit(value, self.result_type(op)));
            }
        }
        refuse("it has no such instruction")
    }

    fn local(&mut self, op: Op) -> Outcome<Place> {
        let value = self.ir.nth_result(op, 0);
        let pointee = self.shared.member_behind(value)?;
        let ty = self.shared.ty(pointee)?;
        let pointer = self.variable(self.shared.name(value), ty);
        if let Some(&initial) = self.operands(op)?.first() {
            self.store(pointer, initial);
        }
        Ok(Place { root: Root::Local { pointer, pointee }, steps: Vec::new() })
    }

    pub(super) fn load_through(&mut self, pointer: Value) -> Outcome<Expr> {
        let place = self.place(pointer)?;
        let cursor = self.cursor(&place)?;
        self.read(&cursor)
    }

    pub(super) fn store_through(&mut self, pointer: Value, value: Expr) -> Outcome {
        let place = self.place(pointer)?;
        let cursor = self.cursor(&place)?;
        self.write(&cursor, value)
    }
}
