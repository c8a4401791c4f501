//! `debugPrintfEXT`, the one instruction of `NonSemantic.DebugPrintf`.

use crate::dialect::graphics::DebugPrint;
use spirula_ops as spirv;
use spirula_runtime::Error;
use spirula_runtime::ir::{Module, Rewrite};

pub fn expand(module: &mut Module) -> Result<(), Error> {
    if module.ops::<DebugPrint>().next().is_none() {
        return Ok(());
    }
    let body = module.body();
    let token = module.intern(spirv::types::Token);
    let void = module.void_type();
    let set = spirv::ExtInstImport::build(&mut module.at_start(body), token, "NonSemantic.DebugPrintf").result(module);
    module.rewrite_all(|ir, op| {
        let Some(print) = ir.op_as::<DebugPrint>(op) else { return Rewrite::Keep };
        let format = print.format(ir);
        let format = spirv::DebugString::build(&mut ir.at_start(body), token, &format).result(ir);
        let operands = [vec![format], print.values(ir)].concat();
        spirv::ExtInst::build(ir, void, set, 1, &operands, &[]);
        Rewrite::Erase
    })
}
