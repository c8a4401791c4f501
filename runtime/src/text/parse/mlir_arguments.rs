//! Makes the arguments that an op declares from MLIR's generic form, which has them in three separate lists.

use super::properties::MlirOp;
use super::{Outcome, Parser};
use crate::builtin::ExecutionMode;
use crate::ir::*;
use std::collections::VecDeque;

/// An argument whose property in MLIR may have another name.
struct Synonym {
    argument: &'static str,
    property: &'static str,
}

macro_rules! synonyms {
    ($($argument:ident => $($property:ident)|+,)*) => {
        &[$($(Synonym { argument: stringify!($argument), property: stringify!($property) }),+),*]
    };
}

const SYNONYMS: &[Synonym] = synonyms! {
    access => memory_access | memory_operand,
    function => fn,
    graph => fn,
    id => graph_constant_id,
    layout => matrix_layout,
    matrix_type => cooperative_matrix_type,
    mode => execution_mode,
    model => execution_model,
    operation => group_operation,
    options => image_operands | matrix_operands,
    semantics => memory_semantics,
    source_access => source_memory_access,
    weights => branch_weights,
};

/// An op whose lists are being shared out among its arguments.
struct Sharing<'o, 't> {
    op: &'o mut MlirOp<'t>,
    /// The type of its first result.
    result: Option<Type>,
    /// How many of its values are taken.
    taken: usize,
    /// How many values each of the remaining arguments has, if the op says so.
    segments: Option<VecDeque<usize>>,
    /// The text of the last symbol that a property named. MLIR's entry points have the name of their function.
    symbol: Option<String>,
    operands: Vec<Operand>,
}

impl<'t> Parser<'t> {
    /// Whether the parenthesis after a quoted name starts MLIR's generic form, and not ours. Some text is both.
    pub(super) fn is_at_mlir_operands(&self, descriptor: &OpDescriptor) -> bool {
        let is_local = |&index: &usize| self.peek_at(1 + 2 * index).starts_with('%');
        let count =
            (0..).take_while(is_local).find(|index| self.peek_at(2 + 2 * index) != ",").map_or(0, |last| last + 1);
        let close = (2 * count).max(1);
        let is_value = |found: &ArgumentDescriptor| {
            matches!(found.kind.item(), Kind::Value(_) | Kind::EnumId(_)) && !matches!(found.kind, Kind::Variadic(_))
        };
        self.peek_at(close) == ")"
            && (matches!(self.peek_at(close + 1), "<" | "[")
                || count != descriptor.arguments.len()
                || !descriptor.arguments.iter().all(is_value))
    }

    /// Reads from the operands to the types, into the draft of the op.
    pub(super) fn mlir_generic(&mut self) -> Outcome {
        let descriptor = self.op.descriptor;
        let op = &mut self.mlir_op_after_name()?;
        self.generic_regions()?;
        self.attr_dict()?;
        self.op.is_mlir = true;
        let mut types = self.mlir_types(op)?;
        // In MLIR a call of a function that returns nothing has no result.
        if types.is_empty() && descriptor.name == "spirv.FunctionCall" {
            types.push(self.module.void_type());
        }
        let operands = self.mlir_arguments(descriptor, op, types.first().copied())?;
        self.op.fill(&self.module, &operands);
        self.share_out(None, &types)
    }

    /// The slots of an op, which use up its operands, successors and properties.
    pub(super) fn mlir_arguments(
        &mut self,
        descriptor: &OpDescriptor,
        op: &mut MlirOp<'t>,
        result: Option<Type>,
    ) -> Outcome<Vec<Operand>> {
        let segments = self.property(op, "operandSegmentSizes", Self::counts)?.map(VecDeque::from);
        op.successors.reverse();
        let mut sharing = Sharing { op, result, taken: 0, segments, symbol: None, operands: Vec::new() };
        descriptor.arguments.iter().try_for_each(|argument| self.mlir_argument(&mut sharing, argument))?;
        let Sharing { op, taken, segments, operands, .. } = sharing;
        self.refuse_leftovers(op, taken)?;
        match segments.is_none_or(|left| left.is_empty())
            && Cursor::new(&self.module, &operands).fits(descriptor.arguments)
        {
            true => Ok(operands),
            false => Err(self.misfit(op)),
        }
    }

    fn misfit(&self, op: &MlirOp<'t>) -> crate::Error {
        self.error_at(op.start, format!("{} can't have these operands, successors and properties", op.start))
    }

    /// `array<i32: 1, 0, 2>`.
    fn counts(&mut self) -> Outcome<Vec<usize>> {
        Ok(self.dense_array()?.numbers().map(|count| count.bits as usize).collect())
    }

