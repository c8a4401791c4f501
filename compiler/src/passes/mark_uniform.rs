//! Shows what the analysis of uniformity finds, by decorating each result that is the same in a subgroup.

use crate::analysis::{cfg::Cfg, uniformity::Uniformity};
use spirula_ops::Decoration;
use spirula_runtime::ir::{Group, Module, Value};

pub fn run(module: &mut Module) {
    let cfg = Cfg::new(module);
    let uniformity = Uniformity::new(module, &cfg, Group::Subgroup);
    let results = cfg.reached().flat_map(|(_, data)| module.ops_in(data.block)).flat_map(|op| module.results(op));
    for uniform in results.filter(|&result| !uniformity.varies(result)).collect::<Vec<Value>>() {
        module.decorate(uniform, Decoration::Uniform);
    }
}
