//! Finds what kernels don't support in a function, as far as its syntax tells. Only the first mistake is reported.

mod body;
mod host;
mod pattern;

use crate::device::context::{Context, unsupported};
use crate::device::inspect::{find_type, last_name};
use syn::{Attribute, Block, Error, FnArg, Path, Result, Signature, Type, TypeParamBound, visit::Visit};

/// A function that has passed.
pub struct Checked<'a> {
    pub signature: &'a Signature,
    pub block: &'a Block,
}

/// Why a function has not.
pub struct Obstacle {
    pub error: Error,
    /// The macro that it calls, if that is all that is wrong so far.
    pub unknown_macro: Option<Path>,
}

pub fn function<'a>(
    context: &Context,
    signature: &'a Signature,
    block: &'a Block,
) -> std::result::Result<Checked<'a>, Obstacle> {
    outside(context, signature, block).map_err(|error| Obstacle { error, unknown_macro: None })?;
    body::check(context, signature, block).map(|()| Checked { signature, block })
}

/// Whether kernels could have a function of this signature.
pub fn signature(context: &Context, signature: &Signature) -> Result<()> {
    host::refuse(context, signature, None)
}

/// Checks all but the expressions.
fn outside(context: &Context, signature: &Signature, block: &Block) -> Result<()> {
    if let Some(keyword) = &signature.asyncness {
        return unsupported(keyword, "`async`", "make this a plain `fn`");
    }
    host::refuse(context, signature, Some(block))?;
    types(signature, block)?;
    for input in &signature.inputs {
        if let FnArg::Typed(typed) = input {
            only_inert(&typed.attrs).map_err(|error| Error::new(error.span(), UNKNOWN_ON_PARAMETER))?;
            pattern::irrefutable(&typed.pat)?;
        }
    }
    Ok(())
}

fn types(signature: &Signature, block: &Block) -> Result<()> {
    const OF_STD: &str = "Any AsMut AsRef Borrow BufRead Debug Deref DerefMut Display DoubleEndedIterator Error \
        ExactSizeIterator Future Hasher Iterator PartialEq PartialOrd Read Send Sync ToString Write";
    let is_refused = |ty: &Type| {
        let Type::TraitObject(object) = ty else { return false };
        let traits =
            object.bounds.iter().filter_map(|it| if let TypeParamBound::Trait(it) = it { Some(it) } else { None });
        match &traits.map(|bound| last_name(&bound.path)).collect::<Vec<_>>()[..] {
            [only] => OF_STD.split(' ').any(|name| name == only),
            several => !several.iter().any(|name| name == "Fn" || name == "FnMut"),
        }
    };
    let refused = find_type(is_refused, |finder| {
        finder.visit_signature(signature);
        finder.visit_block(block);
    });
    match refused {
        Some(ty) => unsupported(ty, "this `dyn`", "they have that of `Fn`, `FnMut` or one `#[device]` trait"),
        None => Ok(()),
    }
}

const UNKNOWN_ON_PARAMETER: &str = "this is no attribute of this parameter; those of a `#[kernel]` are `each`, \
    `chunks(N)`, `workgroup`, `spec_constant` and `binding(set, slot)`, and shaders also have `per_vertex`, \
    `per_instance` and `push_constant`";

/// Refuses any attribute that could change what the code does.
fn only_inert(attributes: &[Attribute]) -> Result<()> {
    const INERT: [&str; 8] = ["allow", "expect", "warn", "deny", "forbid", "doc", "rustfmt", "clippy"];
    match attributes.iter().find(|attribute| !INERT.iter().any(|name| attribute.path().segments[0].ident == name)) {
        Some(attribute) if attribute.path().is_ident("workgroup") => unsupported(
            attribute,
            "workgroup memory as a variable",
            "make it a parameter of the kernel, such as `#[workgroup] tile: &mut [f32; 64]`",
        ),
        Some(attribute) => unsupported(attribute, "this attribute inside a function", "put it on a whole function"),
        None => Ok(()),
    }
}
