//! The parameters through which a shader meets the other stages, and which stage has which.

use super::Stage::{self, *};
use super::check::{Parameter, Role, ungrouped};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Error, Expr, Meta, Result, Signature, Type};

#[derive(Clone, Copy, PartialEq)]
pub enum Port {
    Varyings,
    Vertices,
    Patch,
    Primitive,
    HitAttributes,
    Output,
}

struct Row {
    port: Port,
    attribute: &'static str,
    stages: &'static [Stage],
    /// A parameter to show, if each of the stages must have one.
    required: Option<fn(Stage) -> &'static str>,
}

const ROWS: [Row; 5] = [
    Row {
        port: Port::Vertices,
        attribute: "per_vertex",
        stages: &[TessellationControl, TessellationEvaluation, Geometry],
        required: Some(|_| "input: [Vec4; 3]"),
    },
    Row { port: Port::Patch, attribute: "per_patch", stages: &[TessellationEvaluation], required: None },
    Row { port: Port::Primitive, attribute: "per_primitive", stages: &[Fragment], required: None },
    Row { port: Port::HitAttributes, attribute: "hit_attributes", stages: &[AnyHit, ClosestHit], required: None },
    Row {
        port: Port::Output,
        attribute: "output",
        stages: &[Geometry, Mesh, Intersection],
        required: Some(|stage| match stage {
            Geometry => "mut out: TriangleStrip<Vec4, 3>",
            Mesh => "mesh: Mesh<Vec4, UVec3, 64, 64>",
            _ => "hits: Hits<Vec2>",
        }),
    },
];

const WITH_PAYLOAD: [Stage; 6] = [Task, Mesh, AnyHit, ClosestHit, Miss, Callable];

impl Port {
    /// The function that describes one.
    pub fn describer(self) -> TokenStream {
        match self {
            Self::Varyings => quote!(varyings),
            Self::Vertices => quote!(vertices),
            Self::Patch => quote!(patch),
            Self::Primitive => quote!(per_primitive),
            Self::HitAttributes => quote!(hit_attributes),
            Self::Output => quote!(stage_output),
        }
    }

    /// The trait that this asks for.
    pub fn bound(self) -> TokenStream {
        match self {
            Self::Vertices => quote!(VertexArray),
            Self::Output => quote!(Output),
            _ => quote!(DeviceType),
        }
    }
}

pub fn is_port(attribute: &Attribute) -> bool {
    attribute.path().is_ident("payload") || ROWS.iter().any(|row| attribute.path().is_ident(row.attribute))
}

/// The attributes of the ports that `stage` can have, as a message shows them.
pub fn attributes_of(stage: Stage) -> Vec<String> {
    let own = ROWS.iter().filter(|row| row.stages.contains(&stage)).map(|row| row.attribute);
    own.chain(WITH_PAYLOAD.contains(&stage).then_some("payload")).map(|name| format!("`#[{name}]`")).collect()
}

/// The error for an `attribute` that only the stages `own` have.
pub fn misplaced(attribute: &Attribute, own: &[Stage], stage: Stage) -> Error {
    let own: Vec<_> = own.iter().map(|stage| stage.noun()).collect();
    Error::new_spanned(attribute, format!("this attribute is for {}, and this is {}", own.join(" or "), stage.noun()))
}

/// The role that `attribute` gives to a `ty`, and the type of what is passed.
pub fn role(stage: Stage, ty: Type, attribute: &Attribute) -> Result<(Role, Type)> {
    let Some(row) = ROWS.iter().find(|row| attribute.path().is_ident(row.attribute)) else {
        return payload(stage, ty, attribute);
    };
    if !row.stages.contains(&stage) {
        let of_attributes = (row.port == Port::Vertices).then_some(Vertex);
        return Err(misplaced(
            attribute,
            &Vec::from_iter(of_attributes.into_iter().chain(row.stages.iter().copied())),
            stage,
        ));
    } else if !matches!(attribute.meta, Meta::Path(_)) {
        return Err(Error::new_spanned(attribute, "this attribute takes no arguments"));
    } else if let Type::Reference(_) = ty {
        return Err(Error::new_spanned(ty, "this parameter is passed by value; remove the `&`"));
    }
    Ok((Role::Port(row.port), ty))
}

fn payload(stage: Stage, ty: Type, attribute: &Attribute) -> Result<(Role, Type)> {
    if !WITH_PAYLOAD.contains(&stage) {
        return Err(misplaced(attribute, &WITH_PAYLOAD, stage));
    }
    let content = match &ty {
        Type::Reference(it) if it.mutability.is_some() && stage == Mesh => {
            return Err(Error::new_spanned(ty, "a mesh shader only reads its payload; remove the `mut`"));
        }
        Type::Reference(it) if !matches!(ungrouped(&it.elem), Type::Slice(_)) => ungrouped(&it.elem).clone(),
        _ => return Err(Error::new_spanned(ty, "a payload is a reference to a value, such as `&mut Vec3`")),
    };
    let refuse = |message| Error::new_spanned(attribute, message);
    let role = match (stage, &attribute.meta) {
        (Task | Mesh, Meta::Path(_)) => Role::Workgroup { is_zeroed: stage == Task },
        (Task | Mesh, _) => return Err(refuse("this attribute takes no arguments")),
        _ => Role::Payload(attribute.parse_args::<Box<Expr>>().map_err(|_| match stage {
            Callable => refuse("`#[payload]` needs the constant `Callable` that calls this, as in `#[payload(LIGHT)]`"),
            _ => refuse("`#[payload]` needs the constant `RayType` of the ray, as in `#[payload(CAMERA)]`"),
        })?),
    };
    Ok((role, content))
}

/// A stage has one of each at most, and must have some.
pub fn check_counts(stage: Stage, signature: &Signature, parameters: &[Parameter]) -> Result<()> {
    let twice = |second: &Parameter, attribute| {
        Err(Error::new(second.name.span(), format!("only one parameter can be `#[{attribute}]`; put both in a struct")))
    };
    for Row { port, attribute, required, .. } in ROWS.iter().filter(|row| row.stages.contains(&stage)) {
        let mut own = parameters.iter().filter(|it| matches!(it.role, Role::Port(own) if own == *port));
        match (own.next(), own.next(), required) {
            (_, Some(second), _) => return twice(second, attribute),
            (None, _, Some(example)) => {
                let message = format!("{} needs a parameter such as `#[{attribute}] {}`", stage.noun(), example(stage));
                return Err(Error::new(signature.ident.span(), message));
            }
            _ => {}
        }
    }
    let is_payload =
        |it: &&Parameter| matches!(it.role, Role::Payload(_)) || matches!(it.pin, Some(super::check::Pin::TaskPayload));
    parameters.iter().filter(is_payload).nth(1).map_or(Ok(()), |second| twice(second, &"payload"))
}
