//! Modules that several tests use.

use spirula::ir::{Module, Registry, Successor};
use spirula::spirv::types::{RuntimeArray, Struct};
use spirula::spirv::*;

#[track_caller]
pub fn parse(text: &str) -> Module {
    Registry::spirv().parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// The text of a module whose one function takes `parameters`, runs `body` and returns.
pub fn function(parameters: &str, body: &str) -> String {
    format!(
        "spirv.module Logical GLSL450 {{\n  spirv.func @f({parameters}) \"None\" {{\n    {body}\n    spirv.Return\n  }}\n}}\n"
    )
}

/// A kernel that sums `0..10` in a loop and stores the sum in a buffer of integers of `width` bits.
pub fn sum_kernel(width: u32) -> Module {
    let mut module = Module::new();
    let void = module.void_type();
    let bool = module.bool_type();
    let int = module.int_type(32);
    let element = module.int_type(width);
    let array = module.distinct(RuntimeArray { element });
    module.decorate(array, Decoration::ArrayStride(width / 8));
    let block = module.distinct(Struct { members: vec![array] });
    module.decorate(block, Decoration::Block);
    module.decorate(spirula::ir::Subject::Member(block, 0), Decoration::Offset(0));
    let buffer = module.add_global(StorageClass::StorageBuffer, block);
    module.add_name(buffer, "out");
    module.decorate(buffer, Decoration::DescriptorSet(0));
    module.decorate(buffer, Decoration::Binding(0));
    let [zero, one, ten] = [0u32, 1, 10].map(|number| module.constant(number));
    let pointer = module.pointer_type(StorageClass::StorageBuffer, element);
    let line = module.intern_location("src/sum.rs", 7, 5);

    let ir = &mut module.define_function("sum", &[], void);
    let entry = ir.block();
    let merge = ir.create_block(&[]);
    let step = ir.create_block(&[]);
    let header = ir.create_block(&[int, int]);
    let &[i, total] = ir.arguments(header) else { unreachable!() };
    Branch::build(ir, Successor::new(header, [zero, zero]));
    ir.switch_to(header);
    let more = ULessThan::build(ir, bool, i, ten).result(ir);
    LoopMerge::build(ir, merge, step, LoopControl::None);
    BranchConditional::build(ir, more, step.into(), merge.into(), &[]);
    ir.switch_to(step);
    let next = [(i, one), (total, i)].map(|(a, b)| IAdd::build(ir, int, a, b).result(ir));
    Branch::build(ir, Successor::new(header, next));
    ir.switch_to(merge);
    ir.locate(Some(line));
    let stored = if width == 32 { total } else { UConvert::build(ir, element, total).result(ir) };
    let slot = AccessChain::build(ir, pointer, buffer, &[zero, zero]).result(ir);
    Store::build(ir, slot, stored, None);
    ir.locate(None);
    Return::build(ir);

    let function = ir.function();
    module.set_blocks(function.op, vec![entry, header, step, merge]);
    module.add_entry_point(ExecutionModel::GLCompute, function, "main");
    module.add_execution_mode(function, ExecutionMode::LocalSize(1, 1, 1));
    module
}

/// Each op that has a syntax of its own, as MLIR writes it.
pub const IRREGULAR: &str = r#"
!buffer = !spirv.struct<Buffer, (i32 [0], !spirv.array<4 x f32, stride=4> [4, NonWritable]), Block>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Int64], []> {
  spirv.GlobalVariable @data bind(0, 1) : !spirv.ptr<!buffer, StorageBuffer>
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @twice(%x: f32) -> f32 "Inline|Pure" {
    %0 = spirv.FAdd %x, %x {no_contraction} : f32
    spirv.ReturnValue %0 : f32
  }
  spirv.func @nothing() "None" {
    spirv.Return
  }
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %tiny = spirv.Constant -1.0e-07 : f32
    %nan = spirv.Constant 0x7FC00001 : f32
    %pair = spirv.Constant dense<[1.5, -0.0]> : vector<2xf32>
    %yes = spirv.Constant true
    %v = spirv.Variable init(%tiny) : !spirv.ptr<f32, Function>
    %0 = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %1 = spirv.Load "Input" %0 : vector<3xi32>
    %i = spirv.CompositeExtract %1[0 : i32] : vector<3xi32>
    %2 = spirv.CompositeInsert %nan, %pair[1 : i32] : f32 into vector<2xf32>
    %3 = spirv.CompositeConstruct %2, %tiny : (vector<2xf32>, f32) -> vector<3xf32>
    %4 = spirv.FunctionCall @twice(%tiny) : (f32) -> f32
    spirv.FunctionCall @nothing() : () -> ()
    spirv.Store "Function" %v, %4 ["Volatile|Aligned", 4] : f32
    %5 = spirv.mlir.addressof @data : !spirv.ptr<!buffer, StorageBuffer>
    %6 = spirv.AccessChain %5[%zero] : !spirv.ptr<!buffer, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer>
    %7 = spirv.AtomicIAdd <Device> <None> %6, %i : !spirv.ptr<i32, StorageBuffer>
    %8 = spirv.AtomicCompareExchange <Device> <None> <None> %6, %i, %7 : !spirv.ptr<i32, StorageBuffer>
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    %9 = spirv.Select %yes, %7, %8 : i1, i32
    %10 = spirv.SConvert %9 : i32 to i64
    %11 = spirv.ShiftLeftLogical %10, %i : i64, i32
    %12 = spirv.Bitcast %11 : i64 to vector<2xi32>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
}
"#;

/// What MLIR can't say: flat control flow, any name, identity, and constants with names.
pub const BEYOND_MLIR: &str = r#"
!void = !spirv.void {name = "void"}
!bool = i1 {name = "bool"}
!a = !spirv.struct<(f32 [name = "x \22y\22"])> {name = "not an identifier"}
!b = !spirv.struct<(i32)>
!c = distinct !spirv.struct<(i32)>
spirv.module Logical GLSL450 {
  @count = spirv.Constant 2 : si32
  @table = spirv.Constant [1 : i32, (null : i32)] : !spirv.array<@count x i32>
  @twin = "spirv.Constant"([7]) {relaxed_precision} : () -> i32
  spirv.GlobalVariable @"é\0A" initializer(@table) : !spirv.ptr<!spirv.array<@count x i32>, Private>
  spirv.func @imported(f32) -> f32 "None" attributes {linkage_attributes = ("sinf", <Import>)}
  spirv.func @again(%x: i32) -> !void "None" {
    %0 = spirv.IEqual %x, %x : i32
    %1 = spirv.LogicalNot %0 : !bool
    spirv.Return
  }
  spirv.func @pick(%x: i64, %a: !a, %b: !b, %c: !c) -> i32 "None" {
    %one = spirv.Constant 1 : i32
    spirv.SelectionMerge ^end, <None>
    spirv.Switch %x : i64, [default: ^end(%one : i32), -1: ^other, 4294967296: ^other] loc("a b.rs":1:2)
  ^other {name = "other"}:
    %sum = spirv.IAdd %one, @twin {name = "sum", name = ""} : i32
    %0 = "spirv.BitCount"(%x) : (i64) -> i32
    spirv.Branch ^end(%sum : i32)
  ^end(%result: i32 {relaxed_precision}):
    spirv.ReturnValue %result : i32
  }
}
"#;
