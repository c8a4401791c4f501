//! The usual launch: one dispatch from the origin, where each view starts with its binding.
//!
//! Its code adds nothing to its ids and indices, and lacks the checks that the host can make beforehand.

use spirula_compiler::Kernel;
use spirula_compiler::precondition::Known;

use crate::bind::Window;
use crate::device::Device;
use crate::grid::ResolvedGrid;
use crate::indirect::Size;
use crate::oversize::Oversize;
use crate::parameter::{Argument, Erased};

pub(crate) struct PlainLaunch<'a> {
    kernel: &'a Kernel,
    grid: ResolvedGrid,
    arguments: &'a [Argument<'a>],
}

impl<'a> PlainLaunch<'a> {
    pub(crate) fn of(
        device: &Device,
        kernel: &'a Kernel,
        size: &Size,
        arguments: &'a [Argument<'a>],
        oversize: &Oversize,
    ) -> Option<Self> {
        let Size::Direct(grid) = size else { return None };
        let grid = grid.resolve(kernel.name(), kernel.workgroup_size()).ok()?;
        let limits = device.shared.backend.info().limits.dispatch;
        let skips = |Argument(argument): &Argument| {
            let Erased::Slice { raw, .. } = argument else { return false };
            let window = |view| Window::around(device, view, raw.element_size);
            raw.elements(String::new).is_ok_and(|view| window(view).skipped > 0)
        };
        // What a user's pass leaves is kept inside each view by its start.
        let is_plain = device.pipelines.options.passes.is_empty()
            && oversize.in_parts.is_empty()
            && grid.offset == [0; 3]
            && (0..3).all(|axis| grid.workgroups[axis] <= limits[axis])
            && !arguments.iter().any(skips);
        is_plain.then_some(Self { kernel, grid, arguments })
    }

    /// The word that the kernel would read. Binding refuses a launch whose arguments have none.
    pub(crate) fn word(&self, known: Known) -> u32 {
        let argument = |parameter: u32| {
            let position = self.kernel.parameters()[..parameter as usize].iter().filter(|it| it.ty.is_passed()).count();
            self.arguments.get(position).map(|Argument(argument)| argument)
        };
        match known {
            Known::Workgroups(axis) => self.grid.workgroups[axis as usize],
            Known::Invocations(axis) => self.grid.invocations[axis as usize],
            Known::Length(parameter) => match argument(parameter) {
                Some(Erased::Slice { raw, .. }) => raw.len() as u32,
                _ => 0,
            },
            Known::Argument { parameter, word } => match argument(parameter) {
                Some(Erased::Value(bytes, _)) => {
                    u32::from_ne_bytes([0, 1, 2, 3].map(|at| bytes.get(4 * word as usize + at).copied().unwrap_or(0)))
                }
                _ => 0,
            },
        }
    }
}
