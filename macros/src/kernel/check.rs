//! What a kernel's signature must look like. Whether a type can be passed is for rustc to say.

use super::Stage;
use super::ports::{self, Port};
use crate::device::compound::Scope;
use crate::device::expand::marks::Location;
use syn::*;

pub struct Parameter {
    pub name: Ident,
    /// The type of what a launch passes, where a reference is `'static`. For workgroup memory, that of its contents or elements.
    pub ty: Type,
    pub role: Role,
    pub pin: Option<Pin>,
    /// That of an attribute.
    pub location: Option<Location>,
    /// That of a specialisation constant.
    pub default: Option<Expr>,
    /// The type parameter that it is a buffer of.
    pub generic_element: Option<Ident>,
    /// Whether its type is a type parameter.
    pub is_generic: bool,
}

/// Where an attribute puts a parameter in an exported module.
pub enum Pin {
    /// A set and a binding.
    Binding(Box<[Expr; 2]>),
    /// An offset, if it has one.
    PushConstant(Option<Box<Expr>>),
    ShaderRecord,
    TaskPayload,
    /// The slice that it comes before, and the type of its elements.
    Header(Ident, Box<Type>),
    Id(Box<Expr>),
}

/// What a parameter's attribute makes of it.
pub enum Role {
    Plain,
    /// It has no attribute, and holds buffers.
    Compound,
    /// It has none, and its type has an `Fn` bound.
    Function,
    Workgroup {
        is_zeroed: bool,
    },
    WorkgroupSlice {
        is_zeroed: bool,
    },
    Each {
        is_copied: bool,
    },
    Chunks(Box<Expr>),
    Constant,
    Attribute {
        is_per_vertex: bool,
    },
    /// The slice that it is the header of.
    Header(Ident),
    Port(Port),
    /// The constant that gives its type.
    Payload(Box<Expr>),
}

const ROLES: [&str; 6] = ["workgroup", "each", "chunks", "spec_constant", "per_instance", "header"];

fn is_pin(attribute: &Attribute) -> bool {
    ["binding", "push_constant", "shader_record", "location"].iter().any(|name| attribute.path().is_ident(name))
}

fn is_role(attribute: &Attribute) -> bool {
    ports::is_port(attribute) || ROLES.iter().any(|name| attribute.path().is_ident(name))
}

/// Removes the attributes that only an entry point knows.
pub fn without_roles(mut function: ItemFn) -> ItemFn {
    for input in &mut function.sig.inputs {
        if let FnArg::Typed(typed) = input {
            typed.attrs.retain(|attribute| !is_role(attribute) && !is_pin(attribute));
        }
    }
    function
}

pub fn signature(stage: Stage, signature: &Signature) -> Result<Vec<Parameter>> {
    if let (false, ReturnType::Type(_, ty)) = (stage.has_result(), &signature.output)
        && !matches!(&**ty, Type::Tuple(unit) if unit.elems.is_empty())
    {
        let place = match stage {
            Stage::Geometry | Stage::Mesh | Stage::Intersection => "the `#[output]`",
            Stage::ClosestHit | Stage::Miss | Stage::Callable => "the `#[payload]`",
            _ => "a `&mut [T]`",
        };
        return Err(Error::new_spanned(
            ty,
            format!("{} returns nothing; write results to {place} parameter", stage.noun()),
        ));
    }
    if let Safety::Unsafe(word) = &signature.safety {
        let message = format!("{} can't be `unsafe`, since running it is safe; use an `unsafe` block", stage.noun());
        return Err(Error::new(word.span, message));
    }
    let parameters =
        signature.inputs.iter().enumerate().map(|(index, input)| parameter(stage, signature, index, input));
    let mut parameters: Vec<_> = parameters.collect::<Result<_>>()?;
    let second = |test: fn(&Pin) -> bool| parameters.iter().filter(|it| it.pin.as_ref().is_some_and(test)).nth(1);
    if let Some(second) = second(|pin| matches!(pin, Pin::PushConstant(_))) {
        return Err(Error::new(second.name.span(), "only one parameter can be pushed; put both in a struct"));
    } else if let Some(second) = second(|pin| matches!(pin, Pin::ShaderRecord)) {
        return Err(Error::new(second.name.span(), "a shader has one record; put both in a struct"));
    }
    ports::check_counts(stage, signature, &parameters)?;
    for index in 0..parameters.len() {
        if let Role::Header(slice) = &parameters[index].role {
            parameters[index].pin = Some(header_of(slice, &parameters)?);
        }
    }
    Ok(parameters)
}

