//! Binds and runs one dispatch.

use std::ops::Range;
use std::time::Duration;

use spirula_hal::{Backend, Binding, Dispatch, Timer, lock};
use spirula_runtime::Error;
use wgpu::BufferUsages as Usage;

use crate::pipeline::ComputePipeline;
use crate::transfer::Place;
use crate::{WORKING, Wgpu};

/// WebGPU allows no device to ask more of a binding's offset.
const BINDING_ALIGNMENT: u64 = 256;

const PAGE_BYTES: u64 = 64 << 10;

/// Some whole words of a buffer.
#[derive(Clone)]
pub(crate) struct Piece {
    pub(crate) buffer: wgpu::Buffer,
    pub(crate) bytes: Range<u64>,
}

/// Hands out zeroed pieces of larger buffers. None is used twice, so none needs clearing or waiting for.
pub(crate) struct Pages {
    usage: Usage,
    rest: Option<Piece>,
}

impl Pages {
    pub(crate) fn new(usage: Usage) -> Self {
        Self { usage, rest: None }
    }

    fn take(&mut self, backend: &Wgpu, size: u64) -> Piece {
        let rest = self.rest.take().filter(|rest| rest.bytes.start + size <= rest.bytes.end);
        let Piece { buffer, bytes } = rest.unwrap_or_else(|| backend.piece(size.max(PAGE_BYTES), self.usage));
        let next = bytes.start + size.next_multiple_of(BINDING_ALIGNMENT);
        self.rest = Some(Piece { buffer: buffer.clone(), bytes: next..bytes.end });
        Piece { buffer, bytes: bytes.start..bytes.start + size }
    }
}

impl Piece {
    pub(crate) fn len(&self) -> u64 {
        self.bytes.end - self.bytes.start
    }

    pub(crate) fn at(&self, offset: u64) -> Place<'_> {
        Place { buffer: &self.buffer, offset: self.bytes.start + offset }
    }

    pub(crate) fn entry(&self, binding: u32) -> wgpu::BindGroupEntry<'_> {
        let range =
            wgpu::BufferBinding { buffer: &self.buffer, offset: self.bytes.start, size: self.len().try_into().ok() };
        wgpu::BindGroupEntry { binding, resource: wgpu::BindingResource::Buffer(range) }
    }
}

impl Wgpu {
    /// The whole of a new buffer of zeros.
    pub(crate) fn piece(&self, bytes: u64, usage: Usage) -> Piece {
        Piece { buffer: self.buffer(bytes, usage), bytes: 0..bytes }
    }