    fn mlir_argument(&mut self, sharing: &mut Sharing<'_, 't>, argument: &ArgumentDescriptor) -> Outcome {
        let ArgumentDescriptor { name, kind } = argument;
        let synonyms = SYNONYMS.iter().filter(|found| found.argument == *name).map(|found| found.property);
        let key = synonyms.clone().chain([*name]).find(|key| self.has_property(sharing.op, key));
        match (key, kind.item()) {
            (Some(key), Kind::Enum(of)) => self.mlir_enum(sharing, key, of)?,
            (Some(key), _) => {
                let Sharing { op, symbol, operands, .. } = sharing;
                self.required(op, key, |from| from.mlir_attribute(kind, symbol, operands))?;
            }
            (None, Kind::Value(_)) => {
                let left = sharing.op.values.len() - sharing.taken;
                let usual = match kind {
                    Kind::Variadic(_) => left,
                    Kind::Optional(_) => left.min(1),
                    _ => 1,
                };
                let values = self.segment(sharing, usual)?;
                sharing.operands.extend(values.into_iter().map(Operand::Value));
            }
            (None, Kind::Successor) => {
                let values = self.segment(sharing, sharing.op.values.len() - sharing.taken)?;
                self.edge(sharing, &values)?;
            }
            (None, Kind::Tuple([Kind::Wide, Kind::Successor])) => self.switch_cases(sharing)?,
            (None, Kind::String) if let Some(symbol) = sharing.symbol.take() => {
                sharing.operands.push(Operand::String(self.module.intern_string(&symbol)));
            }
            (None, Kind::Enum(EnumDescriptor { name: "StorageClass", .. }))
                if let Some(class) = sharing.result.and_then(|pointer| self.module.storage_class(pointer)) =>
            {
                sharing.operands.push(Operand::Word(class.word()));
            }
            (None, _) if kind.can_be_empty() => {}
            (None, _) => {
                let key = synonyms.chain([*name]).collect::<Vec<_>>().join("` or `");
                return Err(self.error_at(sharing.op.start, format!("{} needs the property `{key}`", sharing.op.start)));
            }
        }
        sharing.operands.extend(kind.can_be_empty().then_some(Operand::End));
        Ok(())
    }

    /// The values of the next argument: as many as the op's segment sizes say, or else `usual`.
    fn segment(&self, sharing: &mut Sharing<'_, 't>, usual: usize) -> Outcome<Vec<Value>> {
        let count = sharing.segments.as_mut().map_or(Some(usual), VecDeque::pop_front);
        let values = count.and_then(|count| sharing.op.values[sharing.taken..].get(..count));
        let values = values.ok_or_else(|| self.misfit(sharing.op))?;
        sharing.taken += values.len();
        Ok(values.to_vec())
    }

    fn edge(&self, sharing: &mut Sharing<'_, 't>, values: &[Value]) -> Outcome {
        let block = sharing.op.successors.pop().ok_or_else(|| self.misfit(sharing.op))?;
        sharing.operands.push(Operand::Edge(block));
        sharing.operands.extend(values.iter().copied().map(Operand::Passed));
        Ok(())
    }

    fn mlir_attribute(&mut self, kind: &Kind, symbol: &mut Option<String>, out: &mut Vec<Operand>) -> Outcome {
        let operand = match kind {
            Kind::Optional(inner) => return self.mlir_attribute(inner, symbol, out),
            Kind::Variadic(inner) => return self.array_of(|from| from.mlir_attribute(inner, &mut None, out)).map(drop),
            Kind::Word => Operand::Word(self.typed_word()?),
            Kind::EnumId(of) => self.mlir_word(of).map(|word| self.module.constant(word))?.into(),
            Kind::Value(_) => {
                *symbol = Some(self.peek_label()?);
                self.value()?.into()
            }
            _ => return self.kind(kind, out),
        };
        out.push(operand);
        Ok(())
    }

    /// The parameters of its cases are further operands, or a property of their own.
    fn mlir_enum(&mut self, sharing: &mut Sharing<'_, 't>, key: &str, of: &EnumDescriptor) -> Outcome {
        let word = self.required(sharing.op, key, |from| from.mlir_word(of))?;
        sharing.operands.push(Operand::Word(word));
        if of.name == ExecutionMode::DESCRIPTOR.name {
            let words = self.required(sharing.op, "values", |from| from.array_of(Self::typed_word))?;
            sharing.operands.extend(words.into_iter().map(Operand::Word));
            return Ok(());
        }
        for parameter in of.parameters(word) {
            let operand = match parameter {
                Kind::Value(_) => self.segment(sharing, 1)?.first().copied().map(Operand::Value),
                Kind::Word => {
                    let alignment = if key.starts_with("source_") { "source_alignment" } else { "alignment" };
                    Some(Operand::Word(self.required(sharing.op, alignment, Self::typed_word)?))
                }
                _ => None,
            };
            let lacking = || self.error_at(sharing.op.start, format!("`{key}` lacks a parameter that SPIR-V needs"));
            sharing.operands.push(operand.ok_or_else(lacking)?);
        }
        Ok(())
    }

    fn switch_cases(&mut self, sharing: &mut Sharing<'_, 't>) -> Outcome {
        let values = self.segment(sharing, 0)?;
        let mut values = &values[..];
        let counts = self.required(sharing.op, "case_operand_segments", Self::counts)?;
        let selector = sharing.op.values.first().copied().ok_or_else(|| self.misfit(sharing.op))?;
        let literals = self.property(sharing.op, "literals", |from| from.case_literals(selector, counts.len()))?;
        for (&count, &bits) in counts.iter().zip(literals.iter().flatten().cycle()) {
            sharing.operands.extend([bits as u32, (bits >> 32) as u32].map(Operand::Word));
            let passed = values.split_off(..count).ok_or_else(|| self.misfit(sharing.op))?;
            self.edge(sharing, passed)?;
        }
        if values.is_empty() && literals.is_none() == counts.is_empty() { Ok(()) } else { Err(self.misfit(sharing.op)) }
    }

    /// `dense<[3, -4]> : vector<2xi64>`, whose elements have the type of the selector.
    fn case_literals(&mut self, selector: Value, count: usize) -> Outcome<Vec<u64>> {
        let literal = self.dense_literal()?;
        self.expect(":")?;
        self.take_as("`vector` or `tensor`", |token| matches!(token, "vector" | "tensor").then_some(()))?;
        let shape = self.fixed_shape()?;
        if shape != [count as u32] {
            return Err(self.error(format!("there must be a number for each of the {count} cases")));
        }
        let element = self.type_of(selector)?;
        self.expect(">")?;
        self.element_bits(&literal, &shape, element)
    }
}