fn header_of(name: &Ident, parameters: &[Parameter]) -> Result<Pin> {
    if parameters.iter().any(|it| matches!(&it.pin, Some(Pin::Header(other, _)) if other == name)) {
        return Err(Error::new(name.span(), "a slice has one header; put both in a struct"));
    }
    match parameters.iter().find(|it| it.name == *name && matches!(it.role, Role::Plain)).map(|it| &it.ty) {
        Some(Type::Reference(it)) if let Type::Slice(slice) = ungrouped(&it.elem) => {
            Ok(Pin::Header(name.clone(), slice.elem.clone()))
        }
        _ => Err(Error::new(name.span(), "this must name a parameter that is a slice, such as `items: &[Vec4]`")),
    }
}

fn parameter(stage: Stage, signature: &Signature, index: usize, input: &FnArg) -> Result<Parameter> {
    let FnArg::Typed(PatType { attrs, pat, ty, .. }) = input else {
        return Err(Error::new_spanned(input, "a kernel can't take `self`; make it a free function"));
    };
    let name = match &**pat {
        Pat::Ident(binding) => binding.ident.clone(),
        Pat::Wild(_) => quote::format_ident!("_{index}"),
        _ => return Err(Error::new_spanned(pat, "a kernel's parameter needs a name; take it apart in the body")),
    };
    let scope = Scope { generics: &signature.generics, is_parameter: true };
    let written = ungrouped(ty);
    let mut ty = written.clone();
    if let Type::Reference(reference) = &mut ty {
        reference.lifetime = Some(Lifetime::new("'static", reference.and_token.span));
    }
    refuse_by_form(written)?;
    let mut roles = attrs.iter().filter(|attribute| is_role(attribute));
    let mut pins = attrs.iter().filter(|attribute| is_pin(attribute));
    let role = roles.next();
    let pin = pins.next();
    if let Some(second) = roles.next().or(pins.next()) {
        return Err(Error::new_spanned(second, "a parameter can have only one of these attributes"));
    }
    let is_bare = pin.is_none() && !matches!(ty, Type::Reference(_));
    let role_attribute = role;
    let (role, ty) = match role {
        Some(attribute)
            if ports::is_port(attribute) && !(stage == Stage::Vertex && attribute.path().is_ident("per_vertex")) =>
        {
            ports::role(stage, ty, attribute)?
        }
        Some(attribute) => with_role(stage, ty, attribute)?,
        None if scope.is_compound(written) => (Role::Compound, scope.part(written)),
        None if is_function(written, &signature.generics) => (Role::Function, ty),
        None if stage == Stage::Fragment && index == 0 && is_bare => (Role::Port(Port::Varyings), ty),
        None if generic_element(&ty, &signature.generics).is_some() => (Role::Plain, ty),
        None => (Role::Plain, scope.generic_reference(&ty).unwrap_or(ty)),
    };
    let is_generic =
        signature.generics.type_params().any(|it| matches!(&ty, Type::Path(ty) if ty.path.is_ident(&it.ident)));
    let generic_element = generic_element(&ty, &signature.generics);
    let mut parameter =
        Parameter { generic_element, is_generic, name, ty, role, pin: None, location: None, default: None };
    match (pin, &parameter.role) {
        (Some(attribute), Role::Attribute { .. }) if attribute.path().is_ident("location") => {
            parameter.location = Some(attribute.parse_args_with(Location::parse)?);
        }
        (Some(attribute), role) => parameter.pin = Some(parse_pin(stage, role, attribute)?),
        (None, Role::Compound) if !stage.is_run() => {
            let message = "each buffer needs a `#[binding(set, slot)]` here; pass each as a parameter of its own";
            return Err(Error::new(parameter.name.span(), message));
        }
        (None, Role::Plain) if !stage.is_run() => {
            let noun = stage.noun();
            let others = ports::attributes_of(stage);
            let unless =
                if others.is_empty() { String::new() } else { format!(", unless it is {}", others.join(" or ")) };
            let message = format!(
                "{noun} shares its sets with other stages, so this needs `#[binding(set, slot)]` or \
                 `#[push_constant]`{unless}"
            );
            return Err(Error::new(parameter.name.span(), message));
        }
        _ => {}
    }
    match role_attribute {
        Some(attribute @ Attribute { meta: Meta::List(_), .. }) if matches!(parameter.role, Role::Constant) => {
            parse_constant(attribute, &mut parameter)?;
        }
        Some(attribute) if attribute.path().is_ident("payload") && stage.has_workgroups() => {
            parameter.pin = Some(Pin::TaskPayload)
        }
        _ => {}
    }
    Ok(parameter)
}

