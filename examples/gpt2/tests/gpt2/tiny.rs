//! A random model that is small enough for a test, and its files.

use std::collections::BTreeMap;

use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::{Map, Value, json};
use spirula::half::{bf16, f16};
use tempfile::TempDir;

/// Each token before this one is the byte of its number.
pub const END_OF_TEXT: u32 = 256;
pub const VOCABULARY: usize = 257;
/// Attention takes more than two tiles for this many.
pub const CONTEXT: usize = 140;
pub const LAYERS: usize = 2;
pub const HEADS: usize = 2;
pub const INNER_WIDTH: usize = 20;
pub const EPSILON: f64 = 1e-2;

pub struct Tensor {
    pub shape: Vec<usize>,
    pub values: Vec<f32>,
}

pub struct Tiny {
    pub width: usize,
    pub config: Value,
    pub tensors: BTreeMap<String, Tensor>,
    /// What comes before each tensor's name in the file.
    pub prefix: &'static str,
    pub dtype: Dtype,
}

impl Tiny {
    pub fn new(width: usize) -> Self {
        let config = json!({
            "model_type": "gpt2", "vocab_size": VOCABULARY, "n_positions": CONTEXT, "n_embd": width, "n_layer": LAYERS,
            "n_head": HEADS, "n_inner": INNER_WIDTH, "eos_token_id": END_OF_TEXT, "layer_norm_epsilon": EPSILON,
        });
        let mut rng = fastrand::Rng::with_seed(1);
        let mut tensors = BTreeMap::new();
        let mut add = |name: &str, shape: &[usize], mean: f32| {
            let values = (0..shape.iter().product()).map(|_| mean + (rng.f32() - 0.5) / 2.0).collect();
            tensors.insert(name.to_owned(), Tensor { shape: shape.to_vec(), values });
        };
        add("wte.weight", &[VOCABULARY, width], 0.0);
        add("wpe.weight", &[CONTEXT, width], 0.0);
        add("ln_f.weight", &[width], 1.0);
        add("ln_f.bias", &[width], 0.0);
        for layer in 0..LAYERS {
            for name in ["ln_1", "ln_2"] {
                add(&format!("h.{layer}.{name}.weight"), &[width], 1.0);
                add(&format!("h.{layer}.{name}.bias"), &[width], 0.0);
            }
            for (name, shape) in [
                ("attn.c_attn", [width, 3 * width]),
                ("attn.c_proj", [width, width]),
                ("mlp.c_fc", [width, INNER_WIDTH]),
                ("mlp.c_proj", [INNER_WIDTH, width]),
            ] {
                add(&format!("h.{layer}.{name}.weight"), &shape, 0.0);
                add(&format!("h.{layer}.{name}.bias"), &shape[1..], 0.0);
            }
        }
        Self { width, config, tensors, prefix: "transformer.", dtype: Dtype::F32 }
    }

    pub fn tensor_mut(&mut self, name: &str) -> &mut Tensor {
        self.tensors.get_mut(name).unwrap()
    }

    pub fn save(&self) -> TempDir {
        let folder = TempDir::new().unwrap();
        let write = |name, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
        write("config.json", self.config.to_string().as_bytes());
        write("tokenizer.json", tokenizer().to_string().as_bytes());
        write("model.safetensors", &self.safetensors());
        folder
    }

    fn safetensors(&self) -> Vec<u8> {
        let encode = |&value: &f32| match self.dtype {
            Dtype::F16 => f16::from_f32(value).to_le_bytes().to_vec(),
            Dtype::BF16 => bf16::from_f32(value).to_le_bytes().to_vec(),
            _ => value.to_le_bytes().to_vec(),
        };
        let bytes_of = |tensor: &Tensor| tensor.values.iter().flat_map(encode).collect();
        let bytes: Vec<Vec<u8>> = self.tensors.values().map(bytes_of).collect();
        let views = self.tensors.iter().zip(&bytes).map(|((name, tensor), bytes)| {
            (format!("{}{name}", self.prefix), TensorView::new(self.dtype, tensor.shape.clone(), bytes).unwrap())
        });
        safetensors::serialize(views, None).unwrap()
    }
}

/// GPT-2's tokenizer without its merges.
fn tokenizer() -> Value {
    // In the file, a byte that is not a visible character is spelt as one from U+0100 on.
    let mut stand_ins = '\u{100}'..;
    let mut vocabulary = Map::new();
    for byte in 0..=u8::MAX {
        let is_visible = matches!(byte, b'!'..=b'~' | 0xa1..=0xac | 0xae..);
        let spelling = if is_visible { char::from(byte) } else { stand_ins.next().unwrap() };
        vocabulary.insert(spelling.to_string(), json!(byte));
    }
    vocabulary.insert("<|endoftext|>".to_owned(), json!(END_OF_TEXT));
    let byte_level = json!({ "type": "ByteLevel", "add_prefix_space": false, "trim_offsets": false });
    json!({
        "version": "1.0",
        "added_tokens": [{
            "id": END_OF_TEXT, "content": "<|endoftext|>", "special": true,
            "single_word": false, "lstrip": false, "rstrip": false, "normalized": false,
        }],
        "pre_tokenizer": byte_level,
        "decoder": byte_level,
        "model": { "type": "BPE", "vocab": vocabulary, "merges": [] },
    })
}
