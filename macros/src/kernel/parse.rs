//! The keys of `#[kernel(..)]` and of the other stages' attributes.

use super::Stage;
use crate::root::KERNEL;
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{parse::Parser, spanned::Spanned, *};

#[derive(Default)]
pub struct Options {
    /// One constant expression for each dimension that was given.
    pub workgroup_size: Option<Vec<Expr>>,
    /// A constant expression, as are the next four.
    pub subgroup_size: Option<Expr>,
    /// A `Target` that the build checks the kernel against.
    pub target: Option<Expr>,
    pub name: Option<Expr>,
    pub vertices: Option<Expr>,
    invocations: Option<Expr>,
    /// The keys with no value.
    flags: Vec<&'static str>,
}

/// Each list has flags that exclude each other, with the mode of each.
const MODES: [&[(&str, &str)]; 5] = [
    &[("triangles", "Triangles"), ("quads", "Quads"), ("isolines", "Isolines")],
    &[("fractional_even", "SpacingFractionalEven"), ("fractional_odd", "SpacingFractionalOdd")],
    &[("clockwise", "VertexOrderCw")],
    &[("point_mode", "PointMode")],
    &[("early_fragment_tests", "EarlyFragmentTests")],
];

/// The keys of a stage, with an example of each that takes a value.
fn keys(stage: Stage) -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
    const WORKGROUP_SIZE: (&str, Option<&str>) = ("workgroup_size", Some("64` or `workgroup_size = [8, 8]"));
    const Y_DOWN: (&str, Option<&str>) = ("y_down", None);
    let own: &[_] = match stage {
        Stage::Compute => &[WORKGROUP_SIZE, ("subgroup_size", Some("32"))],
        Stage::Vertex => &[Y_DOWN],
        Stage::TessellationControl => &[("vertices", Some("3")), Y_DOWN],
        Stage::TessellationEvaluation => &[
            ("triangles", None),
            ("quads", None),
            ("isolines", None),
            ("fractional_even", None),
            ("fractional_odd", None),
            ("clockwise", None),
            ("point_mode", None),
            Y_DOWN,
        ],
        Stage::Geometry => &[("invocations", Some("2")), Y_DOWN],
        Stage::Task => &[WORKGROUP_SIZE],
        Stage::Mesh => &[WORKGROUP_SIZE, Y_DOWN],
        Stage::Fragment => &[("early_fragment_tests", None)],
        _ => &[],
    };
    let shared =
        [("target", Some("Target::VULKAN_1_1")), ("name", Some("\"main\"")), ("contract", None), ("fast_math", None)];
    own.iter().copied().chain(shared)
}

pub fn options(stage: Stage, arguments: TokenStream) -> Result<Options> {
    let mut options = Options::default();
    let parser = meta::parser(|key| {
        let Some((name, example)) = keys(stage).find(|(name, _)| key.path.is_ident(name)) else {
            let shown = |(name, example): (&str, Option<_>)| format!("`{name}{}`", example.map_or("", |_| " = .."));
            let mut all: Vec<_> = keys(stage).map(shown).collect();
            let last = all.pop().unwrap_or_default();
            return Err(key.error(format!(
                "unknown key; `#[{}]` takes {} and {last}",
                stage.attribute(),
                all.join(", ")
            )));
        };
        let is_repeated = match example {
            Some(example) => {
                let what = if name == "target" { "a constant" } else { "a value" };
                let message = format!("`{name}` needs {what}, as in `{name} = {example}`");
                options.set(name, key.value().map_err(|_| key.error(message))?.parse()?)?
            }
            None if !key.input.is_empty() && !key.input.peek(Token![,]) => {
                return Err(key.error(format!("`{name}` takes no value; write it alone, or leave it out")));
            }
            None => options.raise(name).map_err(|message| key.error(message))?,
        };
        if is_repeated { Err(Error::new_spanned(key.path, "this key is given twice; remove one")) } else { Ok(()) }
    });
    parser.parse2(arguments)?;
    let missing = match stage {
        Stage::TessellationControl if options.vertices.is_none() => {
            "the size of the patch that it makes, as in `vertices = 3`"
        }
        Stage::TessellationEvaluation if options.mode(MODES[0]).is_none() => {
            "one of `triangles`, `quads` and `isolines`"
        }
        _ => return Ok(options),
    };
    Err(Error::new(Span::call_site(), format!("`#[{}]` needs {missing}", stage.attribute())))
}

