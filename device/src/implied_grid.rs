//! The size of a launch that gives each invocation its own element or chunk.

use spirula_compiler::{Kernel, ParameterType, Share};
use spirula_runtime::{Error, Misuse};

use crate::grid::Grid;
use crate::parameter::{Argument, Erased};

/// An invocation for each element of an `#[each]` buffer, or chunk of a `#[chunks]` one. All such buffers must have as
/// many, so that nothing is left out unseen.
pub fn implied_grid(kernel: &Kernel, arguments: &[Argument<'_>]) -> Result<Grid, Error> {
    let passed = kernel.parameters().iter().filter(|parameter| parameter.ty.is_passed());
    let kernel = kernel.name();
    let mut first = None;
    for (parameter, Argument(argument)) in passed.zip(arguments) {
        let (ParameterType::Slice { share, .. }, Erased::Slice { raw, .. }) = (parameter.ty, argument) else {
            continue;
        };
        let name = parameter.name;
        let len = raw.elements(|| format!("the view `{}` of `{kernel}`", parameter.name))?.len();
        let (count, unit) = match share {
            Share::Whole | Share::First | Share::Vertex | Share::Instance => continue,
            Share::Element | Share::Copy => (len, "elements"),
            Share::Chunk(chunk) => (len.div_ceil(chunk as usize), "chunks"),
        };
        let (first_name, first_count, first_unit) = *first.get_or_insert((name, count, unit));
        if count != first_count {
            return Err(Misuse::WrongLength { expected: first_count, found: count }.error(format!(
                "`{first_name}` of `{kernel}` has {first_count} {first_unit} but `{name}` has {count} {unit}; \
                 each invocation needs one of both"
            )));
        }
    }
    Ok(Grid::new(first.map_or(0, |(_, count, _)| count)))
}
