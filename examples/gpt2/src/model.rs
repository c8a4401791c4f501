//! The transformer: its layers, its key-value cache and its forward pass.
//!
//! A pass queues its launches and never waits. All the tokens of a prompt go through each layer together.

use anyhow::{Context, Result};
use spirula::prelude::*;

use crate::checkpoint::{Checkpoint, HostLinear};
use crate::kernels::{Affine, attention, layer_norm};
use crate::linear::{Activations, Linear, Weight, rows, rows_mut};
use crate::{Config, Files};

/// GPT-2 with weights of type `W`, and what it remembers of the tokens that it has read.
pub struct Model<W> {
    config: Config,
    embeddings: Linear<W>,
    positions: Buffer<f32>,
    blocks: Vec<Block<W>>,
    final_norm: Norm,
    /// How many tokens the caches hold.
    past: usize,
}

impl<W: Weight> Model<W> {
    /// Reads `tokens`, which follow those of earlier calls, and gives the logits of the token after them.
    pub fn forward(&mut self, tokens: &[u32]) -> Result<Activations> {
        self.config.check_tokens(self.past, tokens)?;
        let mut x = self.embed(tokens)?;
        for block in &mut self.blocks {
            x = block.attend(&self.config, self.past, &x)?;
            x = block.feed_forward(&x)?;
        }
        self.past += tokens.len();

        let last = x.slice(x.len() - self.config.width..);
        let normal = self.final_norm.apply(&last)?;
        Ok(self.embeddings.apply(&normal)?)
    }

    /// Whether the context has no room for another token.
    pub fn is_full(&self) -> bool {
        self.past == self.config.context
    }

    fn embed(&self, tokens: &[u32]) -> Result<Activations> {
        let width = self.config.width;
        let row = |index: usize| index * width..(index + 1) * width;
        let mut x = self.positions.device().scratch(tokens.len() * width)?;
        for (index, &token) in tokens.iter().enumerate() {
            let position = self.positions.slice(row(self.past + index));
            self.embeddings.embed(token as usize, &position, &mut x.slice_mut(row(index)))?;
        }
        Ok(x)
    }

    pub fn load(device: &Device, files: &Files) -> Result<Self> {
        let load = || Self::upload(device, files.config, &Checkpoint::parse(&std::fs::read(&files.weights)?)?);
        load().with_context(|| format!("can't load the weights {}", files.weights.display()))
    }

    fn upload(device: &Device, config: Config, checkpoint: &Checkpoint) -> Result<Self> {
        let Config { vocabulary, context, width, layers, .. } = config;
        let weights = checkpoint.tensor("wte.weight", &[vocabulary, width])?;
        let block = |layer| Block::upload(device, &config, checkpoint, layer);
        Ok(Self {
            config,
            embeddings: Linear::upload(device, &HostLinear { weights, biases: vec![0.0; vocabulary] })?,
            positions: device.upload(&checkpoint.tensor("wpe.weight", &[context, width])?)?,
            blocks: (0..layers).map(block).collect::<Result<_>>()?,
            final_norm: Norm::upload(device, &config, checkpoint, "ln_f")?,
            past: 0,
        })
    }
}

struct Block<W> {
    attention_norm: Norm,
    query: Linear<W>,
    key_value: Linear<W>,
    attention_output: Linear<W>,
    feed_forward_norm: Norm,
    expand: Linear<W>,
    project: Linear<W>,
    /// A row for each position, with its keys and then its values.
    cache: Buffer<f32>,
}

impl<W: Weight> Block<W> {
    /// Adds the keys and values of `x` to the `past` ones in the cache, and gives `x + attention(x)`.
    fn attend(&mut self, config: &Config, past: usize, x: &BufferSlice<f32>) -> Result<Activations> {
        let Config { width, heads, .. } = *config;
        let features = config.head_size();
        let tokens = x.len() / width;
        let seen = past + tokens;

        let normal = self.attention_norm.apply(x)?;
        let queries = self.query.apply(&normal)?;
        let mut cache = self.cache.slice_mut(..seen * 2 * width);
        self.key_value.apply_into(&normal, &mut cache.slice_mut(past * 2 * width..))?;

        let mut mixed = x.device().scratch(x.len())?;
        attention::launch(
            &x.device(),
            Grid::workgroups([tokens, heads]),
            Strided::of_buffer(&queries, [tokens, heads, features], [width, features, 1])?,
            Strided::of_buffer(&cache, [seen, 2, heads, features], [2 * width, width, features, 1])?,
            Strided::of_buffer_mut(&mut mixed, [tokens, heads, features], [width, features, 1])?,
        )?;
        Ok(self.attention_output.apply_residual(&mixed, x)?)
    }

    fn feed_forward(&self, x: &BufferSlice<f32>) -> Result<Activations> {
        let normal = self.feed_forward_norm.apply(x)?;
        let inner = self.expand.apply_gelu(&normal)?;
        Ok(self.project.apply_residual(&inner, x)?)
    }

    fn upload(device: &Device, config: &Config, checkpoint: &Checkpoint, layer: usize) -> Result<Self> {
        let width = config.width;
        let norm = |name| Norm::upload(device, config, checkpoint, &format!("h.{layer}.{name}"));
        let linear = |name, inputs, outputs| checkpoint.linear(&format!("h.{layer}.{name}"), inputs, outputs);
        let mut query = linear("attn.c_attn", width, 3 * width)?;
        let key_value = query.split_off(width);
        Ok(Self {
            attention_norm: norm("ln_1")?,
            query: Linear::upload(device, &query)?,
            key_value: Linear::upload(device, &key_value)?,
            attention_output: Linear::upload(device, &linear("attn.c_proj", width, width)?)?,
            feed_forward_norm: norm("ln_2")?,
            expand: Linear::upload(device, &linear("mlp.c_fc", width, config.inner_width())?)?,
            project: Linear::upload(device, &linear("mlp.c_proj", config.inner_width(), width)?)?,
            cache: device.zeroed(config.context * 2 * width)?,
        })
    }
}

struct Norm {
    affine: Buffer<Affine>,
    epsilon: f32,
}

impl Norm {
    fn apply(&self, x: &BufferSlice<f32>) -> Result<Activations> {
        let device = x.device();
        let width = self.affine.len();
        let grid = Grid::workgroups(x.len() / width);
        let mut out = device.scratch(x.len())?;
        layer_norm::launch(&device, grid, rows(x, width)?, &self.affine, self.epsilon, rows_mut(&mut out, width)?)?;
        Ok(out)
    }

    fn upload(device: &Device, config: &Config, checkpoint: &Checkpoint, name: &str) -> Result<Self> {
        let scales = checkpoint.tensor(&format!("{name}.weight"), &[config.width])?;
        let biases = checkpoint.tensor(&format!("{name}.bias"), &[config.width])?;
        let affine: Vec<_> = scales.into_iter().zip(biases).map(|(scale, bias)| Affine { scale, bias }).collect();
        Ok(Self { affine: device.upload(&affine)?, epsilon: config.layer_norm_epsilon })
    }
}
