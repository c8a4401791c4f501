//! What lowering leaves: the opcodes of a kernel's function, as `rspirv` reads them.

use spirula::prelude::*;
use spirula_tests::judges;

/// The function's instructions, without those that only load arguments, form addresses or start blocks.
fn work(words: Result<Vec<u32>, spirula::Error>) -> String {
    let module = judges::rspirv(&words.unwrap());
    let names = module.functions[0].blocks.iter().flat_map(|block| &block.instructions).map(|it| it.class.opname);
    let plumbing = ["AccessChain", "Load", "CompositeExtract", "Branch", "SelectionMerge"];
    names.filter(|name| !plumbing.contains(name)).collect::<Vec<_>>().join(" ")
}

fn sorted(words: Result<Vec<u32>, spirula::Error>) -> String {
    let mut names: Vec<String> = work(words).split(' ').map(String::from).collect();
    names.sort();
    names.join(" ")
}

#[kernel]
fn saxpy(a: f32, x: &[f32], y: &mut [f32]) {
    let i = global_id().x as usize;
    if i >= y.len() {
        return;
    }
    y[i] += a * x[i];
}

#[test]
fn a_guard_is_the_check_of_its_own_slice() {
    let expected = "ULessThan BranchConditional ULessThan BranchConditional Return FMul FAdd Store Return";
    assert_eq!(work(saxpy::spirv(&Target::VULKAN_1_1)), expected);
}

#[device]
fn unused_work(x: u32) -> u32 {
    if x > 3 { return x * x } else { x / 7 }
}

#[kernel]
fn folded(x: u32, out: &mut [u32]) {
    let _ = unused_work(x);
    let (scale, debugging) = (unused_work(4) / 16, false);
    if debugging {
        out[1] = 0;
    }
    if let Some(first) = out.get_mut(0) {
        *first = (x * scale + (2.5f32.floor() as u32 - 2)) + (x ^ 9) * (x ^ 9);
    }
}

#[test]
fn constants_fold_and_equal_ops_are_shared_and_dead_code_goes() {
    assert_eq!(
        work(folded::spirv(&Target::VULKAN_1_1)),
        "ULessThan BranchConditional BitwiseXor IMul IAdd Store Return"
    );
}

#[kernel]
fn by_hand(data: &mut [u32]) {
    let mut i = 0;
    while i < data.len() {
        data[i] *= 3;
        i += 1;
    }
}

#[kernel]
fn by_range(data: &mut [u32]) {
    #[allow(clippy::needless_range_loop)]
    for i in 0..data.len() {
        data[i] *= 3;
    }
}

#[kernel]
fn by_iterator(data: &mut [u32]) {
    for item in data.iter_mut() {
        *item *= 3;
    }
}

#[test]
fn a_for_loop_leaves_the_instructions_of_a_while_loop() {
    let expected = "BranchConditional IAdd IMul LoopMerge Phi Return Store ULessThan";
    for spirv in [by_hand::spirv, by_range::spirv, by_iterator::spirv] {
        assert_eq!(sorted(spirv(&Target::VULKAN_1_1)), expected);
    }
}

#[kernel]
fn chain_by_hand(data: &[u32], out: &mut [u32]) {
    let (mut i, mut sum) = (0, 0);
    while i < data.len() {
        let weighted = data[i] * i as u32;
        if weighted > 9 {
            sum += weighted;
        }
        i += 1;
    }
    out[0] = sum;
}

#[kernel]
fn chain_summed(data: &[u32], out: &mut [u32]) {
    out[0] = (0..data.len()).map(|i| data[i] * i as u32).filter(|&weighted| weighted > 9).sum();
}

#[kernel]
fn chain_in_a_loop(data: &[u32], out: &mut [u32]) {
    let mut sum = 0;
    for weighted in (0..data.len()).map(|i| data[i] * i as u32).filter(|&weighted| weighted > 9) {
        sum += weighted;
    }
    out[0] = sum;
}

#[test]
fn a_chain_of_adaptors_leaves_the_instructions_of_one_loop() {
    let expected = "BranchConditional BranchConditional IAdd IAdd IMul LoopMerge Phi Phi Return Return Select Store \
                    ULessThan ULessThan ULessThan";
    for spirv in [chain_by_hand::spirv, chain_summed::spirv, chain_in_a_loop::spirv] {
        assert_eq!(sorted(spirv(&Target::VULKAN_1_1)), expected);
    }
}

#[kernel]
fn skipping_by_hand(data: &mut [u32]) {
    let mut i = 0;
    while i < data.len() {
        if data[i] > 9 {
            if i % 4 != 0 {
                data[i] = 0;
            }
        }
        i += 1;
    }
}

#[kernel]
fn skipping_by_continue(data: &mut [u32]) {
    for (i, item) in data.iter_mut().enumerate().filter(|(_, item)| **item > 9) {
        if i % 4 == 0 {
            continue;
        }
        *item = 0;
    }
}

#[test]
fn continue_over_a_filter_leaves_one_loop() {
    let [by_hand, by_continue] =
        [skipping_by_hand::spirv, skipping_by_continue::spirv].map(|it| sorted(it(&Target::VULKAN_1_1)));
    let branches = |work: &str| ["LoopMerge", "BranchConditional"].map(|name| work.matches(name).count());
    assert_eq!(branches(&by_continue), branches(&by_hand), "{by_continue}\n{by_hand}");
}

#[kernel]
fn through_an_option(x: u32, y: u32, out: &mut [u32]) {
    let halve = |n: u32| n / 2;
    let larger = if x > y { Some(x) } else { None };
    for item in out.iter_mut() {
        *item = larger.map(|it| it + 1).unwrap_or(halve(8));
    }
}

#[test]
fn an_option_and_a_closure_leave_one_select() {
    let expected = "BranchConditional IAdd IAdd LoopMerge Phi Return Select Store ULessThan ULessThan";
    assert_eq!(sorted(through_an_option::spirv(&Target::VULKAN_1_1)), expected);
}

judge_kernels!(
    saxpy,
    folded,
    by_hand,
    by_range,
    by_iterator,
    chain_by_hand,
    chain_summed,
    chain_in_a_loop,
    skipping_by_continue,
    through_an_option
);

#[kernel]
fn guarded_by_hand(table: &[u32], #[each] x: &mut u32) {
    let (index, default) = (*x as usize, table.len() as u32);
    *x = if index < table.len() { table[index] } else { default };
}

#[kernel]
fn guarded_by_an_option(table: &[u32], #[each] x: &mut u32) {
    *x = table.get(*x as usize).copied().unwrap_or(table.len() as u32);
}

#[test]
fn an_option_that_holds_a_load_leaves_no_tag() {
    let target = &Target::VULKAN_1_1;
    assert_eq!(work(guarded_by_an_option::spirv(target)), work(guarded_by_hand::spirv(target)));
}
