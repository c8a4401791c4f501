//! Finds a model's files in a folder or on Hugging Face.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::Config;
#[cfg(feature = "download")]
use crate::download::download;

/// A model whose weights have not been read yet.
pub struct Files {
    pub config: Config,
    pub tokenizer: PathBuf,
    pub weights: PathBuf,
}

impl Files {
    /// `model` is a folder, or else a name such as `distilbert/distilgpt2`.
    pub fn find(model: &str) -> Result<Self> {
        let folder = Path::new(model);
        if folder.is_dir() {
            return Self::with(|file| Ok(folder.join(file)));
        }
        ensure!(is_name(model) && !folder.exists(), "there is no folder `{model}`");
        Self::with(|file| download(model, file))
    }

    /// The configuration comes first, so that the weights of another kind of model are never downloaded.
    fn with(path_of: impl Fn(&str) -> Result<PathBuf>) -> Result<Self> {
        Ok(Self {
            config: Config::read(&path_of("config.json")?)?,
            tokenizer: path_of("tokenizer.json")?,
            weights: path_of("model.safetensors")?,
        })
    }
}

#[cfg(not(feature = "download"))]
fn download(model: &str, _file: &str) -> Result<PathBuf> {
    anyhow::bail!("there is no folder `{model}`, and this program was built without the feature `download`")
}

/// Whether `model` has the form `name` or `owner/name`. A path that doesn't is never sent to the hub.
fn is_name(model: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let is_word = |word: &str| !word.is_empty() && !word.starts_with('.') && word.chars().all(is_allowed);
    model.splitn(2, '/').all(is_word)
}
