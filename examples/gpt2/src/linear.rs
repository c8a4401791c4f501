//! Linear layers. Each is one matrix product, with whatever follows it fused on the result.

use spirula::algorithms::{Factor, matmul_with};
use spirula::prelude::*;
use spirula::{BufferViewMut, Error};

use crate::checkpoint::HostLinear;
use crate::kernels::{Affine, embed, gelu};

/// A matrix with a row for each token. It lies in the device's scratch memory, which is reused once it is dropped.
pub type Activations = BufferViewMut<'static, f32>;

/// A type in which the device keeps weights. Activations and sums are `f32` with all of them.
pub trait Weight: Factor {
    fn nearest(value: f32) -> Self;

    /// What the weights of one output are divided by, so that they fit this type.
    fn scale(_weights: &[f32]) -> f32 {
        1.0
    }
}

impl Weight for f32 {
    fn nearest(value: f32) -> Self {
        value
    }
}

impl Weight for f16 {
    fn nearest(value: f32) -> Self {
        f16::from_f32(value)
    }
}

impl Weight for i8 {
    fn nearest(value: f32) -> Self {
        value.round() as i8
    }

    fn scale(weights: &[f32]) -> f32 {
        weights.iter().map(|weight| weight.abs() / 127.0).fold(f32::MIN_POSITIVE, f32::max)
    }
}

pub struct Linear<W> {
    /// A row for each output.
    weights: Buffer<W>,
    affine: Buffer<Affine>,
    inputs: usize,
}

impl<W: Weight> Linear<W> {
    pub fn upload(device: &Device, layer: &HostLinear) -> Result<Self, Error> {
        let inputs = layer.inputs();
        let mut weights = Vec::with_capacity(layer.weights.len());
        let mut affine = Vec::new();
        for (row, &bias) in layer.weights.chunks(inputs).zip(&layer.biases) {
            let scale = W::scale(row);
            weights.extend(row.iter().map(|weight| W::nearest(weight / scale)));
            affine.push(Affine { scale, bias });
        }
        Ok(Self { weights: device.upload(&weights)?, affine: device.upload(&affine)?, inputs })
    }

    /// `layer(input)`, for each row of `input`.
    pub fn apply(&self, input: &BufferSlice<f32>) -> Result<Activations, Error> {
        let mut out = self.output_for(input)?;
        self.apply_into(input, &mut out)?;
        Ok(out)
    }

    pub fn apply_into(&self, input: &BufferSlice<f32>, out: &mut BufferSlice<f32>) -> Result<(), Error> {
        let affine = &self.affine;
        let finish = device_fn!(|sum: f32, [_, column]: [usize; 2]| affine[column].apply(sum));
        matmul_with(rows(input, self.inputs)?, self.matrix()?, rows_mut(out, affine.len())?, finish)
    }

    /// `gelu(layer(input))`.
    pub fn apply_gelu(&self, input: &BufferSlice<f32>) -> Result<Activations, Error> {
        let mut out = self.output_for(input)?;
        let affine = &self.affine;
        let finish = device_fn!(|sum: f32, [_, column]: [usize; 2]| gelu(affine[column].apply(sum)));
        matmul_with(rows(input, self.inputs)?, self.matrix()?, rows_mut(&mut out, affine.len())?, finish)?;
        Ok(out)
    }

    /// `residual + layer(input)`.
    pub fn apply_residual(&self, input: &BufferSlice<f32>, residual: &BufferSlice<f32>) -> Result<Activations, Error> {
        let mut out = self.output_for(input)?;
        let affine = &self.affine;
        let finish = device_fn!(|sum: f32, [row, column]: [usize; 2]| {
            residual[row * affine.len() + column] + affine[column].apply(sum)
        });
        matmul_with(rows(input, self.inputs)?, self.matrix()?, rows_mut(&mut out, affine.len())?, finish)?;
        Ok(out)
    }

    /// `out = position +` the weights of the output `token`, since GPT-2's last layer is also its table of embeddings.
    ///
    /// Only that row is bound. The whole table is more than some devices can bind.
    pub fn embed(&self, token: usize, position: &BufferSlice<f32>, out: &mut BufferSlice<f32>) -> Result<(), Error> {
        let weights = self.weights.slice(token * self.inputs..(token + 1) * self.inputs);
        embed::launch(&out.device(), &weights, &self.affine.slice(token..=token), position, out)
    }

    fn output_for(&self, input: &BufferSlice<f32>) -> Result<Activations, Error> {
        input.device().scratch(input.len() / self.inputs * self.affine.len())
    }

    fn matrix(&self) -> Result<Strided<&BufferSlice<W>, 2>, Error> {
        Ok(rows(&self.weights, self.inputs)?.transposed())
    }
}

/// A buffer as a matrix whose rows have `width` elements.
pub fn rows<T>(buffer: &BufferSlice<T>, width: usize) -> Result<Strided<&BufferSlice<T>, 2>, Error> {
    Strided::of_buffer(buffer, [buffer.len() / width, width], [width, 1])
}

pub fn rows_mut<T>(buffer: &mut BufferSlice<T>, width: usize) -> Result<Strided<&mut BufferSlice<T>, 2>, Error> {
    let shape = [buffer.len() / width, width];
    Strided::of_buffer_mut(buffer, shape, [width, 1])
}
