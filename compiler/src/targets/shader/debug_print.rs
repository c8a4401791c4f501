//! `debugPrintfEXT`, the one instruction of `NonSemantic.DebugPrintf`.

use crate::dialect::graphics::DebugPrint;
use crate::targets::Api;
use spirula_ops as spirv;
use spirula_runtime::Error;
use spirula_runtime::ir::{Module, Rewrite};

pub fn expand(module: &mut Module, api: Api) -> Result<(), Error> {
    let Some(first) = module.ops::<DebugPrint>().next() else { return Ok(()) };
    if api != Api::Vulkan {
        let message = "`debug_printf` needs Vulkan; in a kernel that a device launches, use `println!`";
        return Err(Error::unsupported(message.into(), module.source_location(first.op)));
    }
    for print in module.ops::<DebugPrint>() {
        let wanted = print.format(module).replace("%%", "").matches('%').count();
        let given = print.values(module).len();
        if wanted != given {
            return Err(module.error_at(print.op, format!("the format shows {wanted} values, and is given {given}")));
        }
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
