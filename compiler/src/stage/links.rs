//! Whether one shader can follow another, as far as their types don't say.

use super::{Group, MeshOutput, Port, Stage, StripOutput};
use crate::Kernel;
use crate::layout::{Layout, Parts};
use spirula_ops::BuiltIn;
use spirula_runtime::{Error, Misuse};

impl Kernel {
    /// Fails unless a pipeline can have this shader just after `before`.
    pub fn check_follows(&self, before: &Self) -> Result<(), Error> {
        let [first, next] = [before.name(), self.name()];
        let is_in_order = match (before.stage(), self.stage()) {
            (Stage::Mesh, next) => next == Stage::Fragment,
            (first, next) => first < next && (first >= Stage::RayGeneration) == (next >= Stage::RayGeneration),
        };
        if !is_in_order {
            return Err(
                Misuse::Mismatch.error(format!("no pipeline has the stage of `{next}` after that of `{first}`"))
            );
        }
        let taken = self.signature.ports().find_map(|port| match port {
            Port::Vertices(&Layout { parts: Parts::Array { element, .. }, .. }) => Some(element),
            _ => None,
        });
        let Some(taken) = taken else { return Ok(()) };
        let groups = |vertex: &Layout| vertex.varyings_after(BuiltIn::Position, "");
        let given = groups(before.vertex());
        let is_given =
            |own: &Group| given.iter().any(|it| (it.marks.built_in, it.lanes) == (own.marks.built_in, own.lanes));
        match groups(taken).iter().filter(|it| !is_given(it)).find_map(|it| it.marks.built_in) {
            Some(built_in) => {
                Err(Misuse::Mismatch
                    .error(format!("`{next}` takes `{built_in:?}`, and `{first}` gives none of that type")))
            }
            None => Ok(()),
        }
    }

    /// The type of the vertices that it gives.
    fn vertex(&self) -> &'static Layout {
        let emitted = self.signature.ports().find_map(|port| match port {
            Port::Strip(StripOutput { vertex, .. }) | Port::Mesh(MeshOutput { vertex, .. }) => Some(vertex),
            _ => None,
        });
        match self.stage() {
            Stage::TessellationControl => self.result().members("")[0].layout,
            _ => emitted.unwrap_or(self.result()),
        }
    }
}
