//! Values of [`Register::Size`] as words, for what takes no size, and the folds that keep a size from being made.

use super::{Code, Kind, Operand, Statement};
use crate::dialect::{GlobalId, LocalId};
use crate::register::Register;
use spirula_ops as spirv;
use spirula_runtime::ir::OpDescriptor;

impl Code {
    /// The word that `size` is known to equal.
    pub fn as_word(&self, size: Operand) -> Option<Operand> {
        match size {
            Operand::Constant(_, bits) => bits.try_into().ok().map(Operand::word),
            _ => self.operands_of::<spirv::UConvert, 1>(size).map(|[it]| it).filter(|&it| self.is_word(it)),
        }
    }

    fn is_word(&self, value: Operand) -> bool {
        self.register(value) == Register::I32
    }

    /// `value` itself, or the low and the high word of a size.
    pub fn parts(&mut self, value: Operand) -> Vec<Operand> {
        if self.register(value) != Register::Size {
            return vec![value];
        }
        let upper = match self.as_word(value) {
            Some(_) => Operand::word(0),
            None => self.same::<spirv::ShiftRightLogical>(&[value, Operand::word(32)]),
        };
        [value, upper].map(|it| self.convert::<spirv::UConvert>(it, Register::I32)).into()
    }

    /// The value in `register` whose [`parts`](Self::parts) `part` gives, in their order.
    pub fn assemble(&mut self, register: Register, mut part: impl FnMut(&mut Self, Register) -> Operand) -> Operand {
        if register != Register::Size {
            return part(self, register);
        }
        let words = [(); 2].map(|()| part(self, Register::I32));
        let [low, high] = words.map(|word| self.convert::<spirv::UConvert>(word, register));
        let upper = self.same::<spirv::ShiftLeftLogical>(&[high, Operand::word(32)]);
        self.same::<spirv::BitwiseOr>(&[low, upper])
    }

    /// Whether `statement` only makes a size of a word or takes a word of one, which will be no instruction.
    pub fn is_free(&self, statement: &Statement) -> bool {
        let &Statement::Node(id) = statement else { return false };
        let node = &self.nodes[id.0];
        let Kind::Pure(op) = node.kind else { return false };
        match (op.kind, &node.operands[..]) {
            (spirv::UConvert::KIND | spirv::SConvert::KIND, &[from]) => {
                [node.result, self.register(from)].contains(&Register::Size)
            }
            (spirv::ShiftRightLogical::KIND, &[_, by]) => node.result == Register::Size && by == Operand::word(32),
            _ => false,
        }
    }

    /// Does on words what gives the same result there.
    pub(super) fn on_words(
        &mut self,
        op: &'static OpDescriptor,
        operands: &[Operand],
        result: Register,
    ) -> Option<Operand> {
        let first = *operands.first().filter(|&&first| self.register(first) == Register::Size)?;
        let signed = self.operands_of::<spirv::SConvert, 1>(first).map(|[it]| it).filter(|&it| self.is_word(it));
        let words: Option<Vec<Operand>> = operands.iter().map(|&operand| self.as_word(operand)).collect();
        match (op.kind, words.as_deref()) {
            (spirv::UConvert::KIND | spirv::SConvert::KIND, _) if result == Register::I32 => {
                signed.or(self.as_word(first))
            }
            (spirv::ConvertSToF::KIND, _) => signed.map(|word| self.pure(op, &[word], result)),
            (spirv::IEqual::KIND | spirv::ULessThan::KIND, Some(words)) => Some(self.pure(op, words, result)),
            // The analysis of uniformity knows this as the first id of the workgroup.
            (spirv::ISub::KIND, Some(words @ &[global, local]))
                if self.operands_of::<GlobalId, 1>(global)? == self.operands_of::<LocalId, 1>(local)? =>
            {
                let difference = self.pure(op, words, Register::I32);
                Some(self.convert::<spirv::UConvert>(difference, result))
            }
            _ => None,
        }
    }
}
