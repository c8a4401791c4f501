//! From the arguments of a flattened kernel to those that its function takes.

use super::entry::placed_at;
use super::place::Place;
use super::value::{Form, Value};
use super::{Evaluator, Flow};
use crate::compound::{Compound, Flattened, Origin};
use crate::lower::SourcePosition;
use crate::syntax::{Identity, ScalarType};
use crate::{ParameterType, registry};
use std::panic::Location;

/// The values of the plain parameters that are not yet used.
type Remaining = std::vec::IntoIter<Value>;

impl Evaluator {
    /// `plain` has a value for each of the plain parameters.
    pub(super) fn regroup(&mut self, flattened: &Flattened, plain: Vec<Value>) -> Flow<Vec<Value>> {
        let mut plain = plain.into_iter();
        let mut functions = flattened.functions.iter();
        let arguments = flattened.declared.iter().map(|parameter| {
            let value = match parameter.ty {
                ParameterType::Compound(compound) => self.compound_argument(compound, &mut plain),
                ParameterType::Function => {
                    let Some(function) = functions.next() else { return self.mismatch() };
                    match function.origin {
                        Origin::Macro(make) => {
                            self.call_function(make(), plain.by_ref().take(function.captures.len()).collect())
                        }
                        Origin::Name(place) => self.named_function(function.identity, place),
                    }
                }
                _ => self.next_plain(&mut plain),
            };
            placed_at(parameter, value)
        });
        arguments.collect()
    }

    fn named_function(&mut self, real: Identity, place: &'static Location<'static>) -> Flow<Value> {
        if let Some(function) = registry::find(real) {
            return Ok(Value::Composite(Form::Function(function.into(), real.into()), [].into()));
        }
        self.code.at = SourcePosition { file: place.file(), line: place.line(), column: place.column() };
        self.fail(if real.path().ends_with("{{closure}}") {
            "a kernel can't take a bare closure; write `device_fn!(|..| ..)` around it".to_owned()
        } else {
            format!(
                "a kernel can take a function by its bare name only if that is a free `#[device]` function with no \
                 generic parameters, which `{}` is not; mark it, or write `device_fn!(..)` around its name",
                real.short_path().trim_start_matches("::")
            )
        })
    }

    fn next_plain(&self, plain: &mut Remaining) -> Flow<Value> {
        plain.next().map_or_else(|| self.mismatch(), Ok)
    }

    fn compound_argument(&mut self, compound: &Compound, plain: &mut Remaining) -> Flow<Value> {
        let mut each = |parts: &[&Compound]| -> Flow<Vec<Value>> {
            parts.iter().map(|part| self.compound_argument(part, plain)).collect()
        };
        match *compound {
            Compound::Plain(_) => self.next_plain(plain),
            Compound::Struct(shape, fields) => each(fields).and_then(|fields| self.construct(shape, 0, fields)),
            Compound::Tuple(fields) => each(fields).map(Value::tuple),
            Compound::Array(element, len) => Ok(Value::Composite(Form::Array, each(&vec![element; len])?.into())),
            Compound::Optional(shape, value) => {
                let is_some = self.next_plain(plain).and_then(|flag| self.scalar(&flag))?;
                let tag = self.code.cast(is_some, ScalarType::U32).into();
                let some = Value::tuple([self.compound_argument(value, plain)?]);
                Ok(Value::Composite(Form::Shaped(shape), [tag, Value::unit(), some].into()))
            }
            Compound::Reference(target) => {
                self.compound_argument(target, plain).and_then(|target| self.borrow(Place::temporary(target), false))
            }
        }
    }
}
