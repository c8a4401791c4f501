//! `device_mod!`: a `#[device]` module in a file of its own.
//!
//! rustc hands no macro the tokens of another file, and those of a string have no lines. So a copy of the file is
//! included, which has the same text on the same lines inside a call of [`marked_file`].

use super::expand::namesakes;
use super::{inspect::has_tokens, position::Position};
use crate::invocation::{self, Invocation};
use crate::root;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::{fs, io, path::Path, path::PathBuf};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, Expr, ExprLit, Item, ItemMod, Lit, LitBool, LitStr, Result, ext::IdentExt};

pub fn device_mod(input: TokenStream) -> TokenStream {
    let expansion = syn::parse2(input).and_then(|module: ItemMod| {
        if module.content.is_some() {
            return Err(Error::new(module.ident.span(), "this takes `mod name;`; put `#[device]` on an inline module"));
        }
        // rust-analyzer serves only a file that is a module, and doesn't tell a macro where it is called.
        if crate::editor::is_running() {
            return Ok(module.into_token_stream());
        }
        let caller = module.ident.span().local_file().unwrap_or_default();
        let folder = caller.parent().unwrap_or(Path::new(""));
        // A macro can't tell whether its file is the root of a crate, whose modules are beside it.
        Ok(under_its_conditions(module, folder, &[caller.with_extension(""), folder.to_owned()]))
    });
    expansion.unwrap_or_else(Error::into_compile_error)
}

/// A module that a `cfg` removes needs no file.
fn under_its_conditions(module: ItemMod, base: &Path, folders: &[PathBuf]) -> TokenStream {
    let conditions: Vec<_> = module.attrs.iter().filter(|it| it.path().is_ident("cfg")).cloned().collect();
    let tokens = included(module, base, folders).unwrap_or_else(Error::into_compile_error);
    let private = root::private();
    quote!(#(#conditions)* #private::kernel::verbatim! { #tokens })
}

/// Whether `attribute` may choose a module's file.
fn sets_path(attribute: &Attribute) -> bool {
    let is_path =
        |rest: &[TokenTree]| matches!(rest, [TokenTree::Ident(key), TokenTree::Punct(_), ..] if key == "path");
    attribute.path().is_ident("path")
        || attribute.path().is_ident("cfg_attr") && has_tokens(quote!(#attribute), &is_path)
}

/// `module`, from its file in one of `folders`. Its `#[path]` starts from `base`.
fn included(mut module: ItemMod, base: &Path, folders: &[PathBuf]) -> Result<TokenStream> {
    let span = module.ident.span();
    let name = module.ident.unraw().to_string();
    let has_path = module.attrs.iter().any(sets_path);
    let candidates = match module.attrs.extract_if(.., |attribute| attribute.path().is_ident("path")).next() {
        Some(path) => match &path.meta.require_name_value()?.value {
            Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) => vec![base.join(path.value())],
            other => return Err(Error::new_spanned(other, "expected the path of a file, as a string")),
        },
        None => folders.iter().flat_map(|it| [it.join(format!("{name}.rs")), it.join(&name).join("mod.rs")]).collect(),
    };
    if let Some(other) = module.attrs.iter().find(|it| sets_path(it)) {
        return Err(Error::new_spanned(other, "this can't choose a file; declare the module under each `cfg` instead"));
    }
    let listed = |files: &mut dyn Iterator<Item = &PathBuf>, word| {
        files.map(|file| format!("`{}`", file.display())).collect::<Vec<_>>().join(word)
    };
    let file = match candidates.iter().filter(|file| file.is_file()).collect::<Vec<_>>()[..] {
        [file] => file,
        [] => {
            let tried = listed(&mut candidates.iter(), " or ");
            return Err(Error::new(span, format!("there is no file for `{name}`; expected {tried}")));
        }
        ref several => {
            let found = listed(&mut several.iter().copied(), " and ");
            return Err(Error::new(span, format!("there are {found}; say which is `{name}` with a `#[path]`")));
        }
    };
    let failed = |error: io::Error| Error::new(span, format!("can't mark `{}`: {error}", file.display()));
    let ItemMod { attrs, vis, ident, .. } = &module;
    let private = root::private();
    let shown = file.display().to_string();
    let start = quote!(#shown #has_path #(#attrs)* #vis mod #ident).to_string().replace('\n', " ");
    let original = fs::read_to_string(file).map_err(failed)?;
    let text = format!("{private}::marked_file! {{ {start} {{ {}\n}} }}", original.trim_start_matches('\u{feff}'));
    let Some(build) = Invocation::current() else { return Ok(text.parse()?) };

    let absolute = std::path::absolute(file).map_err(failed)?;
    let copy = build
        .folder("spirula-modules")
        .join(invocation::hash((&absolute, &start, root::name())))
        .join(format!("{name}.rs"));
    // A copy that is newer than the start of this build would make Cargo build again.
    let modified = fs::metadata(file).and_then(|it| it.modified()).map_err(failed)?;
    invocation::write_whole(&copy, &text, modified).map_err(failed)?;
    let [absolute, copy] = [absolute, copy].map(|path| path.display().to_string());
    Ok(quote! {
        const _: &[::core::primitive::u8] = ::core::include_bytes!(#absolute);
        ::core::include!(#copy);
    })
}

/// Takes the path of the original, whether a `#[path]` chose it, and the module.
pub fn marked_file(input: TokenStream) -> TokenStream {
    let parser =
        |input: ParseStream| Ok((input.parse::<LitStr>()?, input.parse::<LitBool>()?, input.parse::<ItemMod>()?));
    let expansion = parser.parse2(input).and_then(|(original, has_path, mut module)| {
        let file = PathBuf::from(original.value());
        Position::name_file(original.span(), original.value());
        let base = file.parent().unwrap_or(Path::new(""));
        let folder = if has_path.value || file.ends_with("mod.rs") { base.to_owned() } else { file.with_extension("") };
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
            if let Some(path) = inner.attrs.iter().find(|it| sets_path(it)) {
                return Err(Error::new_spanned(
                    path,
                    "in a marked file, put a `#[path]` on the module that has a file",
                ));
            }
            let folder = folder.join(inner.ident.unraw().to_string());
            include_inner(inner, &folder, &folder)?;
            continue;
        }
        *item = Item::Verbatim(under_its_conditions(inner.clone(), base, &[folder.to_owned()]));
    }
    Ok(())
}
