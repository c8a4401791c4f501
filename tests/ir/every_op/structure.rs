//! One use of each op that gives a module its shape.

use spirula::ir::{Builder, Capability, Module, Successor, Value};
use spirula::spirv::types::*;
use spirula::spirv::*;

pub fn module() -> Module {
    let mut module = super::pool::empty_module();
    let ir = &mut module.at_end(module.body());
    let debug_set = debug_information(ir);
    let condition = constants(ir);
    declarations(ir, condition);
    functions(&mut module, condition, debug_set);
    graph(&mut module);
    module
}

/// Gives a set whose instructions can come before an `OpPhi`.
fn debug_information(ir: &mut Builder<'_>) -> Value {
    let token = ir.intern(Token);
    let void = ir.void_type();
    let [notes, debug_set] =
        ["NonSemantic.Notes", "DebugInfo"].map(|set| ExtInstImport::build(ir, token, set).result(ir));
    let file = DebugString::build(ir, token, "a.hlsl").result(ir);
    Source::build(ir, SourceLanguage::HLSL, 600, Some(file), Some("void"));
    SourceContinued::build(ir, " main() {}");
    SourceExtension::build(ir, "extension");
    ModuleProcessed::build(ir, "optimised");
    ExtInstWithForwardRefs::build(ir, void, notes, 1, &[file], &[]);
    debug_set
}

/// Gives a Boolean that specialisation decides.
fn constants(ir: &mut Builder<'_>) -> Value {
    let bool = ir.bool_type();
    let int = ir.int_type(32);
    let token = ir.intern(Token);
    let two = ir.constant(2u32);
    let pair = ir.intern(Array { element: int, length: two });
    let sampler = ir.intern(Sampler);
    let storage = ir.intern(PipeStorage);
    ConstantTrue::build(ir, bool);
    ConstantFalse::build(ir, bool);
    Constant::build(ir, int, &[77]);
    ConstantComposite::build(ir, pair, &[two, two]);
    ConstantNull::build(ir, pair);
    ConstantCompositeReplicateEXT::build(ir, pair, two);
    ConstantSampler::build(ir, sampler, SamplerAddressingMode::Repeat, true, SamplerFilterMode::Linear);
    ConstantPipeStorage::build(ir, storage, 4, 4, 16);
    ConstantSizeOfEXT::build(ir, int, sampler);
    ConstantDataKHR::build(ir, pair, &[1, 2]);
    ConstantStringAMDX::build(ir, token, "node");
    SpecConstantFalse::build(ir, bool);
    SpecConstant::build(ir, int, &[5]);
    SpecConstantComposite::build(ir, pair, &[two, two]);
    SpecConstantCompositeReplicateEXT::build(ir, pair, two);
    SpecConstantDataKHR::build(ir, pair, &[3, 4]);
    SpecConstantStringAMDX::build(ir, token, "other node");
    SpecConstantTargetINTEL::build(ir, bool, 1, &[2]);
    SpecConstantArchitectureINTEL::build(ir, bool, 1, 2, 170, 3);
    SpecConstantCapabilitiesINTEL::build(ir, bool, &[Capability::Int8]);
    SpecConstantTrue::build(ir, bool).result(ir)
}

