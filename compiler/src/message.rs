//! What a panic or a print says. The device sends only the values, as words, and the host formats them.

use crate::syntax::{Constant, ScalarType, Shape};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How to turn the words of one panic or print into its text.
#[derive(Clone, Debug)]
pub struct Message {
    pub(crate) values: Layout,
    pub(crate) text: Text,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Text {
    Fixed(&'static str),
    Formatted(fn(&Constant) -> Option<String>),
}

/// Where the parts of a value are among the words. A 64-bit scalar has its low word first.
#[derive(Clone, Debug)]
pub(crate) enum Layout {
    Scalar(ScalarType),
    Text(String),
    /// A tag, which picks one of these strings.
    Choice(Vec<(u32, Layout)>),
    Tuple(Vec<Layout>),
    Array(Vec<Layout>),
    /// A length, then room for the first items.
    Slice(Vec<Layout>),
    /// A tag, then the fields of each variant that the value can have.
    Shaped(&'static Shape, Vec<Option<Layout>>),
}

impl Message {
    pub(crate) fn fixed(text: &'static str) -> Self {
        Self { values: Layout::Tuple(Vec::new()), text: Text::Fixed(text) }
    }

    /// Its values are the length, which is a word, and an index of this type.
    pub(crate) fn out_of_bounds(index: ScalarType) -> Self {
        let text = Text::Formatted(|values| match values {
            Constant::Tuple(values) if let [Constant::Scalar(_, len), Constant::Scalar(_, index)] = values[..] => {
                Some(format!("index out of bounds: the len is {len} but the index is {index}"))
            }
            _ => None,
        });
        Self { values: Layout::Tuple(vec![Layout::Scalar(ScalarType::U32), Layout::Scalar(index)]), text }
    }

    /// How many words its values take.
    pub fn words(&self) -> usize {
        self.values.words()
    }

    /// The text, or `None` if `words` are no values of the right types. This runs the user's formatting code.
    pub fn format(&self, mut words: &[u32]) -> Option<String> {
        match self.text {
            Text::Fixed(text) => Some(text.to_owned()),
            Text::Formatted(format) => {
                let mut notes = String::new();
                let values = self.values.read(&mut words, &mut notes)?;
                let mut text = match notes.is_empty() {
                    true => format(&values)?,
                    // The user's code may count on the items that are missing.
                    false => catch_unwind(AssertUnwindSafe(|| format(&values)))
                        .unwrap_or_else(|_| Some("a message that can't be formatted\n".into()))?,
                };
                text.insert_str(text.trim_end_matches('\n').len(), &notes);
                Some(text)
            }
        }
    }
}

impl Layout {
    fn words(&self) -> usize {
        match self {
            Self::Scalar(ty) => ty.bits().div_ceil(32) as usize,
            Self::Text(_) => 0,
            Self::Choice(_) => 1,
            Self::Tuple(parts) | Self::Array(parts) => parts.iter().map(Self::words).sum(),
            Self::Slice(items) => 1 + items.iter().map(Self::words).sum::<usize>(),
            Self::Shaped(_, variants) => 1 + variants.iter().flatten().map(Self::words).sum::<usize>(),
        }
    }

    /// What the value lacks is added to `notes`.
    fn read(&self, words: &mut &[u32], notes: &mut String) -> Option<Constant> {
        let mut own = words.split_off(..self.words())?;
        let mut each = |parts: &[Self]| parts.iter().map(|part| part.read(&mut own, notes)).collect::<Option<Vec<_>>>();
        match self {
            Self::Text(text) => Some(Constant::Text(text.clone())),
            Self::Choice(texts) => texts.iter().find(|(tag, _)| *tag == own[0])?.1.read(&mut own, notes),
            Self::Tuple(parts) => each(parts).map(Constant::Tuple),
            Self::Array(parts) => each(parts).map(Constant::Array),
            Self::Slice(items) => {
                let len = *own.split_off_first()? as usize;
                if len > items.len() {
                    *notes += &format!(" (only the first {} of {len} items are shown)", items.len());
                }
                items
                    .iter()
                    .take(len)
                    .map(|item| item.read(&mut own, notes))
                    .collect::<Option<_>>()
                    .map(Constant::Array)
            }
            Self::Scalar(ty) => {
                let bits = own.iter().rev().fold(0, |bits, &word| bits << 32 | i128::from(word));
                Some(Constant::Scalar(*ty, ty.wrap(bits)))
            }
            Self::Shaped(shape, variants) => {
                let variant = own[0] as usize;
                let rest = &own[1..];
                let skipped: usize = variants.get(..variant)?.iter().flatten().map(Self::words).sum();
                let Constant::Tuple(fields) = variants.get(variant)?.as_ref()?.read(&mut &rest[skipped..], notes)?
                else {
                    return None;
                };
                Some(Constant::Shaped(shape, variant, fields))
            }
        }
    }
}
