//! A test that the host makes of a launch's arguments. Where it holds, some of the kernel's checks can't fail.

use spirula_runtime::ir::{EvalFn, Number, Scalar};

/// A word that the host knows when it launches.
#[derive(Clone, Copy, Debug)]
pub enum Known {
    /// One of a parameter that is passed by value. Parameters count from 0, whether or not they are passed.
    Argument {
        /// Its index.
        parameter: u32,
        /// Which of its words.
        word: u32,
    },
    /// The length of the slice that is this parameter.
    Length(u32),
    /// The workgroups along this axis.
    Workgroups(u32),
    /// The invocations that were asked for along this axis.
    Invocations(u32),
}

/// What one launch has for each [`Known`].
pub type Launch<'a> = &'a dyn Fn(Known) -> u32;

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Constant(Number),
    Known(Known, Scalar),
    /// Its operands are earlier steps.
    Op(EvalFn, Scalar, Vec<usize>),
}

impl Step {
    /// Gives nothing where an op's result is undefined.
    pub(crate) fn value(&self, earlier: &[Option<Number>], launch: Launch<'_>) -> Option<Number> {
        match *self {
            Self::Constant(number) => Some(number),
            Self::Known(known, ty) => Some(Number::new(ty, launch(known).into())),
            Self::Op(eval, ty, ref operands) => {
                let operands = operands.iter().map(|&step| earlier[step]).collect::<Option<Vec<_>>>()?;
                eval(&operands, ty).map(|bits| Number::new(ty, bits))
            }
        }
    }
}

/// What a module takes for granted. It may run only for a launch of which this holds.
#[derive(Clone, Debug, Default)]
pub struct Precondition {
    pub(crate) steps: Vec<Step>,
    /// The steps that must be true.
    pub(crate) conditions: Vec<usize>,
}

impl Precondition {
    /// Whether the module may run for `launch`.
    pub fn holds(&self, launch: Launch<'_>) -> bool {
        let mut values = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            values.push(step.value(&values, launch));
        }
        self.conditions.iter().all(|&step| values[step].is_some_and(|it| it.bits != 0))
    }
}