fn declarations(ir: &mut Builder<'_>, condition: Value) {
    let token = ir.intern(Token);
    let void = ir.void_type();
    let unused = ir.intern(Queue);
    TypeId::build(ir, token, unused);
    SamplerImageAddressingModeNV::build(ir, 64);
    ConditionalExtensionINTEL::build(ir, condition, "SPV_KHR_expect_assume");
    ConditionalCapabilityINTEL::build(ir, condition, Capability::Int16);
    let target = AsmTargetINTEL::build(ir, token, "spir64").result(ir);
    let signature = ir.intern(FunctionType { result: void, parameters: vec![] });
    AsmINTEL::build(ir, void, signature, target, "nop", "");
    let domain = AliasDomainDeclINTEL::build(ir, token, None).result(ir);
    let scope = AliasScopeDeclINTEL::build(ir, token, domain, None).result(ir);
    AliasScopeListDeclINTEL::build(ir, token, &[scope]);

    let link = ir.declare_pointer(StorageClass::CrossWorkgroup);
    let node = ir.distinct(Struct { members: vec![link] });
    ir.define_pointer(link, node);
    let list = ir.add_global(StorageClass::CrossWorkgroup, node);
    let untyped = ir.intern(UntypedPointer { storage_class: StorageClass::Workgroup });
    let shared = UntypedVariableKHR::build(ir, untyped, StorageClass::Workgroup, Some(node), None).result(ir);
    let meaning = Decoration::UserSemantic("list".to_owned());
    PlainStringDecoration::build(ir, meaning.word());
    ir.decorate(list, meaning);
    GroupedDecoration::build(ir, Decoration::Volatile);
    [list, shared].into_iter().for_each(|variable| ir.decorate(variable, Decoration::Volatile));
}

fn functions(module: &mut Module, condition: Value, debug_set: Value) {
    let void = module.void_type();
    let int = module.int_type(32);
    let one = module.constant(1u32);
    let local = module.pointer_type(StorageClass::Function, int);
    let signature = module.intern(FunctionType { result: void, parameters: vec![int] });
    let ir = &mut module.at_end(module.body());
    let imported = Function::build(ir, signature, FunctionControl::None).result(ir);
    let parameter = DeclaredParameter::build(ir, int, imported, 0).result(ir);
    ir.add_name(parameter, "count");
    let code = ir.pointer_type(StorageClass::CodeSectionINTEL, signature);
    ConstantFunctionPointerINTEL::build(ir, code, imported);

    let ir = &mut module.define_function("main", &[], void);
    let [arm, header, end] = [&[][..], &[int], &[]].map(|arguments| ir.create_block(arguments));
    Variable::build(ir, local, StorageClass::Function, Some(one));
    SelectionMerge::build(ir, arm, SelectionControl::None);
    Switch::build(ir, one, arm.into(), &[]);
    ir.switch_to(arm);
    Branch::build(ir, Successor::new(header, [one]));
    ir.switch_to(header);
    const DEBUG_NO_SCOPE: u32 = 24;
    ExtInst::build(ir, void, debug_set, DEBUG_NO_SCOPE, &[], &[]);
    LatePhi::build(ir, ir.arguments(header)[0]);
    LoopMerge::build(ir, end, header, LoopControl::None);
    BranchConditional::build(ir, condition, Successor::new(header, [one]), end.into(), &[]);
    ir.switch_to(end);
    Return::build(ir);

    let main = ir.function();
    module.add_entry_point(ExecutionModel::Kernel, main, "main");
    let function = main.result(module);
    let ir = &mut module.at_end(module.body());
    ConditionalEntryPointINTEL::build(ir, condition, ExecutionModel::Kernel, function, "other", &[]);
    module.add_execution_mode(main, ExecutionMode::ContractionOff);
    module.add_execution_mode(main, ExecutionMode::LocalSizeId(one, one, one));
}

fn graph(module: &mut Module) {
    let element = module.float_type(32);
    let zero = module.constant(0u32);
    let tensor = module.intern(Tensor { element, rank: None, shape: None });
    let signature = module.intern(GraphType { input_count: 1, types: vec![tensor; 2] });
    let interface = [(); 2].map(|()| module.add_global(StorageClass::UniformConstant, tensor));
    let ir = &mut module.at_end(module.body());
    GraphConstant::build(ir, tensor, 7);
    let graph = Graph::build(ir, signature);
    GraphEntryPoint::build(ir, graph.result(ir), "graph", &interface);
    let block = module.add_block(graph.op, &[]);
    let ir = &mut module.at_end(block);
    let input = GraphInput::build(ir, tensor, zero, &[]).result(ir);
    GraphSetOutput::build(ir, input, zero, &[]);
    GraphEnd::build(ir);
}
