//! Function pointers and strings that are chosen at run time: a tag, and each that it may stand for.

use super::chain::MOST_NESTED_TESTS;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::lower::code::Operand;
use crate::syntax::ScalarType;
use crate::syntax::tree::Operator;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

/// What `value` may be, in the order of their tags. A tag is the same wherever that value occurs, so tags can be joined.
pub fn candidates(value: &Value) -> Vec<(u32, &Value)> {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    let tag = match value {
        Value::Composite(Form::Choice(tags), parts) => {
            return tags.iter().copied().zip(&parts[1..]).filter(|(_, it)| !matches!(it, Value::Absent)).collect();
        }
        Value::Composite(Form::Function(_, real), _) => hasher.hash_one(real),
        Value::Composite(Form::Constructor(_, variant), _) => hasher.hash_one(variant),
        Value::Composite(Form::Text(text), _) => hasher.hash_one(text),
        _ => return Vec::new(),
    };
    vec![(tag as u32, value)]
}

/// Both values as choices among the same candidates.
pub fn widened(left: &Value, right: &Value) -> Option<[Value; 2]> {
    let both = [left, right].map(candidates);
    let mut tags: Vec<u32> = both.iter().flatten().map(|&(tag, _)| tag).collect();
    tags.sort_unstable();
    tags.dedup();
    if both.iter().any(Vec::is_empty) || tags.len() < 2 {
        return None;
    }
    let tags: Rc<[u32]> = tags.into();
    Some([(left, &both[0]), (right, &both[1])].map(|(value, own)| {
        let tag = value.parts().first().cloned().unwrap_or_else(|| tag_value(own[0].0).into());
        let part = |tag: &u32| own.binary_search_by_key(tag, |it| it.0).map_or(Value::Absent, |at| own[at].1.clone());
        Value::Composite(Form::Choice(tags.clone()), std::iter::once(tag).chain(tags.iter().map(part)).collect())
    }))
}

fn tag_value(tag: u32) -> Scalar {
    Scalar::constant(ScalarType::U32, tag.into())
}

type Each<'a> = &'a dyn Fn(&mut Evaluator, &Value) -> Flow<Value>;

impl Evaluator {
    /// Lowers `each` for whatever `value` may be, under its condition.
    pub(super) fn on_candidates(&mut self, value: &Value, each: Each) -> Flow<Value> {
        let Value::Composite(Form::Choice(_), parts) = value else { return each(self, value) };
        self.among(self.scalar(&parts[0])?, &candidates(value), each)
    }

    /// Whether the string `value` is `text`.
    pub(super) fn is_text(&mut self, value: &Value, text: &Form) -> Flow<Operand> {
        let is_meant = |candidate: &Value| matches!(candidate, Value::Composite(form, _) if form.agrees_with(text));
        match value {
            Value::Composite(Form::Text(_), _) => Ok(Operand::truth(is_meant(value))),
            Value::Composite(Form::Choice(tags), parts) => {
                let Some(at) = parts[1..].iter().position(is_meant) else { return Ok(Operand::FALSE) };
                Ok(self.code.compare(Operator::Eq, self.scalar(&parts[0])?, tag_value(tags[at])))
            }
            other => self.unexpected(other, "strings"),
        }
    }

    fn among(&mut self, tag: Scalar, candidates: &[(u32, &Value)], each: Each) -> Flow<Value> {
        match candidates {
            [] => self.unreachable(),
            [(_, last)] => each(self, last),
            [early @ .., (_, last)] if early.len() > MOST_NESTED_TESTS => self.first_of(
                early,
                |this, (own, _)| Ok(this.code.compare(Operator::Eq, tag, tag_value(*own))),
                |this, (_, candidate)| each(this, candidate),
                |this| each(this, last),
            ),
            [(own, first), rest @ ..] => {
                let is_meant = self.code.compare(Operator::Eq, tag, tag_value(*own));
                self.branch(is_meant, |this| each(this, first), |this| this.among(tag, rest, each))
            }
        }
    }
}
