//! The names that the user's code may call in a copy: every word of its package's sources.

use proc_macro2::Span;
use std::{collections::HashSet, env, fs, path::Path};

pub enum Wanted {
    All,
    Words(HashSet<String>),
}

impl Wanted {
    pub fn in_package(call: Span) -> Self {
        let mut words = HashSet::new();
        let folder = env::var_os("CARGO_MANIFEST_DIR").map(Into::into);
        folder.into_iter().chain(call.local_file()).for_each(|path| add(&path, &mut words));
        Self::Words(words)
    }

    pub fn has(&self, name: &str) -> bool {
        match self {
            Self::All => true,
            Self::Words(words) => words.contains(name),
        }
    }
}

/// Markdown counts too, for the examples in it.
fn add(path: &Path, words: &mut HashSet<String>) {
    if path.extension().is_some_and(|it| it == "rs" || it == "md") && path.is_file() {
        let text = fs::read_to_string(path).unwrap_or_default();
        for word in text.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
            if !word.is_empty() && !words.contains(word) {
                words.insert(word.to_owned());
            }
        }
        return;
    }
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        let inner = entry.path();
        // Such a folder is Cargo's output, another package, or a link that could lead in a circle.
        let is_other = ["CACHEDIR.TAG", "Cargo.toml"].iter().any(|file| inner.join(file).exists())
            || inner.is_symlink() && inner.is_dir();
        if !is_other && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            add(&inner, words);
        }
    }
}
