//! Writes and copies of any bytes. WebGPU moves only whole words between two different buffers.

use spirula_hal::{Address, Encode, Extent};
use spirula_runtime::Error;
use wgpu::BufferUsages as Usage;

use crate::dispatch::Piece;
use crate::{WORKING, Wgpu};

/// What goes through a buffer in between does so in runs of this size, which any device can bind and dispatch over.
const RUN_BYTES: usize = 8 << 20;

/// The invocations in a workgroup of [`BYTE_COPIER`].
const LANES: u64 = 64;

/// Copies `len` bytes, with an invocation for each word that is written to.
const BYTE_COPIER: &str = "
    struct Job { read_at: u32, write_at: u32, len: u32 }
    @group(0) @binding(0) var<uniform> job: Job;
    @group(0) @binding(1) var<storage> read_words: array<u32>;
    @group(0) @binding(2) var<storage, read_write> written_words: array<u32>;

    @compute @workgroup_size(64)
    fn copy_bytes(@builtin(global_invocation_id) id: vec3u) {
        for (var lane = 0u; lane < 4u; lane++) {
            let byte = 4u * id.x + lane - job.write_at;
            if byte < job.len {
                let at = job.read_at + byte;
                written_words[id.x] = insertBits(written_words[id.x], read_words[at / 4u] >> (8u * (at % 4u)), 8u * lane, 8u);
            }
        }
    }
";

/// A byte of a buffer.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) buffer: &'a wgpu::Buffer,
    pub(crate) offset: u64,
}

impl<'a> From<Address<'a>> for Place<'a> {
    fn from(address: Address<'a>) -> Self {
        Self { buffer: address.memory.get::<wgpu::Buffer>(), offset: address.offset as u64 }
    }
}

impl Place<'_> {
    /// The words that hold `len` bytes from here.
    pub(crate) fn words(self, len: u64) -> Piece {
        Piece { buffer: self.buffer.clone(), bytes: self.offset & !3..(self.offset + len).next_multiple_of(4) }
    }
}

pub(crate) fn copy_words(encoder: &mut wgpu::CommandEncoder, from: Place<'_>, to: Place<'_>, bytes: u64) {
    encoder.copy_buffer_to_buffer(from.buffer, from.offset, to.buffer, to.offset, bytes);
}

impl Wgpu {
    pub(crate) fn send(&self, to: Address<'_>, extent: Extent, encode: Encode<'_>) -> Result<(), Error> {
        let mut bytes = Vec::new();
        for run in extent.runs(RUN_BYTES) {
            let len = run.bytes.len();
            let to = Place::from(to.plus(run.bytes.start));
            bytes.resize(len.next_multiple_of(4), 0);
            encode(run.elements, &mut bytes[..len]);
            self.submit(|encoder| {
                if (to.offset | len as u64).is_multiple_of(4) {
                    self.queue.write_buffer(to.buffer, to.offset, &bytes);
                } else {
                    self.copy_bytes(encoder, self.holding(&bytes, WORKING).at(0), to, len as u64);
                }
                Ok(())
            })?;
            self.pace(len as u64)?;
        }
        Ok(())
    }

    fn holding(&self, words: &[u8], usage: Usage) -> Piece {
        let piece = self.piece(words.len() as u64, usage | Usage::COPY_DST);
        self.queue.write_buffer(&piece.buffer, 0, words);
        piece
    }

    pub(crate) fn copy_bytes(&self, encoder: &mut wgpu::CommandEncoder, from: Place<'_>, to: Place<'_>, bytes: u64) {
        let is_aligned = (from.offset | to.offset | bytes).is_multiple_of(4);
        if is_aligned && from.buffer != to.buffer {
            return copy_words(encoder, from, to, bytes);
        }
        for start in (0..bytes).step_by(RUN_BYTES) {
            let len = (bytes - start).min(RUN_BYTES as u64);
            let [from, to] = [from, to].map(|place| Place { offset: place.offset + start, ..place });
            let mut copy = self.copied_out(encoder, &from.words(len));
            if !is_aligned {
                let read = std::mem::replace(&mut copy, self.copied_out(encoder, &to.words(len)));
                self.shift(encoder, [from.offset % 4, to.offset % 4, len], &read, &copy);
            }
            copy_words(encoder, copy.at(0), to.words(len).at(0), copy.len());
        }
    }

    fn copied_out(&self, encoder: &mut wgpu::CommandEncoder, words: &Piece) -> Piece {
        let copy = self.piece(words.len(), WORKING);
        copy_words(encoder, words.at(0), copy.at(0), words.len());
        copy
    }

    /// Runs [`BYTE_COPIER`] on the fields of its `Job`.
    fn shift(&self, encoder: &mut wgpu::CommandEncoder, job: [u64; 3], read: &Piece, written: &Piece) {
        let label = Some("copy_bytes");
        let pipeline = self.byte_copier.get_or_init(|| {
            let source = wgpu::ShaderSource::Wgsl(BYTE_COPIER.into());
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label,
                layout: None,
                module: &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        });
        let job = self.holding(job.map(|field| (field as u32).to_ne_bytes()).as_flattened(), Usage::UNIFORM);
        let layout = &pipeline.get_bind_group_layout(0);
        let entries = &[job.entry(0), read.entry(1), written.entry(2)];
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout, entries });
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(written.len().div_ceil(4 * LANES) as u32, 1, 1);
    }
}
