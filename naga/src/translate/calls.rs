//! Functions and calls. Other languages pass neither pointers into buffers nor combined samplers, so a function is
//! translated for the variables that it is given, and only the indices into those are passed.

use naga::{AddressSpace, Expression, FunctionArgument, FunctionResult, Handle, Scalar, Statement, TypeInner};
use spirula_ops::{self as spirv, StorageClass, types};
use spirula_runtime::ir::{Op, Value};

use super::body::Body;
use super::places::{At, Held, Place, Root, Step};
use super::types::Numeric;
use super::{Expr, Outcome, Translator, at, refuse, span_of};

/// A function, and what is known of its arguments.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Instance {
    pub function: Value,
    pub arguments: Vec<Held<()>>,
}

#[derive(Clone)]
pub(super) struct Callee {
    pub function: Handle<naga::Function>,
    /// What it takes after its own parameters.
    pub inputs: Vec<Input>,
}

/// What only an entry point can get, and so must pass on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Input {
    Variable(Value),
    /// A word that no driver can foresee.
    Unknown,
}

impl<E: Copy> Held<E> {
    /// Replaces each part that is known only at run time. `change` is told whether it is an index.
    fn map<T>(&self, change: &mut impl FnMut(E, bool) -> T) -> Held<T> {
        let mut place = |place: &Place<E>| Place {
            root: match place.root {
                Root::Global(variable) => Root::Global(variable),
                Root::Local { pointer, pointee } => Root::Local { pointer: change(pointer, false), pointee },
            },
            steps: Vec::from_iter(place.steps.iter().map(|&step| match step {
                Step::Known(index) => Step::Known(index),
                Step::Computed(index) => Step::Computed(change(index, true)),
            })),
        };
        match self {
            Self::Value(value) => Held::Value(change(*value, false)),
            Self::Place(only) => Held::Place(place(only)),
            Self::Sampled { image, sampler } => Held::Sampled { image: place(image), sampler: place(sampler) },
        }
    }
}

impl Translator<'_> {
    /// Translates each function that can be called with no global variable.
    pub(super) fn library(&mut self) -> Outcome {
        let ir = self.ir;
        for function in ir.functions() {
            let Some(&entry) = ir.blocks(function.op).first() else { continue };
            let shape = |&parameter: &Value| match ir.type_as(ir.type_of(parameter)) {
                Some(types::Pointer { storage_class: StorageClass::Function, pointee }) => {
                    Held::Place(Place { root: Root::Local { pointer: (), pointee }, steps: Vec::new() })
                }
                _ => Held::Value(()),
            };
            let arguments = ir.arguments(entry).iter().map(shape).collect();
            self.callee(Instance { function: function.result(ir), arguments })?;
        }
        Ok(())
    }

    pub(super) fn callee(&mut self, instance: Instance) -> Outcome<Callee> {
        if let Some(known) = self.callees.get(&instance) {
            return Ok(known.clone());
        }
        let function: spirv::Function = self.ir.defined_by(instance.function).expect("the module is verified");
        let callee = at(function.op, self.deeper(|this| this.define(function, &instance.arguments)))?;
        self.callees.insert(instance, callee.clone());
        Ok(callee)
    }

    fn define(&mut self, function: spirv::Function, arguments: &[Held<()>]) -> Outcome<Callee> {
        let ir = self.ir;
        let Some(&entry) = ir.blocks(function.op).first() else {
            return refuse("it can't call a function that has no body");
        };
        let value = function.result(ir);
        // glslang adds the types of the parameters to a name.
        let name = self.name(value).map(|name| name.split('(').next().unwrap_or_default().to_owned());
        let result = ir.type_as::<types::FunctionType>(ir.type_of(value)).map(|it| it.result);
        let result = result.filter(|&ty| !ir.type_is::<types::Void>(ty)).map(|ty| self.ty(ty)).transpose()?;
        let word = self.numeric_type(Numeric::of(Scalar::U32));
        let mut body = Body::new(self, name);
        body.function.result = result.map(|ty| FunctionResult { ty, binding: None });
        for (&parameter, shape) in ir.arguments(entry).iter().zip(arguments) {
            let own = match *shape {
                Held::Value(()) => body.shared.ty(ir.type_of(parameter))?,
                Held::Place(Place { root: Root::Local { pointee, .. }, .. }) => {
                    let base = body.shared.ty(pointee)?;
                    body.shared.intern(None, TypeInner::Pointer { base, space: AddressSpace::Function })
                }
                _ => word,
            };
            let name = body.shared.name(parameter);
            let held = shape.map(&mut |(), is_index| body.parameter(name.clone(), if is_index { word } else { own }));
            body.held.insert(parameter, held);
        }
        body.blocks(function)?;
        let inputs = body.inputs.iter().map(|&(input, _)| input).collect();
        let translated = body.finish();
        Ok(Callee { function: self.out.functions.append(translated, span_of(function.op)), inputs })
    }
}

