//! Lists the pages, so that a new one can't be forgotten.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../../docs");
    let mut pages = String::new();
    for folder in ["../..", "../../docs"] {
        for entry in fs::read_dir(folder)? {
            let path = std::path::absolute(entry?.path())?;
            if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".md")) {
                let module = name.to_lowercase().replace('-', "_");
                pages += &format!("#[doc = include_str!({path:?})] mod {module} {{}}\n");
            }
        }
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join("pages.rs"), pages)
}
