//! A tensor of numbers as an attribute.
//!
//! Its words are the element type, the rank, each extent, the number of stored elements, and those elements.

use super::argument::Attribute;
use crate::ir::{Argument, Cursor, Kind, Number, NumberType, Operand, Scalar, Writer};
use crate::{Error, Misuse};

const MOST_DIMENSIONS: usize = 64;

/// The word of an element type is its index here.
const ELEMENTS: [Scalar; 8] = [
    Scalar::Bool,
    Scalar::Int(8),
    Scalar::Int(16),
    Scalar::Int(32),
    Scalar::Int(64),
    Scalar::Float(16),
    Scalar::Float(32),
    Scalar::Float(64),
];

/// A constant tensor. In text it is `dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseElements {
    element: Scalar,
    shape: Vec<u32>,
    /// Only one if all are equal.
    bits: Vec<u64>,
}

impl DenseElements {
    /// The tensor of `numbers`, in row-major order. One number fills any shape.
    ///
    /// The error is for a number of another type than `element`, a count that the shape doesn't have, a width that no
    /// Rust number has, over 64 dimensions, or 2^32 elements.
    pub fn new(element: Scalar, shape: &[u32], numbers: impl IntoIterator<Item: Into<Number>>) -> Result<Self, Error> {
        let bits_of = |number: Number| match number.ty == element {
            true => Ok(element.truncate(number.bits)),
            false => Err(Misuse::Mismatch.error(format!("a tensor of {element:?} can't hold a {:?}", number.ty))),
        };
        let bits = numbers.into_iter().map(Into::into).map(bits_of).collect::<Result<_, _>>()?;
        Self::from_bits(element, shape.to_vec(), bits).map_err(|why| Misuse::Mismatch.error(why))
    }

    pub(crate) fn from_bits(element: Scalar, shape: Vec<u32>, mut bits: Vec<u64>) -> Result<Self, String> {
        if !Self::can_hold(element) {
            return Err(format!("a tensor can't hold a {element:?}"));
        }
        let too_large = || format!("a tensor has at most {MOST_DIMENSIONS} dimensions, and fewer than 2^32 elements");
        let count = element_count(&shape).ok_or_else(too_large)?;
        if bits.len() != count && bits.len() != 1 {
            return Err(format!("the shape has {count} elements, and {} are given", bits.len()));
        }
        if bits.iter().all(|&each| each == bits[0]) {
            bits.truncate(count.min(1));
        }
        Ok(Self { element, shape, bits })
    }

    pub(crate) fn can_hold(element: Scalar) -> bool {
        ELEMENTS.contains(&element)
    }

    /// The type of each number.
    pub fn element(&self) -> Scalar {
        self.element
    }

    /// The extent of each dimension.
    pub fn shape(&self) -> &[u32] {
        &self.shape
    }

    /// Every element, in row-major order.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = Number> {
        let count = element_count(&self.shape).unwrap_or(0);
        (0..count).map(|index| Number::new(self.element, self.bits[index % self.bits.len()]))
    }

    /// The one number that all elements are, if there is such a one.
    pub fn splat(&self) -> Option<Number> {
        if let [only] = self.bits[..] { Some(Number::new(self.element, only)) } else { None }
    }

    /// How many words the tensor has that `words` start with, if its first ones are sound.
    pub(crate) fn stored_length(mut words: impl Iterator<Item = u32>) -> Option<usize> {
        let element = *ELEMENTS.get(words.next()? as usize)?;
        let rank = Some(words.next()? as usize).filter(|&rank| rank <= MOST_DIMENSIONS)?;
        let shape: Vec<_> = words.by_ref().take(rank).collect();
        let count = element_count(&shape)?;
        let stored = Some(words.next()? as usize).filter(|&stored| stored == count || stored == 1)?;
        stored.checked_mul(storage(element).word_count())?.checked_add(3 + rank)
    }
}

fn storage(element: Scalar) -> NumberType {
    NumberType::Unsigned(element.width())
}

pub(crate) fn element_count(shape: &[u32]) -> Option<usize> {
    let count = shape.iter().try_fold(1u32, |count, &extent| count.checked_mul(extent))?;
    (shape.len() <= MOST_DIMENSIONS).then_some(count as usize)
}

impl Attribute for DenseElements {
    const KIND: Kind = Kind::Dense;

    fn write(&self, out: &mut Writer<'_>) {
        let element = ELEMENTS.iter().take_while(|&&other| other != self.element).count();
        out.push(Operand::Word(element as u32));
        self.shape.write_nested(out);
        out.push(Operand::Word(self.bits.len() as u32));
        out.operands.extend(self.bits.iter().flat_map(|&bits| storage(self.element).words(bits)));
    }

    fn read(from: &mut Cursor<'_>) -> Self {
        let element = ELEMENTS[from.word() as usize];
        let shape = Vec::read_nested(from);
        let bits = (0..from.word()).map(|_| storage(element).read(from)).collect();
        Self::from_bits(element, shape, bits).expect("operands are checked when an op is made")
    }
}

impl Argument for DenseElements {
    type Input<'a> = &'a Self;
    type Output = Self;
    const KIND: Kind = Kind::Dense;
    fn write(input: &&Self, out: &mut Writer<'_>) {
        Attribute::write(*input, out);
    }
    fn read(from: &mut Cursor<'_>) -> Self {
        Attribute::read(from)
    }
}
