//! Makes a launch run exactly the invocations that were asked for, though a device starts only whole workgroups.
//!
//! The rest of the last workgroup returns at once. That is for kernels that can't tell: in one that uses its workgroup
//! or subgroup, the others count on those invocations.

use crate::analysis::bounds::Grid;
use crate::dialect::{self, GlobalId, GlobalOffset, GlobalSize, NumWorkgroups};
use crate::edit::splitter::{Splitter, split};
use crate::edit::words::{with_constant, word_op};
use crate::interface::GridKind;
use crate::{KernelParameter, ParameterType, Share, Signature};
use spirula_ops as spirv;
use spirula_runtime::Error;
use spirula_runtime::ir::{Module, Value};

/// What a kernel does about the end of its grid.
pub struct GridPlan {
    /// Whether its code differs between kinds of grid.
    pub depends_on_grid: bool,
    /// The axes along which an invocation must test that it was asked for.
    guarded: Vec<u32>,
}

impl GridPlan {
    /// Decides on a kernel as it was lowered. If all of each workgroup runs, this works out its `global_size`.
    pub fn new(module: &mut Module, signature: &Signature, grid: GridKind) -> Result<Self, Error> {
        let size = signature.workgroup_size;
        let has =
            |test: fn(ParameterType) -> bool| signature.parameters.iter().any(|&KernelParameter { ty, .. }| test(ty));
        let can_be_partial = signature.stage.is_kernel()
            && size != [1; 3]
            && !has(|ty| matches!(ty, ParameterType::Workgroup { .. }))
            && !module.all_ops().any(|op| dialect::involves_group(module.descriptor(op)));
        // An invocation that has no element of its own does nothing as it is.
        let has_shares =
            has(|ty| matches!(ty, ParameterType::Slice { share, .. } if !matches!(share, Share::Whole | Share::First)));
        let mut guarded: Vec<u32> = (u32::from(has_shares)..3).filter(|&axis| size[axis as usize] > 1).collect();
        let sizes: Vec<GlobalSize> = module.ops().collect();
        let depends_on_grid = can_be_partial && !(guarded.is_empty() && sizes.is_empty());
        if depends_on_grid && grid != GridKind::Workgroups {
            // Outside every loop, the passes see that it doesn't change.
            for size in sizes {
                let function = module.block_of(size.op).and_then(|block| module.owner_of(block));
                let entry = module.blocks(function.expect("the op is in a function"))[0];
                if module.block_of(size.op) != Some(entry) {
                    module.at_start(entry).move_here(size.op);
                }
            }
            return Ok(Self { depends_on_grid, guarded });
        }
        guarded.clear();
        module.rewrite(|ir, op: GlobalSize| {
            let axis = op.axis(ir);
            let size = *size.get(ir.constant_bits(axis)? as usize)?;
            let word = ir.int_type(32);
            let workgroups = NumWorkgroups::build(ir, word, axis).result(ir);
            Some(with_constant::<spirv::IMul>(ir, workgroups, size))
        })?;
        Ok(Self { depends_on_grid, guarded })
    }

    pub fn grid(&self, workgroup_size: [u32; 3]) -> Grid {
        Grid { workgroup_size, is_exact: [0, 1, 2].map(|axis| self.guarded.contains(&axis)) }
    }

    /// Has each invocation beyond the grid stop before all else.
    pub fn add_guard(&self, module: &mut Module) {
        if self.guarded.is_empty() {
            return;
        }
        let kernel = module.functions().last().expect("lowering gives a function");
        let first = module.ops_in(module.blocks(kernel.op)[0]).next();
        split(module, |at, op| {
            if Some(op) == first {
                at.ir.locate(None);
                let is_inside = self.is_inside(at);
                at.when(is_inside, false, |at| _ = dialect::Stop::build(&mut at.ir));
            }
            false
        });
    }

    fn is_inside(&self, at: &mut Splitter) -> Value {
        let boolean = at.ir.bool_type();
        let along = |&axis: &u32| {
            let offset = at.position::<GlobalOffset>(axis);
            let size = at.position::<GlobalSize>(axis);
            // The id after the last may be 2³², and wrap to zero.
            let end = word_op::<spirv::IAdd>(&mut at.ir, offset, size);
            let last = with_constant::<spirv::ISub>(&mut at.ir, end, 1);
            let id = at.position::<GlobalId>(axis);
            spirv::ULessThanEqual::build(&mut at.ir, boolean, id, last).result(&at.ir)
        };
        let tests: Vec<Value> = self.guarded.iter().map(along).collect();
        let both = |left, right| spirv::LogicalAnd::build(&mut at.ir, boolean, left, right).result(&at.ir);
        tests.into_iter().reduce(both).expect("some axis is guarded")
    }
}