/// Refuses the types that their syntax gives away, each with what to take in its place.
fn refuse_by_form(ty: &Type) -> Result<()> {
    let advice = match ty {
        Type::ImplTrait(_) => "`impl Trait`; name the type, as in `fn k<T: ..>`",
        Type::Ptr(_) => "a raw pointer; take the buffer as `&[T]` or `&mut [T]`, which has `as_ptr` and `as_mut_ptr`",
        Type::FnPtr(_) => "a function pointer; take a type parameter, as in `fn k<F: Fn(f32) -> f32>(op: F)`",
        Type::Reference(it) if matches!(ungrouped(&it.elem), Type::TraitObject(_)) => {
            "a `dyn`; take a type parameter with that bound, or an enum"
        }
        _ => return Ok(()),
    };
    Err(Error::new_spanned(ty, format!("a kernel can't take {advice}")))
}

fn parse_constant(attribute: &Attribute, parameter: &mut Parameter) -> Result<()> {
    attribute.parse_nested_meta(|key| {
        let is_repeated = if key.path.is_ident("id") {
            parameter.pin.replace(Pin::Id(key.value()?.parse()?)).is_some()
        } else if key.path.is_ident("default") {
            parameter.default.replace(key.value()?.parse()?).is_some()
        } else {
            return Err(key.error("unknown key; `#[spec_constant]` takes `id = ..` and `default = ..`"));
        };
        if is_repeated { Err(Error::new_spanned(key.path, "this key is given twice; remove one")) } else { Ok(()) }
    })
}

/// Whether `ty` is a type parameter with a bound such as `Fn(f32) -> f32`.
fn is_function(ty: &Type, generics: &Generics) -> bool {
    let names = |ty: &Type, name: &Ident| matches!(ungrouped(ty), Type::Path(ty) if ty.path.is_ident(name));
    let Some(parameter) = generics.type_params().find(|parameter| names(ty, &parameter.ident)) else { return false };
    let later = generics.where_clause.iter().flat_map(|clause| &clause.predicates).filter_map(|it| match it {
        WherePredicate::Type(it) if names(&it.bounded_ty, &parameter.ident) => Some(&it.bounds),
        _ => None,
    });
    later.flatten().chain(&parameter.bounds).any(|bound| {
        let TypeParamBound::Trait(bound) = bound else { return false };
        bound.path.segments.iter().any(|segment| matches!(segment.arguments, PathArguments::Parenthesized(_)))
    })
}

fn generic_element(ty: &Type, generics: &Generics) -> Option<Ident> {
    let Type::Reference(reference) = ty else { return None };
    let Type::Slice(slice) = ungrouped(&reference.elem) else { return None };
    let Type::Path(element) = ungrouped(&slice.elem) else { return None };
    generics.type_params().map(|parameter| &parameter.ident).find(|name| element.path.is_ident(*name)).cloned()
}

fn parse_pin(stage: Stage, role: &Role, attribute: &Attribute) -> Result<Pin> {
    let refuse = |message| Err(Error::new_spanned(attribute, message));
    if attribute.path().is_ident("location") {
        return refuse("only a vertex shader's attribute has its location here; put this on a field of a struct");
    }
    if let Role::Header(_) = role {
        return refuse("a header has the binding of its slice; pin that");
    }
    if let Role::Compound = role {
        return refuse("a parameter that holds buffers can't be pinned; pass each as a parameter of its own");
    }
    if !matches!(role, Role::Plain | Role::Each { .. } | Role::Chunks(_)) {
        return refuse("this parameter has no binding; remove the attribute");
    }
    if attribute.path().is_ident("binding") {
        let numbers = attribute.parse_args_with(punctuated::Punctuated::<Expr, Token![,]>::parse_terminated);
        return match numbers.ok().and_then(|numbers| Vec::from_iter(numbers).try_into().ok()) {
            Some(numbers) => Ok(Pin::Binding(numbers)),
            None => refuse("`#[binding]` needs a set and a binding, as in `#[binding(0, 1)]`"),
        };
    }
    if attribute.path().is_ident("shader_record") {
        use Stage::*;
        return match attribute.meta {
            _ if !matches!(stage, RayGeneration | Intersection | AnyHit | ClosestHit | Miss | Callable) => {
                refuse("only the shaders of a ray-tracing pipeline have a record")
            }
            Meta::Path(_) => Ok(Pin::ShaderRecord),
            _ => refuse("this attribute takes no arguments"),
        };
    }
    match (&attribute.meta, attribute.parse_args::<MetaNameValue>()) {
        _ if stage == Stage::Compute => refuse("a kernel's values are push constants already; remove the attribute"),
        (Meta::Path(_), _) => Ok(Pin::PushConstant(None)),
        (_, Ok(pair)) if pair.path.is_ident("offset") => Ok(Pin::PushConstant(Some(pair.value.into()))),
        _ => refuse("write `#[push_constant]` or `#[push_constant(offset = 64)]`"),
    }
}

