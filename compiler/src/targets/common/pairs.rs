//! The ops that compute on an integer of two words.

use super::Api;
use crate::analysis::ops::pair;
use crate::dialect::{Borrow, Carry, MulHigh, Quotient};
use crate::edit::Replacements;
use crate::edit::words::{select, with_constant, word_op};
use spirula_ops::{self as spirv, LoopControl, SelectionControl};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Op, OpHandle, Rewrite, Successor, Value};

/// `has_int64` says whether 64-bit integers may be used, which changes only the speed.
pub fn expand(module: &mut Module, api: Api, has_int64: bool) -> Result<(), Error> {
    if module.all_ops().any(|op| matches!(module.kind(op), Carry::KIND | Borrow::KIND)) {
        module.rewrite(compare_words)?;
        super::drop_unused_expressions(module);
    }
    let mut division = None;
    let mut sums = Replacements::default();
    module.rewrite_all(|ir, op| {
        if !matches!(ir.kind(op), Carry::KIND | Borrow::KIND | MulHigh::KIND | Quotient::KIND) {
            return Rewrite::Keep;
        }
        let operands: Vec<Value> = ir.operand_values(op).collect();
        Rewrite::Replace(match (ir.kind(op), &operands[..]) {
            (Carry::KIND, &[left, right]) if api == Api::Vulkan => match earlier::<spirv::IAdd>(ir, op, left, right) {
                Some(sum) => {
                    let [low, high] = words::<spirv::IAddCarry>(&mut ir.before(sum), left, right);
                    sums.insert(ir.nth_result(sum, 0), low);
                    high
                }
                None => high_word::<spirv::IAddCarry>(ir, left, right),
            },
            (Borrow::KIND, &[left, right]) if api == Api::Vulkan => high_word::<spirv::ISubBorrow>(ir, left, right),
            (Carry::KIND, &[left, right]) => {
                let sum = word_op::<spirv::IAdd>(ir, left, right);
                borrow(ir, sum, left)
            }
            (Borrow::KIND, &[left, right]) => borrow(ir, left, right),
            (_, &[left, right]) if has_int64 && api == Api::Cpu => high_product(ir, left, right),
            (_, &[left, right]) => high_word::<spirv::UMulExtended>(ir, left, right),
            _ => simple_quotient(ir, &operands).unwrap_or_else(|| {
                let callee = *division.get_or_insert_with(|| define_division(ir, has_int64));
                let word = ir.int_type(32);
                spirv::FunctionCall::build(ir, word, callee, &operands).result(ir)
            }),
        })
    })?;
    sums.apply(module);
    Ok(())
}

/// The `O` of these operands shortly before `op`, where a low word stands.
fn earlier<O: OpHandle>(module: &Module, op: Op, left: Value, right: Value) -> Option<Op> {
    let before = std::iter::successors(module.previous_op(op), |&op| module.previous_op(op));
    before.take(4).find(|&op| module.kind(op) == O::DESCRIPTOR.kind && pair(module, op) == Some([left, right]))
}

/// Whether a sum has no carry, or a difference no borrow, is one comparison of words.
fn compare_words(ir: &mut Builder, op: spirv::IEqual) -> Option<Value> {
    let [high, _] = pair(ir, op.op).filter(|&[_, zero]| ir.constant_bits(zero) == Some(0))?;
    // A product's high word leaves room for a carry, so their sum is zero only if both are.
    if let Some([product, carry]) = ir.defined_by::<spirv::IAdd>(high).and_then(|it| pair(ir, it.op))
        && ir.defined_by::<MulHigh>(product).is_some()
        && ir.defined_by::<Carry>(carry).is_some()
    {
        let zero = ir.constant(0u32);
        let [fits, stays] = [test::<spirv::IEqual>(ir, product, zero), vanishes(ir, carry)?];
        return Some(test::<spirv::LogicalAnd>(ir, fits, stays));
    }
    vanishes(ir, high)
}

