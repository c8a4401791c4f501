//! Whatever a user's pass does to a kernel, the kernel stays within its memory.

use spirula::ir::{Module, Pass, Registry};
use spirula::prelude::*;
use spirula::{Error, spirv};

const GUARD: u32 = 0xdead_beef;

/// Every check of an index now succeeds. A loop would never end, so the kernel has none.
const UNCHECK: Pass = Pass::new("uncheck", |module| module.rewrite(|ir, _: spirv::ULessThan| Some(ir.constant(true))));

const REREAD: Pass = Pass::new("reread", |module| {
    *module = Registry::spirv().decode(&module.to_words()?)?;
    Ok(())
});

#[kernel(workgroup_size = 1)]
fn scatter(index: u32, from: &[[u16; 3]], out: &mut [[u32; 2]], #[workgroup(uninit)] tile: &mut [u32; 40]) {
    let index = index as usize;
    let mut own = [[0; 2]; 10];
    own[index][1] = u32::from(from[index][2]);
    tile[index] = own[from.len()][1];
    out[index] = [own[index][1], tile[index]];
}

/// What is left around a view of `len` elements.
fn surroundings(device: &Device, index: u32, len: usize) -> Result<Vec<[u32; 2]>, Error> {
    let mut all = device.upload(&[[GUARD; 2]; 8])?;
    scatter::launch(device, 1, index, &device.upload(&[[1, 2, 3]; 3])?, &mut all.slice_mut(1..1 + len))?;
    // A checked executor reports the index that was asked for.
    _ = device.wait();
    let mut all = all.to_vec()?;
    all.drain(1..1 + len);
    Ok(all)
}

#[kernel(workgroup_size = 1)]
fn copy(from: &[u32], to: &mut [u32]) {
    to[0] = from[0];
}

/// Makes each store write to where the value was loaded from.
fn store_to_source(module: &mut Module) -> Result<(), Error> {
    for store in module.ops::<spirv::Store>().collect::<Vec<_>>() {
        let load = module.defined_by::<spirv::Load>(store.value(module));
        load.into_iter().for_each(|load| module.set_operand(store.op, 0, load.pointer(module)));
    }
    for global in module.ops::<spirv::GlobalVariable>().collect::<Vec<_>>() {
        let block = module.pointee(module.type_of(global.result(module))).unwrap();
        module.retain_decorations(spirula::ir::Subject::Member(block, 0), |it| it != spirv::Decoration::NonWritable);
    }
    Ok(())
}

fn rebind(module: &mut Module) -> Result<(), Error> {
    let block = module.ops::<spirv::GlobalVariable>().map(|global| global.result(module));
    let block = block.filter_map(|global| module.pointee(module.type_of(global))).last().unwrap();
    let added = module.add_global(spirv::StorageClass::PushConstant, block);
    module.add_name(added, "added");
    Ok(())
}

on_backends! {
    all with also_checked_and_words_only;

    fn an_index_whose_check_a_pass_removed_stays_in_its_view(device) {
        let device = device.with_pass(UNCHECK);
        for (index, len) in [(3, 3), (4, 2), (1000, 3), (u32::MAX, 3), (1 << 31, 3), (0, 0), (1, 0)] {
            assert_eq!(surroundings(&device, index, len)?, vec![[GUARD; 2]; 8 - len], "{index} of {len}");
        }
    }

    fn a_pass_that_changes_no_meaning_changes_no_result(device) {
        let device = device.with_pass(REREAD);
        let mut all = device.upload(&[[GUARD; 2]; 5])?;
        let from = device.upload(&[[0; 3], [1, 2, 3], [4, 5, 6], [7, 8, 9]])?;
        for index in [0, 2] {
            scatter::launch(&device, 1, index, &from.slice(1..), &mut all.slice_mut(1..4))?;
        }
        assert_eq!(all.to_vec()?, [[GUARD; 2], [3, 0], [GUARD; 2], [9, 0], [GUARD; 2]]);
    }

    fn a_pass_cannot_write_to_a_shared_slice(device) {
        let device = device.with_pass(Pass::new("backwards", store_to_source));
        let error = copy::launch(&device, 1, &device.upload(&[1])?, &mut device.upload(&[2])?).unwrap_err().to_string();
        assert!(error.contains("`backwards`") && error.contains("may only read"), "{error}");
    }
}

#[test]
fn a_pass_cannot_add_what_a_launch_does_not_bind() -> Result<(), Error> {
    let device = Device::cpu().with_pass(Pass::new("rebind", rebind));
    let error = copy::launch(&device, 1, &device.upload(&[1])?, &mut device.upload(&[2])?).unwrap_err().to_string();
    assert!(error.contains("`rebind`") && error.contains("binds only"), "{error}");
    Ok(())
}