    pub(crate) fn queue_dispatch(&self, dispatch: &Dispatch<'_>, counts: Option<&wgpu::Buffer>) -> Result<(), Error> {
        if dispatch.timer.is_some() && !self.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            self.wait()?;
            let untimed = Dispatch { timer: None, ..*dispatch };
            return Timer::time(dispatch.timer, || self.queue_dispatch(&untimed, counts).and_then(|()| self.wait()));
        }
        let mut panic_buffer = None;
        let mut ticks = None;
        self.submit(|encoder| {
            let pipeline = dispatch.pipeline.get::<ComputePipeline>();
            let mut bound = self.pieces(encoder, dispatch.buffers);
            if let Some(binding) = pipeline.block_binding {
                let block = lock(&self.blocks).take(self, dispatch.block.len().next_multiple_of(16) as u64);
                self.queue.write_buffer(&block.buffer, block.bytes.start, dispatch.block);
                bound.push((binding, block));
            }
            if let Some(reader) = dispatch.panic_reader {
                let piece = lock(&self.panic_buffers).take(self, reader.buffer().bytes() as u64);
                bound.push((reader.buffer().binding, panic_buffer.insert(piece).clone()));
            }
            let timed = dispatch.timer.map(|_| ticks.insert(self.piece(16, Usage::QUERY_RESOLVE | Usage::COPY_SRC)));
            self.pass(encoder, pipeline, &bound, timed.as_deref(), |pass| match (counts, dispatch.workgroups) {
                (Some(counts), _) => pass.dispatch_workgroups_indirect(counts, 0),
                (None, [x, y, z]) => pass.dispatch_workgroups(x, y, z),
            });
            for (binding, (_, piece)) in dispatch.buffers.iter().zip(&bound) {
                let Piece { buffer, bytes } = place_of(binding);
                if binding.writable && piece.buffer != buffer {
                    let to = Place { buffer: &buffer, offset: binding.view.start as u64 };
                    self.copy_bytes(encoder, piece.at(to.offset - bytes.start), to, binding.view.len() as u64);
                }
            }
            Ok(())
        })?;
        let held = panic_buffer.as_ref().map_or(0, Piece::len);
        if let Some((piece, reader)) = panic_buffer.zip(dispatch.panic_reader.cloned()) {
            self.readbacks.expect(piece, move |bytes| {
                reader.read(&|offset| u32::from_ne_bytes(bytes.as_chunks().0[offset as usize]));
            });
        }
        if let Some((piece, timer)) = ticks.zip(dispatch.timer.cloned()) {
            let period = f64::from(self.queue.get_timestamp_period());
            self.readbacks.expect(piece, move |bytes| {
                let [start, end] = [0, 1].map(|at| u64::from_ne_bytes(bytes.as_chunks().0[at]));
                timer.add(Duration::from_nanos((end.saturating_sub(start) as f64 * period) as u64));
            });
        }
        self.pace(held)
    }

    /// What to bind for each slice. WebGPU refuses a dispatch that both reads and writes one buffer, or that writes
    /// ranges which overlap, so the views that stand in the way are copied out.
    fn pieces(&self, encoder: &mut wgpu::CommandEncoder, bindings: &[Binding]) -> Vec<(u32, Piece)> {
        let piece = |(index, binding): (usize, &Binding)| {
            let place = place_of(binding);
            let clashes = |(earlier, other): (usize, &Binding)| {
                let overlaps = other.bytes.start < binding.bytes.end && binding.bytes.start < other.bytes.end;
                let shares_buffer = **other.memory.get::<wgpu::Buffer>() == place.buffer;
                other.writable && shares_buffer && (!binding.writable || (earlier < index && overlaps))
            };
            if !bindings.iter().enumerate().any(clashes) {
                return (binding.binding, place);
            }
            let copy = self.piece(place.len(), WORKING);
            self.copy_bytes(encoder, place.at(0), copy.at(0), place.len());
            (binding.binding, copy)
        };
        bindings.iter().enumerate().map(piece).collect()
    }

    /// Records a pass, and has its two timestamps written to `ticks`.
    fn pass(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        pipeline: &ComputePipeline,
        bound: &[(u32, Piece)],
        ticks: Option<&Piece>,
        dispatch: impl FnOnce(&mut wgpu::ComputePass<'_>),
    ) {
        let label = Some(pipeline.name);
        let entries = &bound.iter().map(|(binding, piece)| piece.entry(*binding)).collect::<Vec<_>>();
        let group =
            self.device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout: &pipeline.layout, entries });
        let queries = wgpu::QuerySetDescriptor { label, ty: wgpu::QueryType::Timestamp, count: 2 };
        let queries = ticks.map(|_| self.device.create_query_set(&queries));
        let timestamp_writes = queries.as_ref().map(|query_set| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: Some(1),
        });
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label, timestamp_writes });
        pass.set_pipeline(&pipeline.raw);
        pass.set_bind_group(0, &group, &[]);
        dispatch(&mut pass);
        drop(pass);
        if let Some((queries, ticks)) = queries.zip(ticks) {
            encoder.resolve_query_set(&queries, 0..2, &ticks.buffer, 0);
        }
    }
}

fn place_of(binding: &Binding) -> Piece {
    let buffer = wgpu::Buffer::clone(binding.memory.get());
    Piece { buffer, bytes: binding.bytes.start as u64..binding.bytes.end as u64 }
}