fn vanishes(ir: &mut Builder, high: Value) -> Option<Value> {
    let negation = ir.defined_by::<spirv::ISub>(high).and_then(|it| pair(ir, it.op));
    let bit =
        ir.defining_op(negation.filter(|&[zero, _]| ir.constant_bits(zero) == Some(0)).map_or(high, |it| it[1]))?;
    let [left, right] = pair(ir, bit)?;
    let [small, big] = match ir.kind(bit) {
        Borrow::KIND => [right, left],
        Carry::KIND => match earlier::<spirv::IAdd>(ir, bit, left, right) {
            Some(sum) => [left, ir.nth_result(sum, 0)],
            None => [left, word_op::<spirv::IAdd>(ir, left, right)],
        },
        _ => return None,
    };
    Some(test::<spirv::ULessThanEqual>(ir, small, big))
}

fn test<O: OpHandle>(ir: &mut Builder, left: Value, right: Value) -> Value {
    let boolean = ir.bool_type();
    ir.compute(O::DESCRIPTOR, boolean, &[left, right])
}

fn bit(ir: &mut Builder, condition: Value) -> Value {
    let [zero, one] = [0u32, 1].map(|bit| ir.constant(bit));
    select(ir, condition, one, zero)
}

fn borrow(ir: &mut Builder, left: Value, right: Value) -> Value {
    let is_less = test::<spirv::ULessThan>(ir, left, right);
    bit(ir, is_less)
}

/// The CPU executor has vector loops for these ops.
fn high_product(ir: &mut Builder, left: Value, right: Value) -> Value {
    let [word, long] = [32, 64].map(|width| ir.int_type(width));
    let factors = [left, right].map(|factor| spirv::UConvert::build(ir, long, factor).result(ir));
    let product = ir.compute(spirv::IMul::DESCRIPTOR, long, &factors);
    let width = ir.constant(32u32);
    let upper = ir.compute(spirv::ShiftRightLogical::DESCRIPTOR, long, &[product, width]);
    spirv::UConvert::build(ir, word, upper).result(ir)
}

/// The results of an instruction that gives two words.
fn words<O: OpHandle>(ir: &mut Builder, left: Value, right: Value) -> [Value; 2] {
    let word = ir.int_type(32);
    let both = ir.intern(spirv::types::Struct { members: vec![word; 2] });
    let both = ir.compute(O::DESCRIPTOR, both, &[left, right]);
    [0, 1].map(|index| spirv::CompositeExtract::build(ir, word, both, &[index]).result(ir))
}

fn high_word<O: OpHandle>(ir: &mut Builder, left: Value, right: Value) -> Value {
    words::<O>(ir, left, right)[1]
}

/// A quotient by a power of two, or of operands that have turned out to be narrow.
fn simple_quotient(ir: &mut Builder, operands: &[Value]) -> Option<Value> {
    let &[low, high, divisor, divisor_high] = operands else { return None };
    ir.constant_bits(divisor_high).filter(|&bits| bits == 0)?;
    if ir.constant_bits(high) == Some(0) {
        return Some(narrow_quotient(ir, low, divisor));
    }
    let shift = ir.constant_bits(divisor).filter(|&bits| bits.is_power_of_two() && bits > 1)?.ilog2();
    let lower = with_constant::<spirv::ShiftRightLogical>(ir, low, shift);
    let upper = with_constant::<spirv::ShiftLeftLogical>(ir, high, 32 - shift);
    Some(word_op::<spirv::BitwiseOr>(ir, lower, upper))
}

/// An invocation that has failed the check for zero may go on to the next barrier.
fn narrow_quotient(ir: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let divisor = with_constant::<spirv::gl::UMax>(ir, divisor, 1);
    word_op::<spirv::UDiv>(ir, dividend, divisor)
}

/// A function that does what [`Quotient`] does: one division if both operands are narrow, as they nearly always are.
fn define_division(module: &mut Module, has_int64: bool) -> Value {
    let word = module.int_type(32);
    let ir = &mut module.define_function("divide_usize", &[word; 4], word);
    let [low, high, divisor, divisor_high] = [0, 1, 2, 3].map(|index| ir.parameter(index));
    let [narrow, wide] = [(); 2].map(|()| ir.create_block(&[]));
    let highs = word_op::<spirv::BitwiseOr>(ir, high, divisor_high);
    let zero = ir.constant(0u32);
    let is_narrow = test::<spirv::IEqual>(ir, highs, zero);
    spirv::SelectionMerge::build(ir, wide, SelectionControl::None);
    spirv::BranchConditional::build(ir, is_narrow, narrow.into(), wide.into(), &[]);
    ir.switch_to(narrow);
    let quotient = narrow_quotient(ir, low, divisor);
    spirv::ReturnValue::build(ir, quotient);
    ir.switch_to(wide);
    let divide = if has_int64 { native_division } else { long_division };
    divide(ir, [low, high], [divisor, divisor_high]);
    ir.function().result(ir)
}

