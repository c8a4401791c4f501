//! `device_mod!`: a `#[device]` module in a file of its own.
//!
//! rustc hands no macro the tokens of another file, and those of a string have no lines. So a copy of the file is
//! included, which has the same text on the same lines inside a call of [`marked_file`].

use super::expand::namesakes;
use super::position::Position;
use crate::invocation::{self, Invocation};
use crate::root;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::{fs, io, path::Path, path::PathBuf};
use syn::parse::{ParseStream, Parser};
use syn::{Error, Expr, ExprLit, Item, ItemMod, Lit, LitStr, Result, ext::IdentExt};

pub fn device_mod(input: TokenStream) -> TokenStream {
    let expansion = syn::parse2(input).and_then(|module: ItemMod| {
        if module.content.is_some() {
            return Err(Error::new(module.ident.span(), "this takes `mod name;`; put `#[device]` on an inline module"));
        }
        let caller = module.ident.span().local_file().unwrap_or_default();
        let folder = caller.parent().unwrap_or(Path::new(""));
        // A macro can't tell whether its file is the root of a crate, whose modules are beside it.
        included(module, folder, &[caller.with_extension(""), folder.to_owned()])
    });
    expansion.unwrap_or_else(Error::into_compile_error)
}

/// `module`, from a file in the first of `folders` that has it. Its `#[path]` starts from `base`.
fn included(mut module: ItemMod, base: &Path, folders: &[PathBuf]) -> Result<TokenStream> {
    let span = module.ident.span();
    let name = module.ident.unraw().to_string();
    let candidates = match module.attrs.extract_if(.., |attribute| attribute.path().is_ident("path")).next() {
        Some(path) => match &path.meta.require_name_value()?.value {
            Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) => vec![base.join(path.value())],
            other => return Err(Error::new_spanned(other, "expected the path of a file, as a string")),
        },
        None => folders.iter().flat_map(|it| [it.join(format!("{name}.rs")), it.join(&name).join("mod.rs")]).collect(),
    };
    let Some(file) = candidates.iter().find(|file| file.is_file()) else {
        let tried: Vec<String> = candidates.iter().map(|file| format!("`{}`", file.display())).collect();
        return Err(Error::new(span, format!("there is no file for `{name}`; expected {}", tried.join(" or "))));
    };
    let failed = |error: io::Error| Error::new(span, format!("can't mark `{}`: {error}", file.display()));
    let ItemMod { attrs, vis, ident, .. } = &module;
    let private = root::private();
    let shown = file.display().to_string();
    let start = quote!(#shown #(#attrs)* #vis mod #ident).to_string().replace('\n', " ");
    let original = fs::read_to_string(file).map_err(failed)?;
    let text = format!("{private}::marked_file! {{ {start} {{ {}\n}} }}", original.trim_start_matches('\u{feff}'));
    let Some(build) = Invocation::current() else { return Ok(text.parse()?) };

    let absolute = std::path::absolute(file).map_err(failed)?;
    let copy = build.folder("spirula-modules").join(invocation::hash((&absolute, &start))).join(format!("{name}.rs"));
    // A copy that is newer than the start of this build would make Cargo build again.
    let modified = fs::metadata(file).and_then(|it| it.modified()).map_err(failed)?;
    invocation::write_whole(&copy, &text, modified).map_err(failed)?;
    let [absolute, copy] = [absolute, copy].map(|path| path.display().to_string());
    Ok(quote! {
        const _: &[::core::primitive::u8] = ::core::include_bytes!(#absolute);
        ::core::include!(#copy);
    })
}

/// Takes the path of the original, and the module.
pub fn marked_file(input: TokenStream) -> TokenStream {
    let parser = |input: ParseStream| Ok((input.parse::<LitStr>()?, input.parse::<ItemMod>()?));
    let expansion = parser.parse2(input).and_then(|(original, mut module)| {
        let file = PathBuf::from(original.value());
        Position::name_file(original.span(), original.value());
        let base = file.parent().unwrap_or(Path::new(""));
        let folder = if file.ends_with("mod.rs") { base.to_owned() } else { file.with_extension("") };
        namesakes::arrange_in_file(&mut module);
        include_inner(&mut module, base, &folder)?;
        Ok(super::device(TokenStream::new(), module.into_token_stream()))
    });
    expansion.unwrap_or_else(Error::into_compile_error)
}

/// Marks the files of the modules in `module` too.
fn include_inner(module: &mut ItemMod, base: &Path, folder: &Path) -> Result<()> {
    let Some((_, items)) = &mut module.content else { return Ok(()) };
    namesakes::note_files(items);
    for item in items {
        let Item::Mod(inner) = item else { continue };
        if inner.content.is_some() {
            let folder = folder.join(inner.ident.unraw().to_string());
            include_inner(inner, &folder, &folder)?;
            continue;
        }
        let conditions: Vec<_> = inner.attrs.iter().filter(|it| it.path().is_ident("cfg")).cloned().collect();
        let tokens = included(inner.clone(), base, &[folder.to_owned()]).unwrap_or_else(Error::into_compile_error);
        let private = root::private();
        *item = Item::Verbatim(quote!(#(#conditions)* #private::kernel::verbatim! { #tokens }));
    }
    Ok(())
}