impl Body<'_, '_> {
    pub(super) fn parameter(&mut self, name: Option<String>, ty: Handle<naga::Type>) -> Expr {
        self.function.arguments.push(FunctionArgument { name, ty, binding: None });
        self.append(Expression::FunctionArgument(self.function.arguments.len() as u32 - 1))
    }

    pub(super) fn input(&mut self, input: Input) -> Outcome<Expr> {
        if let Some(&(_, known)) = self.inputs.iter().find(|(it, _)| *it == input) {
            return Ok(known);
        }
        let parameter = match input {
            Input::Variable(variable) => {
                let ty = self.shared.ty(self.shared.member_behind(variable)?)?;
                self.parameter(self.shared.name(variable), ty)
            }
            Input::Unknown => {
                let word = self.shared.numeric_type(Numeric::of(Scalar::U32));
                self.parameter(Some("unknown".into()), word)
            }
        };
        self.inputs.push((input, parameter));
        Ok(parameter)
    }

    pub(super) fn call(&mut self, op: Op) -> Outcome<Option<Expr>> {
        let ir = self.ir;
        let mut values = ir.operand_values(op);
        let function = values.next().expect("a call has a callee");
        let mut arguments = Vec::new();
        let mut shapes = Vec::new();
        let entry = ir.defining_op(function).and_then(|callee| ir.blocks(callee).first().copied());
        let mut parameters = entry.into_iter().flat_map(|entry| ir.arguments(entry));
        let may_alias = parameters.any(|&it| ir.decorations(it).any(|it| it == spirv::Decoration::Aliased));
        let mut roots = Vec::new();
        for value in values {
            let mut held = self.holding(value)?;
            if let Held::Place(Place { root: Root::Local { pointer, .. }, .. }) = held {
                if may_alias && roots.contains(&pointer) {
                    return refuse("two `Aliased` arguments can't point into one variable");
                }
                roots.push(pointer);
            }
            if let Held::Place(place @ Place { root: Root::Local { .. }, .. }) = &mut held {
                let cursor = self.cursor(place)?;
                let At::Typed(pointer, _) = cursor.at else { unreachable!("a local variable has its own type") };
                *place = Place { root: Root::Local { pointer, pointee: cursor.ty }, steps: Vec::new() };
            }
            shapes.push(held.map(&mut |part, is_index| {
                let part = self.reach(part);
                arguments.push(if is_index { self.as_word(part) } else { part });
            }));
        }
        let Callee { function, inputs } = self.shared.callee(Instance { function, arguments: shapes })?;
        for input in inputs {
            arguments.push(self.input(input)?);
        }
        let has_result = self.shared.out.functions[function].result.is_some();
        let result = has_result.then(|| self.append(Expression::CallResult(function)));
        self.push(Statement::Call { function, arguments, result });
        Ok(result)
    }
}
