//! What a kernel's signature must look like. Whether a type can be passed is for rustc to say.

use syn::*;

pub struct Parameter {
    pub name: Ident,
    /// The type of what a launch passes, where a reference is `'static`. For workgroup memory, that of its contents.
    pub ty: Type,
    pub role: Role,
}

/// What a parameter's attribute makes of it.
pub enum Role {
    Plain,
    Workgroup { is_zeroed: bool },
    Each { is_copied: bool },
    Chunks(Box<Expr>),
    Constant,
}

const ROLES: [&str; 4] = ["workgroup", "each", "chunks", "spec_constant"];

fn is_role(attribute: &Attribute) -> bool {
    ROLES.iter().any(|name| attribute.path().is_ident(name))
}

/// Removes the attributes that only `#[kernel]` knows.
pub fn without_roles(mut function: ItemFn) -> ItemFn {
    for input in &mut function.sig.inputs {
        if let FnArg::Typed(typed) = input {
            typed.attrs.retain(|attribute| !is_role(attribute));
        }
    }
    function
}

pub fn signature(signature: &Signature) -> Result<Vec<Parameter>> {
    if let ReturnType::Type(_, ty) = &signature.output
        && !matches!(&**ty, Type::Tuple(unit) if unit.elems.is_empty())
    {
        return Err(Error::new_spanned(ty, "a kernel returns nothing; write results to a `&mut [T]` parameter"));
    }
    signature.inputs.iter().enumerate().map(|(index, input)| parameter(index, input)).collect()
}

fn parameter(index: usize, input: &FnArg) -> Result<Parameter> {
    let FnArg::Typed(PatType { attrs, pat, ty, .. }) = input else {
        return Err(Error::new_spanned(input, "a kernel can't take `self`; make it a free function"));
    };
    let name = match &**pat {
        Pat::Ident(binding) => binding.ident.clone(),
        Pat::Wild(_) => quote::format_ident!("_{index}"),
        _ => return Err(Error::new_spanned(pat, "a kernel's parameter needs a name; take it apart in the body")),
    };
    let mut ty = ungrouped(ty).clone();
    match &mut ty {
        Type::Reference(reference) => {
            reference.lifetime = Some(Lifetime::new("'static", reference.and_token.span));
        }
        Type::ImplTrait(_) => {
            return Err(Error::new_spanned(ty, "a kernel can't take `impl Trait`; name the type, as in `fn k<T: ..>`"));
        }
        _ => {}
    }
    let mut roles = attrs.iter().filter(|attribute| is_role(attribute));
    match (roles.next(), roles.next()) {
        (None, _) => Ok(Parameter { name, ty, role: Role::Plain }),
        (Some(attribute), None) => with_role(name, ty, attribute),
        (_, second) => Err(Error::new_spanned(second, "a parameter can have only one of these attributes")),
    }
}

fn with_role(name: Ident, ty: Type, attribute: &Attribute) -> Result<Parameter> {
    let refuse = |message| Err(Error::new_spanned(&ty, message));
    let reference = if let Type::Reference(reference) = &ty { Some(reference) } else { None };
    let is_slice = reference.is_some_and(|reference| matches!(ungrouped(&reference.elem), Type::Slice(_)));
    let (role, ty) = if attribute.path().is_ident("workgroup") {
        let is_zeroed = matches!(attribute.meta, Meta::Path(_));
        if !is_zeroed && !attribute.parse_args::<Ident>().is_ok_and(|word| word == "uninit") {
            return Err(Error::new_spanned(attribute, "write `#[workgroup]` or `#[workgroup(uninit)]`"));
        }
        let Some(reference) = reference.filter(|_| !is_slice) else {
            return refuse("workgroup memory is a reference to a type of fixed size, such as `&mut [f32; 64]`");
        };
        (Role::Workgroup { is_zeroed }, (*reference.elem).clone())
    } else if attribute.path().is_ident("chunks") {
        let message = "`#[chunks]` needs a constant length, as in `#[chunks(4)]`";
        let len = attribute.parse_args().map_err(|_| Error::new_spanned(attribute, message))?;
        if !is_slice {
            return refuse("a chunk is a slice, such as `&mut [f32]`; for one element, use `#[each]`");
        }
        (Role::Chunks(len), ty)
    } else if !matches!(attribute.meta, Meta::Path(_)) {
        return Err(Error::new_spanned(attribute, "this attribute takes no arguments"));
    } else if attribute.path().is_ident("each") {
        if is_slice {
            return refuse("`#[each]` gives one element, such as `&mut f32`; for several, use `#[chunks(4)]`");
        }
        let (mutability, element) = reference.map_or((None, &ty), |reference| (reference.mutability, &reference.elem));
        let span = spanned::Spanned::span(&ty);
        (Role::Each { is_copied: reference.is_none() }, parse_quote_spanned!(span=> &'static #mutability [#element]))
    } else {
        (Role::Constant, ty)
    };
    Ok(Parameter { name, ty, role })
}

/// A type from `macro_rules!` comes in an invisible group.
fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(TypeGroup { elem, .. }) | Type::Paren(TypeParen { elem, .. }) => ungrouped(elem),
        _ => ty,
    }
}
