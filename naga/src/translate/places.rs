//! Pointers and handles, as a variable and a path into it, and the loads and stores through them.

use naga::{BinaryOperator, Expression, Scalar, ScalarKind, VectorSize};
use spirula_ops::StorageClass;
use spirula_ops::types::{Matrix, Struct, Vector};
use spirula_runtime::ir::{Op, Type, Value};

use super::body::Body;
use super::calls::Input;
use super::globals::{Contents, Words};
use super::layout::{Form, MatrixLayout, Memory, Placement, array_stride};
use super::types::Numeric;
use super::{Expr, Outcome, refuse};

/// A copy that can't be one statement is written out, up to so many members at each level.
const MOST_MEMBERS: u32 = 1 << 12;

/// What a value of the module is here. `E` stands for what is known only at run time.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Held<E = Expr> {
    Value(E),
    /// A pointer, or the image or sampler that was loaded through it.
    Place(Place<E>),
    Sampled {
        image: Place<E>,
        sampler: Place<E>,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Place<E = Expr> {
    pub root: Root<E>,
    pub steps: Vec<Step<E>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Root<E> {
    Global(Value),
    /// A pointer into a function's own memory.
    Local {
        pointer: E,
        pointee: Type,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Step<E> {
    Known(u32),
    /// An unsigned word, if it is an argument, and otherwise a word of either sign.
    Computed(E),
}

/// Where a walk along a place has got to.
#[derive(Clone)]
pub(super) struct Cursor {
    pub ty: Type,
    pub at: At,
}

#[derive(Clone)]
pub(super) enum At {
    /// An input, which is a value.
    Value(Expr),
    Typed(Expr, Form),
    Words(Address),
}

/// A position in a buffer that is an array of words.
#[derive(Clone, Copy)]
pub(super) struct Address {
    array: Expr,
    pub words: Words,
    bytes: u32,
    /// To be added to that, in words.
    computed: Option<Expr>,
    matrices: MatrixLayout,
    /// The distance between lanes, in a column of a row-major matrix.
    lane_stride: Option<u32>,
}

impl Body<'_, '_> {
    pub(super) fn place(&mut self, value: Value) -> Outcome<Place> {
        match self.holding(value)? {
            Held::Place(place) => Ok(place),
            _ => refuse("its pointer or handle must come from a variable, by no choice that is made at run time"),
        }
    }

    pub(super) fn access_chain(&mut self, op: Op) -> Outcome<Place> {
        let ir = self.ir;
        let mut values = ir.operand_values(op);
        let mut place = self.place(values.next().expect("a chain has a base"))?;
        for index in values {
            let index = self.value(index)?;
            let index = if self.numeric(index).bits() == 32 { index } else { self.as_word(index) };
            place.steps.push(self.known(index).map_or(Step::Computed(index), |known| Step::Known(known as u32)));
        }
        Ok(place)
    }

    pub(super) fn cursor(&mut self, place: &Place) -> Outcome<Cursor> {
        let mut steps = place.steps.iter().copied();
        let start = match place.root {
            Root::Local { pointer, pointee } => Cursor { ty: pointee, at: At::Typed(pointer, Form::Plain) },
            Root::Global(variable) => self.global_cursor(variable, &mut steps)?,
        };
        steps.try_fold(start, |cursor, step| self.step(&cursor, step))
    }

    fn global_cursor(&mut self, variable: Value, steps: &mut impl Iterator<Item = Step<Expr>>) -> Outcome<Cursor> {
        let mut ty = self.shared.member_behind(variable)?;
        if self.ir.storage_class(self.ir.type_of(variable)) == Some(StorageClass::Input) {
            return Ok(Cursor { ty, at: At::Value(self.input(Input::Variable(variable))?) });
        }
        let global = self.shared.global(variable)?;
        let mut pointer = self.append(Expression::GlobalVariable(global.variable));
        if global.is_array {
            let Some(step) = steps.next() else { return refuse("it can't copy an array of buffers") };
            pointer = self.access(pointer, step, self.shared.count(ty));
            ty = self.shared.member(ty, 0)?;
        }
        let at = match global.contents {
            Contents::Typed(memory) => At::Typed(pointer, memory.form),
            Contents::Words(words) => {
                let array = self.index(pointer, 0);
                At::Words(Address {
                    array,
                    words,
                    bytes: 0,
                    computed: None,
                    matrices: Default::default(),
                    lane_stride: None,
                })
            }
            Contents::Handle { .. } => return self.shared.lacks(ty),
        };
        Ok(Cursor { ty, at })
    }

    /// The image or the sampler at `place`. Of a combined one, `wants_sampler` chooses.
    pub(super) fn handle(&mut self, place: &Place, wants_sampler: bool) -> Outcome<Expr> {
        let Root::Global(variable) = place.root else {
            return refuse("it can't keep an image or a sampler in a variable");
        };
        let global = self.shared.global(variable)?;
        let chosen = match global.contents {
            Contents::Handle { sampler } => sampler.filter(|_| wants_sampler).unwrap_or(global.variable),
            _ => return refuse("an image or a sampler must be a resource"),
        };
        let count = self.shared.count(self.shared.member_behind(variable)?);
        let whole = self.append(Expression::GlobalVariable(chosen));
        Ok(place.steps.iter().fold(whole, |base, &step| self.access(base, step, count)))
    }

    /// One of `count` members. An index that is out of bounds must not be a constant, even if it is never used.
    pub(super) fn access(&mut self, base: Expr, step: Step<Expr>, count: Option<u32>) -> Expr {
        let index = match step {
            Step::Known(index) if index < count.unwrap_or(i32::MAX as u32) => return self.index(base, index),
            Step::Known(index) => self.word(index),
            Step::Computed(index) => self.reach(index),
        };
        let index = self.at_run_time(index);
        self.name_if_computed(base);
        self.emit(Expression::Access { base, index })
    }

    fn step(&mut self, from: &Cursor, step: Step<Expr>) -> Outcome<Cursor> {
        let member = if let Step::Known(index) = step { index } else { 0 };
        let count = self.shared.count(from.ty);
        let at = match from.at {
            At::Value(value) => At::Value(self.access(value, step, count)),
            At::Words(address) => At::Words(self.offset(address, from.ty, step)?),
            At::Typed(pointer, Form::Struct(ref members)) => {
                let member = &members[member as usize];
                At::Typed(self.index(pointer, member.index), member.memory.form.clone())
            }
            At::Typed(pointer, Form::Array(ref element)) => {
                let pointer = self.access(pointer, step, count);
                match &**element {
                    Memory { form: Form::Padded(inner), .. } => At::Typed(self.index(pointer, 0), inner.form.clone()),
                    plain => At::Typed(pointer, plain.form.clone()),
                }
            }
            At::Typed(pointer, _) => At::Typed(self.access(pointer, step, count), Form::Plain),
        };
        Ok(Cursor { ty: self.shared.member(from.ty, member)?, at })
    }

    fn offset(&mut self, mut address: Address, ty: Type, step: Step<Expr>) -> Outcome<Address> {
        let ir = self.ir;
        let stride = if let (true, Step::Known(index)) = (ir.type_is::<Struct>(ty), step) {
            let Placement { offset, matrices } = Placement::of(ir, ty, index);
            return Ok(Address { bytes: address.bytes.wrapping_add(offset), matrices, ..address });
        } else if let Some(Matrix { column, .. }) = ir.type_as(ty) {
            let MatrixLayout { stride, is_row_major } = address.matrices;
            address.lane_stride = is_row_major.then_some(stride);
            if is_row_major { self.shared.numeric(column)?.scalar.width.into() } else { stride }
        } else if ir.type_is::<Vector>(ty) {
            address.lane_stride.unwrap_or(self.shared.numeric(ty)?.scalar.width.into())
        } else {
            array_stride(ir, ty)
        };
        match step {
            Step::Known(index) => address.bytes = address.bytes.wrapping_add(index.wrapping_mul(stride)),
            Step::Computed(index) => {
                let index = self.reach(index);
                let index = self.as_word(index);
                let words = self.with_bits(BinaryOperator::Multiply, index, (stride / 4).into());
                address.computed =
                    Some(address.computed.map_or(words, |it| self.binary(BinaryOperator::Add, it, words)));
            }
        }
        Ok(address)
    }

    /// The pointer to the word at `address`, or to one so many `words` after it.
    pub(super) fn word_pointer(&mut self, address: Address, words: u32) -> Expr {
        let known = address.bytes / 4 + words;
        let Some(computed) = address.computed else {
            if address.words != Words::Rows {
                return self.index(address.array, known);
            }
            let row = self.index(address.array, known / 4);
            return self.index(row, known % 4);
        };
        let index = self.with_bits(BinaryOperator::Add, computed, known.into());
        if address.words != Words::Rows {
            return self.access(address.array, Step::Computed(index), None);
        }
        let row = self.with_bits(BinaryOperator::ShiftRight, index, 2);
        let lane = self.with_bits(BinaryOperator::And, index, 3);
        let row = self.access(address.array, Step::Computed(row), None);
        self.access(row, Step::Computed(lane), None)
    }

    /// How many words a scalar of type `ty` takes, or nothing for a composite.
    fn words_of(&self, ty: Type) -> Outcome<Option<u32>> {
        match self.ir.scalar(ty).map(|scalar| scalar.width()) {
            Some(..32) => refuse("it has no numbers narrower than 32 bits in a buffer with this layout"),
            bits => Ok(bits.map(|bits| bits / 32)),
        }
    }

    pub(super) fn members(&self, ty: Type) -> Outcome<std::ops::Range<u32>> {
        match self.shared.count(ty) {
            Some(count @ ..=MOST_MEMBERS) => Ok(0..count),
            _ => refuse(format!("it copies at most {MOST_MEMBERS} elements at once between types that differ")),
        }
    }

    pub(super) fn read(&mut self, from: &Cursor) -> Outcome<Expr> {
        match from.at {
            At::Value(value) => return Ok(value),
            At::Typed(pointer, Form::Plain) => return Ok(self.load(pointer)),
            At::Typed(pointer, Form::Atomic(_)) => {
                let bits = self.load(pointer);
                return Ok(self.bitcast(bits, self.shared.numeric(from.ty)?));
            }
            At::Words(address) if let Some(count) = self.words_of(from.ty)? => {
                let pointers: Vec<Expr> = (0..count).map(|at| self.word_pointer(address, at)).collect();
                let words = pointers.into_iter().map(|pointer| self.load(pointer)).collect();
                let words = self.vector(words);
                return Ok(self.reinterpret(words, self.shared.numeric(from.ty)?));
            }
            _ => {}
        }
        let mut members = Vec::new();
        for index in self.members(from.ty)? {
            let member = self.step(from, Step::Known(index))?;
            members.push(self.read(&member)?);
        }
        let ty = self.shared.ty(from.ty)?;
        Ok(self.compose(ty, members))
    }

    pub(super) fn write(&mut self, to: &Cursor, value: Expr) -> Outcome {
        match to.at {
            At::Value(_) => return refuse("an input can't be written"),
            At::Typed(pointer, Form::Plain) => self.store(pointer, value),
            At::Typed(pointer, Form::Atomic(scalar)) => {
                let bits = self.cast(value, scalar.kind);
                self.store(pointer, bits);
            }
            At::Words(address) if let Some(count) = self.words_of(to.ty)? => {
                let size = (count == 2).then_some(VectorSize::Bi);
                let words = self.reinterpret(value, Numeric { scalar: Scalar::U32, size });
                for at in 0..count {
                    let word = self.lane(words, at);
                    let pointer = self.word_pointer(address, at);
                    self.store(pointer, word);
                }
            }
            _ => {
                for index in self.members(to.ty)? {
                    let member = self.step(to, Step::Known(index))?;
                    let value = self.index(value, index);
                    self.write(&member, value)?;
                }
            }
        }
        Ok(())
    }

    /// The length of the array that is member `index` of the buffer at `place`.
    pub(super) fn array_length(&mut self, mut place: Place, index: u32) -> Outcome<Expr> {
        place.steps.push(Step::Known(index));
        let array = self.cursor(&place)?;
        match array.at {
            At::Typed(pointer, _) => Ok(self.emit(Expression::ArrayLength(pointer))),
            At::Words(address) => {
                let all = self.emit(Expression::ArrayLength(address.array));
                let own = self.with_bits(BinaryOperator::Subtract, all, (address.bytes / 4).into());
                let stride = array_stride(self.ir, array.ty) / 4;
                Ok(self.with_bits(BinaryOperator::Divide, own, stride.max(1).into()))
            }
            At::Value(_) => self.shared.lacks(array.ty),
        }
    }

    /// The same bits with another type, which may have wider or narrower lanes.
    pub(super) fn reinterpret(&mut self, value: Expr, to: Numeric) -> Expr {
        let from = self.numeric(value);
        let mut lanes = Vec::new();
        match (from.bits(), to.bits()) {
            (32, 64) => {
                let words = self.cast(value, ScalarKind::Uint);
                let wide = self.convert(words, Scalar::U64);
                for lane in 0..to.lanes() {
                    let [low, high] = [0, 1].map(|half| self.index(wide, 2 * lane + half));
                    let high = self.with_bits(BinaryOperator::ShiftLeft, high, 32);
                    lanes.push(self.binary(BinaryOperator::InclusiveOr, low, high));
                }
            }
            (64, 32) => {
                let low = self.cast(value, ScalarKind::Uint);
                let high = self.with_bits(BinaryOperator::ShiftRight, low, 32);
                let halves = [low, high].map(|half| self.convert(half, Scalar::U32));
                lanes.extend((0..to.lanes()).map(|lane| self.lane(halves[lane as usize % 2], lane / 2)));
            }
            _ => return self.bitcast(value, to),
        }
        let bits = self.vector(lanes);
        self.bitcast(bits, to)
    }
}
