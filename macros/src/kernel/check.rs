//! What a kernel's signature must look like. Whether a type can be passed is for rustc to say.

use syn::*;

pub struct Parameter {
    pub name: Ident,
    /// The type, where a reference is `'static`.
    pub ty: Type,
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
    let FnArg::Typed(PatType { pat, ty, .. }) = input else {
        return Err(Error::new_spanned(input, "a kernel can't take `self`; make it a free function"));
    };
    let name = match &**pat {
        Pat::Ident(binding) => binding.ident.clone(),
        Pat::Wild(_) => quote::format_ident!("_{index}"),
        _ => return Err(Error::new_spanned(pat, "a kernel's parameter needs a name; take it apart in the body")),
    };
    let mut ty = (**ty).clone();
    match &mut ty {
        Type::Reference(reference) => reference.lifetime = Some(parse_quote!('static)),
        Type::ImplTrait(_) => {
            return Err(Error::new_spanned(ty, "a kernel can't take `impl Trait`; name the type, as in `fn k<T: ..>`"));
        }
        _ => {}
    }
    Ok(Parameter { name, ty })
}