impl Options {
    /// Says whether the key had a value.
    fn set(&mut self, key: &str, value: Expr) -> Result<bool> {
        let place = match key {
            "workgroup_size" => return Ok(self.workgroup_size.replace(dimensions(value)?).is_some()),
            "subgroup_size" => &mut self.subgroup_size,
            "target" => &mut self.target,
            "name" => &mut self.name,
            "vertices" => &mut self.vertices,
            _ => &mut self.invocations,
        };
        Ok(place.replace(value).is_some())
    }

    /// Says whether the flag was up.
    fn raise(&mut self, flag: &'static str) -> std::result::Result<bool, String> {
        let was_up = self.has(flag);
        let rivals = MODES.into_iter().find(|list| list.iter().any(|&(name, _)| name == flag)).unwrap_or_default();
        if let Some((other, _)) = rivals.iter().find(|&&(other, _)| other != flag && self.has(other)) {
            return Err(format!("`{other}` and `{flag}` exclude each other; remove one"));
        }
        self.flags.push(flag);
        if self.has("contract") && self.has("fast_math") {
            return Err("`fast_math` includes `contract`; remove one".into());
        }
        Ok(was_up)
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }

    fn mode(&self, rivals: &[(&str, &'static str)]) -> Option<&'static str> {
        rivals.iter().find(|(flag, _)| self.has(flag)).map(|&(_, mode)| mode)
    }

    /// A constant `ExecutionMode` for each that the keys give or leave to a default.
    pub fn modes(&self, stage: Stage) -> Vec<TokenStream> {
        let defaults = match stage {
            Stage::TessellationEvaluation => [None, Some("SpacingEqual"), Some("VertexOrderCcw"), None, None],
            _ => [None; 5],
        };
        let plain = MODES.into_iter().zip(defaults).filter_map(|(rivals, default)| self.mode(rivals).or(default));
        let mut modes: Vec<_> = plain.map(|mode| format_ident!("{mode}")).map(|mode| quote!(#mode)).collect();
        let count = |count: &Expr| quote_spanned!(count.span()=> #KERNEL::stage_count(#count, (#count) as i128));
        modes.extend(self.vertices.iter().map(count).map(|count| quote!(OutputVertices(#count))));
        let invocations = self.invocations.as_ref().map_or(quote!(1), count);
        modes.extend((stage == Stage::Geometry).then(|| quote!(Invocations(#invocations))));
        modes.into_iter().map(|mode| quote!(#KERNEL::ExecutionMode::#mode)).collect()
    }
}

fn dimensions(size: Expr) -> Result<Vec<Expr>> {
    let dimensions = match size {
        Expr::Group(group) => return dimensions(*group.expr),
        Expr::Array(array) if (1..=3).contains(&array.elems.len()) => array.elems.into_iter().collect(),
        Expr::Array(_) | Expr::Tuple(_) | Expr::Repeat(_) => {
            return Err(Error::new_spanned(size, "write a workgroup's size as `x`, `[x, y]` or `[x, y, z]`"));
        }
        single => vec![single],
    };
    let is_wrong = |size: &&Expr| match size {
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => !matches!(number.base10_parse::<u32>(), Ok(1..)),
        other => matches!(other, Expr::Lit(_)),
    };
    match dimensions.iter().find(is_wrong) {
        Some(size) => {
            Err(Error::new_spanned(size, "a workgroup's size is a whole number from 1 up; 64 suits most GPUs"))
        }
        None => Ok(dimensions),
    }
}
