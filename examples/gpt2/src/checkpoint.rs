//! Reads tensors from a safetensors file, and checks them.

use anyhow::{Context, Result, anyhow, bail, ensure};
use safetensors::{Dtype, SafeTensors};
use spirula::half::{bf16, f16};

pub struct Checkpoint<'a>(SafeTensors<'a>);

/// A linear layer on the host.
pub struct HostLinear {
    /// A row for each output, which has a weight for each input.
    pub weights: Vec<f32>,
    pub biases: Vec<f32>,
}

impl<'a> Checkpoint<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let tensors = SafeTensors::deserialize(bytes);
        Ok(Self(tensors.map_err(|error| anyhow!("the file is corrupt or cut short ({error})"))?))
    }

    pub fn tensor(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        // A model that was saved with its head has this prefix.
        let tensor = self.0.tensor(&format!("transformer.{name}")).or_else(|_| self.0.tensor(name));
        let tensor = tensor.ok().with_context(|| format!("there is no tensor `{name}`"))?;
        let found = tensor.shape();
        ensure!(found == shape, "`{name}` has the shape {found:?}, but the configuration asks for {shape:?}");
        let values = match tensor.dtype() {
            Dtype::F32 => decode(tensor.data(), f32::from_le_bytes),
            Dtype::F16 => decode(tensor.data(), |bytes| f16::from_le_bytes(bytes).to_f32()),
            Dtype::BF16 => decode(tensor.data(), |bytes| bf16::from_le_bytes(bytes).to_f32()),
            other => bail!("`{name}` has the type {other}, but only F32, F16 and BF16 are supported"),
        };
        ensure!(values.iter().all(|value| value.is_finite()), "`{name}` holds a number that is not finite");
        Ok(values)
    }

    /// The file has a column for each output, so this transposes the weights.
    pub fn linear(&self, name: &str, inputs: usize, outputs: usize) -> Result<HostLinear> {
        let stored = self.tensor(&format!("{name}.weight"), &[inputs, outputs])?;
        let weights = (0..outputs).flat_map(|output| stored[output..].iter().step_by(outputs)).copied().collect();
        Ok(HostLinear { weights, biases: self.tensor(&format!("{name}.bias"), &[outputs])? })
    }
}

impl HostLinear {
    pub fn inputs(&self) -> usize {
        self.weights.len() / self.biases.len()
    }

    /// Moves the outputs from `first` on to a layer of their own.
    pub fn split_off(&mut self, first: usize) -> Self {
        Self { weights: self.weights.split_off(first * self.inputs()), biases: self.biases.split_off(first) }
    }
}

fn decode<const N: usize>(bytes: &[u8], convert: impl Fn([u8; N]) -> f32) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&chunk| convert(chunk)).collect()
}