fn with_role(stage: Stage, ty: Type, attribute: &Attribute) -> Result<(Role, Type)> {
    let is_per_vertex = attribute.path().is_ident("per_vertex");
    let is_attribute = is_per_vertex || attribute.path().is_ident("per_instance");
    let own: &[_] = match attribute.path() {
        _ if is_attribute => &[Stage::Vertex],
        path if path.is_ident("workgroup") => &[Stage::Compute, Stage::Task, Stage::Mesh],
        path if path.is_ident("each") || path.is_ident("chunks") => &[Stage::Compute],
        _ => &[stage],
    };
    if !own.contains(&stage) {
        return Err(ports::misplaced(attribute, own, stage));
    }
    let refuse = |message| Err(Error::new_spanned(&ty, message));
    let reference = if let Type::Reference(reference) = &ty { Some(reference) } else { None };
    let is_slice = reference.is_some_and(|reference| matches!(ungrouped(&reference.elem), Type::Slice(_)));
    Ok(if attribute.path().is_ident("workgroup") {
        let is_zeroed = matches!(attribute.meta, Meta::Path(_));
        if !is_zeroed && !attribute.parse_args::<Ident>().is_ok_and(|word| word == "uninit") {
            return Err(Error::new_spanned(attribute, "write `#[workgroup]` or `#[workgroup(uninit)]`"));
        }
        match reference.map(|reference| ungrouped(&reference.elem)) {
            Some(Type::Slice(slice)) => (Role::WorkgroupSlice { is_zeroed }, (*slice.elem).clone()),
            Some(contents) => (Role::Workgroup { is_zeroed }, contents.clone()),
            None => return refuse("workgroup memory is a reference, such as `&mut [f32; 64]`"),
        }
    } else if attribute.path().is_ident("chunks") {
        let message = "`#[chunks]` needs a constant length, as in `#[chunks(4)]`";
        let len = attribute.parse_args().map_err(|_| Error::new_spanned(attribute, message))?;
        if !is_slice {
            return refuse("a chunk is a slice, such as `&mut [f32]`; for one element, use `#[each]`");
        }
        (Role::Chunks(len), ty)
    } else if attribute.path().is_ident("header") {
        let message = "`#[header]` needs the slice that it comes before, as in `#[header(items)]`";
        let slice = attribute.parse_args().map_err(|_| Error::new_spanned(attribute, message))?;
        let Some(TypeReference { mutability, elem, .. }) = reference.filter(|_| !is_slice) else {
            return refuse("a header is a reference to a value, such as `&u32` or `&mut Counts`");
        };
        (Role::Header(slice), parse_quote_spanned!(spanned::Spanned::span(&ty)=> &'static #mutability [#elem]))
    } else if attribute.path().is_ident("spec_constant") && !matches!(attribute.meta, Meta::NameValue(_)) {
        (Role::Constant, ty)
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
        if reference.is_some() {
            return refuse("an attribute is one element by value, such as `Vec3`; for the whole buffer, remove it");
        }
        (Role::Attribute { is_per_vertex }, parse_quote_spanned!(spanned::Spanned::span(&ty)=> &'static [#ty]))
    })
}

/// A type from `macro_rules!` comes in an invisible group.
pub fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(TypeGroup { elem, .. }) | Type::Paren(TypeParen { elem, .. }) => ungrouped(elem),
        _ => ty,
    }
}
