//! Parameters that are made of several others: those that hold buffers, and functions with their captures.
//!
//! Each is flattened into plain parameters as soon as its kernel is named. Binding, limits, passes and targets see only
//! those, so they treat a buffer in a struct as any other. Lowering puts the parts together again before the body runs.

use crate::layout::{Layout, Parts};
use crate::syntax::{Function, Identity, ScalarType, Shape};
use crate::{KernelParameter, ParameterType};
use std::fmt;

/// The type of a parameter that holds buffers, or of a part of one.
pub enum Compound {
    /// What could be a parameter by itself.
    Plain(ParameterType),
    /// A struct, and its fields.
    Struct(&'static Shape, &'static [&'static Compound]),
    /// A tuple.
    Tuple(&'static [&'static Compound]),
    /// An array of this length.
    Array(&'static Compound, usize),
    /// An `Option`, which has this shape. It is a `bool` that says whether there is a value, and then that value.
    Optional(&'static Shape, &'static Compound),
    /// A shared reference.
    Reference(&'static Compound),
}

/// A function or closure that the host passes to a kernel.
#[derive(Clone)]
pub struct Callable {
    /// What tells it from every other.
    pub identity: Identity,
    /// Where its code is.
    pub origin: Origin,
    /// What it captures.
    pub captures: Vec<Capture>,
}

/// How a [`Callable`] was passed.
#[derive(Clone, Copy)]
pub enum Origin {
    /// By `device_fn!`. This takes the captures, and returns the function or closure.
    Macro(fn() -> Function),
    /// By its bare name, at this place. Its identity is its own type, which the [registry](crate::registry) may have.
    Name(&'static std::panic::Location<'static>),
}

/// A variable of the host's that a [`Callable`] uses.
#[derive(Clone, Copy)]
pub struct Capture {
    /// Its name in the source.
    pub name: &'static str,
    /// Its type, as that of a parameter.
    pub ty: ParameterType,
}

/// The parameters of a kernel that has compound ones, or takes functions.
pub(crate) struct Flattened {
    /// As in the source.
    pub declared: &'static [KernelParameter],
    /// One for each of those that is a function.
    pub functions: Vec<Callable>,
    /// The plain parameters that they come to, in order.
    pub parameters: Vec<KernelParameter>,
}

impl Compound {
    /// Calls `visit` with the name and the type of each plain parameter that one called `name` comes to.
    pub fn flatten(&self, name: fmt::Arguments<'_>, visit: &mut dyn FnMut(fmt::Arguments<'_>, ParameterType)) {
        match *self {
            Self::Plain(ty) => visit(name, ty),
            Self::Struct(shape, fields) => {
                for (label, field) in shape.variants[0].fields.iter().zip(fields) {
                    field.flatten(format_args!("{name}.{label}"), visit);
                }
            }
            Self::Tuple(fields) => {
                for (index, field) in fields.iter().enumerate() {
                    field.flatten(format_args!("{name}.{index}"), visit);
                }
            }
            Self::Array(element, len) => {
                (0..len).for_each(|index| element.flatten(format_args!("{name}[{index}]"), visit));
            }
            Self::Optional(_, value) => {
                let flag = ParameterType::Value(const { &Layout::scalar(ScalarType::Bool) });
                visit(format_args!("{name}.is_some()"), flag);
                value.flatten(name, visit);
            }
            Self::Reference(target) => target.flatten(name, visit),
        }
    }
}

impl KernelParameter {
    /// The same with another type. A value behind `&` is passed as if it weren't, but for a lone handle.
    pub const fn with_type(self, ty: ParameterType) -> Self {
        match ty {
            ParameterType::Value(&Layout { parts: Parts::Reference(target), .. })
                if !matches!(target.parts, Parts::Handle(_)) =>
            {
                Self { ty: ParameterType::Value(target), is_borrowed: true, ..self }
            }
            _ => Self { ty, is_borrowed: false, ..self },
        }
    }
}

impl Flattened {
    /// The names are never freed, so this is for a result that is kept as long.
    pub(crate) fn new(declared: &'static [KernelParameter], functions: Vec<Callable>) -> Self {
        let mut parameters = Vec::new();
        let mut remaining = functions.iter();
        for &parameter in declared {
            let name = parameter.name;
            let mut add = |name: fmt::Arguments<'_>, ty| {
                parameters.push(KernelParameter { name: name.to_string().leak(), ..parameter.with_type(ty) });
            };
            match parameter.ty {
                ParameterType::Compound(compound) => compound.flatten(format_args!("{name}"), &mut add),
                ParameterType::Function => {
                    for capture in remaining.next().into_iter().flat_map(|function| &function.captures) {
                        add(format_args!("{name}.{}", capture.name), capture.ty);
                    }
                }
                _ => parameters.push(parameter),
            }
        }
        Self { declared, functions, parameters }
    }
}
