//! The executor on IR that the compiler doesn't emit. `tests/device` runs it on kernels.

use spirula_compiler::interface::Interface;
use spirula_hal::Binding;
use spirula_ops::types::{Array, Struct};
use spirula_ops::*;
use spirula_runtime::ir::{Builder, Module, Subject, Successor, Type, Value};

use crate::*;

/// What a test's kernel has to work with.
#[derive(Clone, Copy)]
struct Given {
    int: Type,
    /// The invocation's global id.
    id: Value,
    /// Points to a struct that holds four rows of two words, whatever the buffer has.
    rows: Value,
}

impl Given {
    fn cell(self, ir: &mut Builder<'_>, row: Value, column: Value) -> Value {
        let ty = ir.pointer_type(StorageClass::StorageBuffer, self.int);
        let zero = ir.constant(0u32);
        AccessChain::build(ir, ty, self.rows, &[zero, row, column]).result(ir)
    }

    /// Stores `value` in the invocation's own word.
    fn answer(self, ir: &mut Builder<'_>, value: Value) {
        let one = ir.constant(1u32);
        let row = ir.compute(ShiftRightLogical::DESCRIPTOR, self.int, &[self.id, one]);
        let column = ir.compute(BitwiseAnd::DESCRIPTOR, self.int, &[self.id, one]);
        let cell = self.cell(ir, row, column);
        Store::build(ir, cell, value, None);
    }
}

/// Runs eight invocations of `body` over `words`.
fn run(words: &[u32], body: impl FnOnce(&mut Builder<'_>, Given)) -> Result<Vec<u32>, Error> {
    let mut module = Module::new();
    let void = module.void_type();
    let int = module.int_type(32);
    let rows = [(2u32, 4), (4, 8)].into_iter().fold(int, |element, (length, stride)| {
        let length = module.constant(length);
        let array = module.distinct(Array { element, length });
        module.decorate(array, Decoration::ArrayStride(stride));
        array
    });
    let block = module.distinct(Struct { members: vec![rows] });
    module.decorate(Subject::Member(block, 0), Decoration::Offset(0));
    let rows = module.add_global(StorageClass::StorageBuffer, block);
    module.decorate(rows, Decoration::Binding(0));
    let ids = module.vector_type(int, 3);
    let built_in = module.add_global(StorageClass::Input, ids);
    module.decorate(built_in, Decoration::BuiltIn(BuiltIn::GlobalInvocationId));

    let ir = &mut module.define_function("test", &[], void);
    let loaded = Load::build(ir, ids, built_in, None).result(ir);
    let id = CompositeExtract::build(ir, int, loaded, &[0]).result(ir);
    body(ir, Given { int, id, rows });
    Return::build(ir);
    let function = ir.function();
    module.add_entry_point(ExecutionModel::GLCompute, function, "test");

    let interface = Interface { name: "test", workgroup_size: [8, 1, 1], ..Interface::default() };
    let cpu = Cpu::new(CpuOptions::default())?;
    let pipeline = &cpu.pipeline(&Compiled { module, interface, dump: Default::default() })?;
    let extent = Extent::of_words(words.len());
    let given: Vec<u8> = words.iter().flat_map(|word| word.to_ne_bytes()).collect();
    let memory = &cpu.upload(extent, &mut |_, bytes| bytes.copy_from_slice(&given))?;
    let buffers = &[Binding {
        binding: 0,
        view: 0..extent.bytes(),
        memory: memory.clone(),
        bytes: 0..extent.padded_bytes(),
        element_size: 4,
        writable: true,
    }];
    cpu.dispatch(&Dispatch {
        pipeline,
        workgroups: [1; 3],
        block: &[],
        buffers,
        handles: &[],
        panic_reader: None,
        timer: None,
    })?;
    let bytes = cpu.download_bytes(Address::start_of(memory), extent)?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect())
}

#[test]
fn an_unchecked_access_stays_in_bounds() {
    let found = run(&[10, 11, 12], |ir, given| {
        let zero = ir.constant(0u32);
        let cell = given.cell(ir, given.id, zero);
        let value = Load::build(ir, given.int, cell, None).result(ir);
        given.answer(ir, value);
    });
    assert_eq!(found, Ok(vec![10, 12, 0]));
}

#[test]
fn lanes_meet_again_after_a_switch() {
    let found = run(&[0; 8], |ir, given| {
        let merge = ir.create_block(&[given.int]);
        let three = ir.constant(3u32);
        let arms = [100u32, 200, 300].map(|value| (ir.create_block(&[]), ir.constant(value)));
        let selector = ir.compute(UMod::DESCRIPTOR, given.int, &[given.id, three]);
        SelectionMerge::build(ir, merge, SelectionControl::None);
        Switch::build(ir, selector, arms[0].0.into(), &[(1, arms[1].0.into()), (2, arms[2].0.into())]);
        for (arm, value) in arms {
            ir.switch_to(arm);
            Branch::build(ir, Successor::new(merge, [value]));
        }
        ir.switch_to(merge);
        let chosen = ir.arguments(merge)[0];
        given.answer(ir, chosen);

        // Each reads what the one opposite has written, which works only if all have come this far.
        ControlBarrier::build(ir, Scope::Workgroup, Scope::Workgroup, MemorySemantics::None);
        let seven = ir.constant(7u32);
        let zero = ir.constant(0u32);
        let opposite = ir.compute(ISub::DESCRIPTOR, given.int, &[seven, given.id]);
        let cell = given.cell(ir, zero, opposite);
        let value = Load::build(ir, given.int, cell, None).result(ir);
        ControlBarrier::build(ir, Scope::Workgroup, Scope::Workgroup, MemorySemantics::None);
        given.answer(ir, value);
    });
    assert_eq!(found, Ok(vec![200, 100, 300, 200, 100, 300, 200, 100]));
}

#[test]
fn an_op_without_a_loop_runs_its_own_eval_on_each_component() {
    let found = run(&[0; 8], |ir, given| {
        let pair = ir.vector_type(given.int, 2);
        let ones = ir.constant(u32::MAX);
        let vector = CompositeConstruct::build(ir, pair, &[ones, ones]).result(ir);
        let vector = CompositeInsert::build(ir, pair, given.id, vector, &[1]).result(ir);
        let counts = ir.compute(BitCount::DESCRIPTOR, pair, &[vector]);
        let counts = [0, 1].map(|i| CompositeExtract::build(ir, given.int, counts, &[i]).result(ir));
        let sum = ir.compute(IAdd::DESCRIPTOR, given.int, &counts);
        given.answer(ir, sum);
    });
    assert_eq!(found, Ok(vec![32, 33, 33, 34, 33, 34, 34, 35]));
}

#[test]
fn what_it_lacks_is_an_error_at_the_users_line() {
    let found = run(&[0], |ir, given| {
        let tile = ir.add_global(StorageClass::Output, given.int);
        let location = ir.intern_location("a.rs", 3, 5);
        Store::build(ir.locate(Some(location)), tile, given.id, None);
    });
    let message = "a.rs:3:5: the CPU executor can't run `test`: it has no such variable in `Output` memory";
    assert_eq!(found.unwrap_err().to_string(), message);
}
