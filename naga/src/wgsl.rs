//! Writes WGSL, and adds to the text what naga's writer leaves out or spells in a way that browsers refuse.

use naga::back::wgsl;
use naga::valid::ModuleInfo;
use naga::{Binding, BuiltIn, Expression, Function, Literal, Module, Scalar, ShaderStage};

use crate::write::{Refusal, Source, names_in};

/// Browsers need this directive, and naga refuses it.
pub const ENABLE_SUBGROUPS: &str = "enable subgroups;";

/// How naga writes `f32::MAX`, which is a little more than that.
const LARGEST: &str = "340282350000000000000000000000000000000f";

pub(crate) fn write(module: &Module, info: &ModuleInfo) -> Result<Source, Refusal> {
    let written = wgsl::write_string(module, info, wgsl::WriterFlags::empty())?;
    let tokens = written.split_inclusive(|it: char| !it.is_alphanumeric() && it != '_');
    let exact = |token: &str| match token.strip_prefix(LARGEST) {
        Some(rest) => format!("0x1.fffffep127f{rest}"),
        None => token.to_owned(),
    };
    let mut text: String = tokens.map(exact).collect();

    let functions = || module.functions.iter().map(|it| it.1).chain(module.entry_points.iter().map(|it| &it.function));
    // The writer overlooks a type that only a conversion or a literal has.
    for (_, expression) in functions().flat_map(|function| function.expressions.iter()) {
        let directive = match *expression {
            Expression::As { target: Scalar::F64, .. } | Expression::Literal(Literal::F64(_)) => "enable wgpu_f64;\n",
            Expression::As { target: Scalar::F16, .. } | Expression::Literal(Literal::F16(_)) => "enable f16;\n",
            _ => continue,
        };
        if !text.contains(directive) {
            text.insert_str(0, directive);
        }
    }
    // A browser refuses what it can't prove all neighbours to reach, which SPIR-V leaves to the user.
    if module.entry_points.iter().any(|entry| entry.stage == ShaderStage::Fragment) {
        text.insert_str(0, "diagnostic(off, derivative_uniformity);\n");
    }
    // The writer doesn't know all of WGSL's rules, nor tell which names it chose.
    let read = naga::front::wgsl::parse_str(&text)?;
    crate::validate(&read).map_err(|error| error.into_inner())?;
    let mut text = with_open_sizes(&text, module, &read);
    if functions().any(uses_subgroups) {
        text.insert_str(0, &format!("{ENABLE_SUBGROUPS}\ndiagnostic(off, subgroup_uniformity);\n"));
    }
    Ok(Source { entry_points: names_in(&read), text })
}

fn uses_subgroups(function: &Function) -> bool {
    use BuiltIn::{NumSubgroups, SubgroupId, SubgroupInvocationId, SubgroupSize};
    let mut expressions = function.expressions.iter().map(|(_, expression)| expression);
    let mut bindings = function.arguments.iter().filter_map(|argument| argument.binding.as_ref());
    expressions.any(|it| matches!(it, Expression::SubgroupBallotResult | Expression::SubgroupOperationResult { .. }))
        || bindings
            .any(|it| matches!(it, Binding::BuiltIn(NumSubgroups | SubgroupId | SubgroupInvocationId | SubgroupSize)))
}

/// Names the `override` of each workgroup size that has one. `read` is `text` as a module, and so has its names.
fn with_open_sizes(text: &str, module: &Module, read: &Module) -> String {
    let name = |size: naga::Handle<Expression>| {
        let Expression::Override(own) = module.global_expressions[size] else { return None };
        read.overrides.iter().find(|(_, it)| it.id == module.overrides[own].id)?.1.name.as_deref()
    };
    let mut kernels = module.entry_points.iter().filter(|entry| entry.stage == ShaderStage::Compute);
    let line = |line: &str| match line.starts_with("@compute ").then(|| kernels.next()).flatten() {
        Some(naga::EntryPoint { workgroup_size, workgroup_size_overrides: Some(open), .. }) => {
            // The sizes must have one type, and a bare number takes any.
            let size = |axis: usize| {
                open[axis].and_then(name).map_or(workgroup_size[axis].to_string(), |it| format!("u32({it})"))
            };
            format!("@compute @workgroup_size({})\n", [0, 1, 2].map(size).join(", "))
        }
        _ => line.to_owned(),
    };
    text.split_inclusive('\n').map(line).collect()
}