fn native_division(ir: &mut Builder, dividend: [Value; 2], divisor: [Value; 2]) {
    let [word, long] = [32, 64].map(|width| ir.int_type(width));
    let width = ir.constant(32u32);
    let [dividend, divisor] = [dividend, divisor].map(|words| {
        let [low, high] = words.map(|word| spirv::UConvert::build(ir, long, word).result(ir));
        let upper = ir.compute(spirv::ShiftLeftLogical::DESCRIPTOR, long, &[high, width]);
        ir.compute(spirv::BitwiseOr::DESCRIPTOR, long, &[low, upper])
    });
    let [zero, one] = [0u64, 1].map(|number| ir.constant(number));
    let is_zero = test::<spirv::IEqual>(ir, divisor, zero);
    let divisor = select(ir, is_zero, one, divisor);
    let quotient = ir.compute(spirv::UDiv::DESCRIPTOR, long, &[dividend, divisor]);
    let low = spirv::UConvert::build(ir, word, quotient).result(ir);
    spirv::ReturnValue::build(ir, low);
}

/// Each turn moves a bit of the dividend into the remainder, and a bit of the quotient into the room that this leaves.
fn long_division(ir: &mut Builder, dividend: [Value; 2], divisor: [Value; 2]) {
    let word = ir.int_type(32);
    let header = ir.create_block(&[word; 5]);
    let [body, next, done] = [(); 3].map(|()| ir.create_block(&[]));
    let [zero, turns] = [0u32, 64].map(|number| ir.constant(number));
    spirv::Branch::build(ir, Successor::new(header, vec![turns, dividend[0], dividend[1], zero, zero]));

    ir.switch_to(header);
    let state = ir.arguments(header).to_vec();
    let goes_on = test::<spirv::INotEqual>(ir, state[0], zero);
    spirv::LoopMerge::build(ir, done, next, LoopControl::DontUnroll);
    spirv::BranchConditional::build(ir, goes_on, body.into(), done.into(), &[]);

    ir.switch_to(body);
    let [high, rest_low, rest_high] = [2, 3, 4].map(|at| {
        let doubled = with_constant::<spirv::ShiftLeftLogical>(ir, state[at], 1);
        let carried = with_constant::<spirv::ShiftRightLogical>(ir, state[at - 1], 31);
        word_op::<spirv::BitwiseOr>(ir, doubled, carried)
    });
    let is_tied = test::<spirv::IEqual>(ir, rest_high, divisor[1]);
    let by_lows = test::<spirv::UGreaterThanEqual>(ir, rest_low, divisor[0]);
    let by_highs = test::<spirv::UGreaterThan>(ir, rest_high, divisor[1]);
    let fits = select(ir, is_tied, by_lows, by_highs);
    let taken = divisor.map(|part| select(ir, fits, part, zero));
    let borrowed = borrow(ir, rest_low, taken[0]);
    let rest_low = word_op::<spirv::ISub>(ir, rest_low, taken[0]);
    let rest_high = [taken[1], borrowed].into_iter().fold(rest_high, |rest, it| word_op::<spirv::ISub>(ir, rest, it));
    let doubled = with_constant::<spirv::ShiftLeftLogical>(ir, state[1], 1);
    let digit = bit(ir, fits);
    let low = word_op::<spirv::BitwiseOr>(ir, doubled, digit);
    let turns = with_constant::<spirv::ISub>(ir, state[0], 1);
    spirv::Branch::build(ir, next.into());

    ir.switch_to(next);
    spirv::Branch::build(ir, Successor::new(header, vec![turns, low, high, rest_low, rest_high]));
    ir.switch_to(done);
    spirv::ReturnValue::build(ir, state[1]);
}
