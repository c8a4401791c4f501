//! Runs a vertex shader as a kernel, for its panics, on a device whose vertex stage can't report them.

use std::ops::Range;
use std::sync::Arc;

use spirula_compiler::interface::Rehearsal;
use spirula_hal::{Binding, Dispatch, Extent, Indices, PanicReader};
use spirula_runtime::Error;

use crate::bind::BoundArguments;
use crate::element::Element;
use crate::grid::tiles;
use crate::pipelines::Prepared;
use crate::shared::Shared;

/// The part of a draw that decides which vertices run.
pub(super) struct Vertices<'a> {
    pub(super) indices: Option<Indices<'a>>,
    pub(super) vertices: Range<u32>,
    pub(super) instances: Range<u32>,
}

/// Small enough that the indices of one dispatch fit any device's binding.
const MOST_WORKGROUPS: [u32; 3] = [65_535, 65_535, 1];

pub(super) fn run(
    device: &Shared,
    kernel: &Prepared,
    bound: &BoundArguments,
    reader: Option<&Arc<dyn PanicReader>>,
    Vertices { indices, vertices, instances }: Vertices<'_>,
) -> Result<(), Error> {
    let backend = &device.backend;
    let [draw_binding, index_binding] = [0, 1].map(|at| kernel.interface.other_buffers[at].binding);
    let workgroups = [(vertices.len() as u32).div_ceil(Rehearsal::WIDTH), instances.len() as u32, 1];
    tiles(workgroups, MOST_WORKGROUPS).try_for_each(|tile| {
        let first = vertices.start + tile.base[0] * Rehearsal::WIDTH;
        let count = (vertices.end - first).min(tile.counts[0] * Rehearsal::WIDTH);
        let mut rehearsal = Rehearsal {
            first_vertex: first,
            vertices: count,
            first_instance: instances.start + tile.base[1],
            index_bytes: 0,
        };
        let index_buffer = indices.map(|Indices { start, element_size }| {
            let used = start.offset + first as usize * element_size;
            let aligned = used - used % backend.info().limits.binding_alignment as usize;
            rehearsal.first_vertex = ((used - aligned) / element_size) as u32;
            rehearsal.index_bytes = element_size as u32;
            let bytes = aligned..(used + count as usize * element_size).next_multiple_of(4);
            Binding {
                view: bytes.clone(),
                bytes,
                ..Binding::read_only(index_binding, start.memory.clone(), Extent::of_words(0))
            }
        });
        let words = rehearsal.words();
        let extent = Extent::of_words(words.len());
        let memory = backend.upload(extent, &mut |run, bytes| u32::encode(&words[run], bytes))?;
        let index_buffer = index_buffer.unwrap_or_else(|| Binding::read_only(index_binding, memory.clone(), extent));
        let buffers = [&bound.buffers[..], &[Binding::read_only(draw_binding, memory, extent), index_buffer]].concat();
        backend.dispatch(&Dispatch {
            workgroups: tile.counts,
            buffers: &buffers,
            ..bound.dispatch(&kernel.pipeline, reader)
        })
    })
}
