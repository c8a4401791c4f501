//! The sizes and options of a model, from its `config.json`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::kernels::GROUP;

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Config {
    #[serde(rename = "vocab_size")]
    pub vocabulary: usize,
    /// The most tokens that the model can read.
    #[serde(rename = "n_positions")]
    pub context: usize,
    /// How many features a token has between layers.
    #[serde(rename = "n_embd")]
    pub width: usize,
    #[serde(rename = "n_layer")]
    pub layers: usize,
    #[serde(rename = "n_head")]
    pub heads: usize,
    #[serde(rename = "eos_token_id")]
    pub end_of_text: u32,
    pub layer_norm_epsilon: f32,
    n_inner: Option<usize>,
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        let parse = || Self::from_json(serde_json::from_slice(&std::fs::read(path)?)?);
        parse().with_context(|| format!("can't load the configuration {}", path.display()))
    }

    pub fn head_size(&self) -> usize {
        self.width / self.heads
    }

    /// How many features a token has inside a feed-forward network.
    pub fn inner_width(&self) -> usize {
        self.n_inner.unwrap_or(4 * self.width)
    }

    /// Fails unless the model can read `tokens` after `past` others.
    pub fn check_tokens(&self, past: usize, tokens: &[u32]) -> Result<()> {
        let Self { vocabulary, context, .. } = *self;
        let len = past + tokens.len();
        ensure!(len <= context, "the prompt is too long: it has {len} tokens, and the model reads at most {context}");
        let highest = *tokens.iter().max().context("there are no tokens to read")? as usize;
        ensure!(highest < vocabulary, "the tokenizer gave token {highest}, but the model has only {vocabulary}");
        Ok(())
    }

    fn from_json(json: Value) -> Result<Self> {
        check_options(&json)?;
        let config: Self = serde_json::from_value(json)?;
        let Self { vocabulary, context, width, heads, end_of_text, n_inner, .. } = config;
        let sizes = [vocabulary, context, width, heads, n_inner.unwrap_or(width)];
        ensure!(sizes.iter().all(|size| (1..1 << 24).contains(size)), "one of its sizes is zero or far too large");
        ensure!(width % heads == 0, "`n_embd` ({width}) is not a multiple of `n_head` ({heads})");
        ensure!(width / heads <= GROUP, "a head has {} features, but only {GROUP} are supported", width / heads);
        ensure!((end_of_text as usize) < vocabulary, "`eos_token_id` ({end_of_text}) is beyond the vocabulary");
        Ok(config)
    }
}

/// Refuses what would make transformers compute something else than this program does.
fn check_options(json: &Value) -> Result<()> {
    ensure!(json["model_type"] == "gpt2", "`model_type` is {}, but only \"gpt2\" is supported", json["model_type"]);
    let defaults = [
        ("activation_function", json!("gelu_new")),
        ("add_cross_attention", json!(false)),
        ("scale_attn_by_inverse_layer_idx", json!(false)),
        ("scale_attn_weights", json!(true)),
        ("tie_word_embeddings", json!(true)),
    ];
    for (option, default) in &defaults {
        let value = json.get(option).unwrap_or(default);
        ensure!(value == default, "`{option}` is {value}, but only {default} is supported");
    }
    Ok(())
}
