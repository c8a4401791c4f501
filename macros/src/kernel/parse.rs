//! The arguments of `#[kernel(..)]`.

use super::Stage;
use proc_macro2::TokenStream;
use syn::{parse::Parser, *};

#[derive(Default)]
pub struct Options {
    /// One constant expression for each dimension that was given.
    pub workgroup_size: Option<Vec<Expr>>,
    /// A constant expression.
    pub subgroup_size: Option<Expr>,
    pub fast_math: bool,
    pub contract: bool,
    /// A constant `Target` that the build checks the kernel against.
    pub target: Option<Expr>,
}

pub fn options(stage: Stage, arguments: TokenStream) -> Result<Options> {
    let mut options = Options::default();
    let parser = meta::parser(|key| {
        let is_repeated = if key.path.is_ident("workgroup_size") && stage == Stage::Compute {
            let message = "`workgroup_size` needs a value, as in `workgroup_size = 64` or `workgroup_size = [8, 8]`";
            let size = key.value().map_err(|_| key.error(message))?.parse()?;
            options.workgroup_size.replace(dimensions(size)?).is_some()
        } else if key.path.is_ident("subgroup_size") && stage == Stage::Compute {
            let message = "`subgroup_size` needs a value, as in `subgroup_size = 32`";
            options.subgroup_size.replace(key.value().map_err(|_| key.error(message))?.parse()?).is_some()
        } else if let Some(mode) = ["fast_math", "contract"].into_iter().find(|mode| key.path.is_ident(mode)) {
            if !key.input.is_empty() && !key.input.peek(Token![,]) {
                return Err(key.error(format!("`{mode}` takes no value; write it alone, or leave it out")));
            }
            let flag = if mode == "contract" { &mut options.contract } else { &mut options.fast_math };
            let is_repeated = std::mem::replace(flag, true);
            if options.contract && options.fast_math {
                return Err(key.error("`fast_math` includes `contract`; remove one"));
            }
            is_repeated
        } else if key.path.is_ident("target") {
            let message = "`target` needs a constant, as in `target = Target::VULKAN_1_1`";
            options.target.replace(key.value().map_err(|_| key.error(message))?.parse()?).is_some()
        } else if stage != Stage::Compute {
            return Err(key.error(format!(
                "unknown key; `#[{}]` takes `target = ..`, `contract` and `fast_math`",
                stage.attribute()
            )));
        } else {
            return Err(key.error(
                "unknown key; `#[kernel]` takes `workgroup_size = ..`, `subgroup_size = ..`, `target = ..`, `contract` \
                 and `fast_math`",
            ));
        };
        if is_repeated { Err(Error::new_spanned(key.path, "this key is given twice; remove one")) } else { Ok(()) }
    });
    parser.parse2(arguments)?;
    Ok(options)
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
