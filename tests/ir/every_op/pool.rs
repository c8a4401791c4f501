//! A function with a value of every type that some op asks for.

use spirula::ir::{Block, Module, Requirements, Type, Value, Version};
use spirula::spirv::types::*;
use spirula::spirv::{self, AccessQualifier, AddressingModel, Dim, FPEncoding, ImageFormat, MemoryModel, StorageClass};

pub struct Pool {
    pub module: Module,
    pub types: Vec<Type>,
    pub values: Vec<Value>,
    pub entry: Block,
}

/// It has addresses, since more ops are valid with them than without.
pub fn empty_module() -> Module {
    let mut module = Module::new();
    (module.header.addressing_model, module.header.memory_model) = (AddressingModel::Physical64, MemoryModel::OpenCL);
    // No one version has every op, so there is none to infer.
    module.header.requirements =
        Some(Requirements { version: Version::V1_6, capabilities: vec![], extensions: vec![] });
    module
}

impl Pool {
    pub fn new() -> Self {
        let mut module = empty_module();
        let mut types = data_types(&mut module);
        types.extend(handle_types(&mut module));
        types.extend(pointer_types(&mut module));
        types.extend(vendor_types(&mut module));
        let void = module.void_type();
        let int = module.int_type(32);
        let float = module.float_type(32);

        let mut values = vec![module.constant(0u32), module.constant(1u32), module.constant(true)];
        for (parameters, result) in [(&[][..], void), (&[float, float], float), (&[int, int, float], float)] {
            let ir = &mut module.define_function("callee", parameters, result);
            spirv::Unreachable::build(ir);
            values.push(ir.function().result(ir));
        }
        let ir = &mut module.define_function("every_op", &types, void);
        let entry = ir.block();
        values.extend(ir.arguments(entry));
        types.push(void);
        Self { module, types, values, entry }
    }
}

fn data_types(module: &mut Module) -> Vec<Type> {
    let [bool, int, long, float] =
        [module.bool_type(), module.int_type(32), module.int_type(64), module.float_type(32)];
    let mut types = vec![bool, int, long, float, module.float_type(64), module.vector_type(bool, 2)];
    types.extend(
        [(int, 2), (int, 4), (float, 2), (float, 3), (float, 4)].map(|(it, count)| module.vector_type(it, count)),
    );
    let [pair, point, texel] = [2, 3, 4].map(|count| module.vector_type(float, count));
    types.extend([Matrix { column: pair, count: 2 }, Matrix { column: point, count: 4 }].map(|it| module.intern(it)));
    let length = module.constant(3u32);
    types.push(module.intern(Array { element: point, length }));
    let pairs = [[int, int], [float, float], [float, int], [int, float], [int, texel]];
    types.extend(pairs.map(|members| module.intern(Struct { members: members.to_vec() })));
    types.push(module.distinct(Struct { members: vec![int, int] }));
    for usage in 0..3u32 {
        let [scope, size, usage] = [3, 16, usage].map(|number| module.constant(number));
        types.push(module.intern(CooperativeMatrix { element: float, scope, rows: size, columns: size, usage }));
    }
    types
}

fn image(module: &mut Module, dim: Dim, sampled: u32, multisampled: bool) -> Type {
    let element = module.float_type(32);
    let format = ImageFormat::Unknown;
    module.intern(Image { element, dim, depth: 0, arrayed: false, multisampled, sampled, format, access: None })
}

fn handle_types(module: &mut Module) -> Vec<Type> {
    let sampled = image(module, Dim::Dim2D, 1, false);
    vec![
        sampled,
        image(module, Dim::Dim2D, 2, false),
        image(module, Dim::Dim2D, 1, true),
        image(module, Dim::TileImageDataEXT, 2, false),
        module.intern(SampledImage { image: sampled }),
        module.intern(Sampler),
        module.intern(Event),
        module.intern(DeviceEvent),
        module.intern(ReserveId),
        module.intern(Queue),
        module.intern(Pipe { access: AccessQualifier::ReadOnly }),
        module.intern(Pipe { access: AccessQualifier::WriteOnly }),
        module.intern(PipeStorage),
        module.intern(NamedBarrier),
        module.intern(AccelerationStructure),
    ]
}

fn pointer_types(module: &mut Module) -> Vec<Type> {
    use StorageClass::*;
    let float = module.float_type(32);
    let array = module.intern(RuntimeArray { element: float });
    let buffer = module.intern(Struct { members: vec![array] });
    let mut pointers = vec![
        (CrossWorkgroup, module.int_type(32)),
        (CrossWorkgroup, module.float_type(16)),
        (UniformConstant, module.int_type(8)),
        (UniformConstant, image(module, Dim::Dim2D, 2, false)),
        (StorageBuffer, buffer),
        (Function, module.intern(Event)),
        (Function, module.intern(DeviceEvent)),
        (Function, module.intern(RayQuery)),
        (Function, module.intern(HitObject)),
    ];
    let classes = [CrossWorkgroup, Workgroup, Generic, Input, Image, TaskPayloadWorkgroupEXT];
    let rays = [RayPayloadKHR, CallableDataKHR, HitObjectAttributeEXT];
    pointers.extend(classes.into_iter().chain(rays).map(|class| (class, float)));
    let mut types: Vec<_> = pointers.into_iter().map(|(class, pointee)| module.pointer_type(class, pointee)).collect();
    types.extend([Workgroup, CrossWorkgroup].map(|storage_class| module.intern(UntypedPointer { storage_class })));
    types.push(buffer);
    types
}

fn vendor_types(module: &mut Module) -> Vec<Type> {
    let [int, half, float] = [module.int_type(32), module.float_type(16), module.float_type(32)];
    let quarter = module.intern(Float { width: 8, encoding: Some(FPEncoding::Float8E4M3EXT) });
    let point = module.vector_type(float, 3);
    let [zero, one, two, scope, size] = [0u32, 1, 2, 3, 16].map(|number| module.constant(number));
    let has_dimensions = module.constant(true);
    let mut types = vec![half, module.vector_type(half, 2), module.vector_type(quarter, 4)];
    let arrays = [(int, one), (float, two), (float, size), (point, two)];
    types.extend(arrays.map(|(element, length)| module.intern(Array { element, length })));
    let floats = module.intern(RuntimeArray { element: float });
    let hit_object = module.intern(HitObjectNV);
    types.extend([
        module.intern(Tensor { element: float, rank: Some(one), shape: None }),
        module.intern(VectorId { element: float, count: one }),
        module.intern(CooperativeMatrixNV { element: float, scope, rows: size, columns: size }),
        module.intern(TensorLayout { dimensions: one, clamp_mode: zero }),
        module.intern(TensorView { dimensions: one, has_dimensions, permutation: vec![zero] }),
        module.pointer_type(StorageClass::StorageBuffer, floats),
        module.pointer_type(StorageClass::StorageBuffer, float),
        module.pointer_type(StorageClass::Function, hit_object),
        module.pointer_type(StorageClass::HitObjectAttributeNV, float),
    ]);
    types
}
