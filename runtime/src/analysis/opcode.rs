//! The instructions that module rules single out. Their ops are declared above this crate, so rules go by opcode.

use crate::ir::{Encoding, Module, Op, Type};

pub const UNDEF: u16 = 1;
pub const EXT_INST: u16 = 12;
pub const TYPE_VOID: u16 = 19;
pub const TYPE_INT: u16 = 21;
pub const TYPE_FLOAT: u16 = 22;
pub const TYPE_VECTOR: u16 = 23;
pub const TYPE_MATRIX: u16 = 24;
pub const TYPE_IMAGE: u16 = 25;
pub const TYPE_SAMPLER: u16 = 26;
pub const TYPE_SAMPLED_IMAGE: u16 = 27;
pub const TYPE_ARRAY: u16 = 28;
pub const TYPE_RUNTIME_ARRAY: u16 = 29;
pub const TYPE_STRUCT: u16 = 30;
pub const TYPE_OPAQUE: u16 = 31;
pub const TYPE_POINTER: u16 = 32;
pub const TYPE_FUNCTION: u16 = 33;
pub const TYPE_PIPE: u16 = 38;
pub const CONSTANT_TRUE: u16 = 41;
pub const CONSTANT: u16 = 43;
pub const CONSTANT_NULL: u16 = 46;
pub const SPEC_CONSTANT_TRUE: u16 = 48;
pub const SPEC_CONSTANT: u16 = 50;
pub const SPEC_CONSTANT_OP: u16 = 52;
pub const FUNCTION: u16 = 54;
pub const FUNCTION_PARAMETER: u16 = 55;
pub const FUNCTION_CALL: u16 = 57;
pub const VARIABLE: u16 = 59;
pub const IMAGE_TEXEL_POINTER: u16 = 60;
pub const LOAD: u16 = 61;
pub const STORE: u16 = 62;
pub const COPY_MEMORY: u16 = 63;
pub const COPY_MEMORY_SIZED: u16 = 64;
pub const ACCESS_CHAIN: u16 = 65;
pub const IN_BOUNDS_ACCESS_CHAIN: u16 = 66;
pub const PTR_ACCESS_CHAIN: u16 = 67;
pub const ARRAY_LENGTH: u16 = 68;
pub const COMPOSITE_EXTRACT: u16 = 81;
pub const COPY_OBJECT: u16 = 83;
pub const SAMPLED_IMAGE: u16 = 86;
pub const SAMPLE_IMPLICIT_LOD: u16 = 87;
pub const SAMPLE_DREF_IMPLICIT_LOD: u16 = 89;
pub const SAMPLE_PROJ_IMPLICIT_LOD: u16 = 91;
pub const SAMPLE_PROJ_DREF_IMPLICIT_LOD: u16 = 93;
pub const IMAGE_GATHER: u16 = 96;
pub const IMAGE_DREF_GATHER: u16 = 97;
pub const IMAGE_READ: u16 = 98;
pub const IMAGE_WRITE: u16 = 99;
pub const IMAGE_QUERY_FORMAT: u16 = 101;
pub const IMAGE_QUERY_SIZE_LOD: u16 = 103;
pub const IMAGE_QUERY_LOD: u16 = 105;
pub const IMAGE_QUERY_LEVELS: u16 = 106;
pub const IMAGE_QUERY_SAMPLES: u16 = 107;
pub const CONVERT_F_TO_U: u16 = 109;
pub const CONVERT_U_TO_F: u16 = 112;
pub const U_CONVERT: u16 = 113;
pub const S_CONVERT: u16 = 114;
pub const F_CONVERT: u16 = 115;
pub const CONVERT_PTR_TO_U: u16 = 117;
pub const CONVERT_U_TO_PTR: u16 = 120;
pub const S_NEGATE: u16 = 126;
pub const I_ADD: u16 = 128;
pub const I_SUB: u16 = 130;
pub const I_MUL: u16 = 132;
pub const DOT: u16 = 148;
pub const SELECT: u16 = 169;
pub const SHIFT_LEFT_LOGICAL: u16 = 196;
pub const BIT_FIELD_INSERT: u16 = 201;
pub const BIT_COUNT: u16 = 205;
pub const FIRST_DERIVATIVE: u16 = 207;
pub const LAST_DERIVATIVE: u16 = 215;
pub const EMIT_VERTEX: u16 = 218;
pub const END_STREAM_PRIMITIVE: u16 = 221;
pub const CONTROL_BARRIER: u16 = 224;
pub const MEMORY_BARRIER: u16 = 225;
pub const ATOMIC_LOAD: u16 = 227;
pub const ATOMIC_STORE: u16 = 228;
pub const ATOMIC_XOR: u16 = 242;
pub const BRANCH_CONDITIONAL: u16 = 250;
pub const SWITCH: u16 = 251;
pub const KILL: u16 = 252;
pub const RETURN_VALUE: u16 = 254;
pub const FIRST_GROUP: u16 = 261;
pub const LAST_GROUP: u16 = 271;
pub const ENQUEUE_KERNEL: u16 = 292;
pub const GET_KERNEL_PREFERRED_MULTIPLE: u16 = 296;
pub const SPARSE_SAMPLE_IMPLICIT_LOD: u16 = 305;
pub const SPARSE_SAMPLE_DREF_IMPLICIT_LOD: u16 = 307;
pub const SPARSE_GATHER: u16 = 314;
pub const SPARSE_DREF_GATHER: u16 = 315;
pub const ATOMIC_FLAG_TEST_AND_SET: u16 = 318;
pub const ATOMIC_FLAG_CLEAR: u16 = 319;
pub const SPARSE_READ: u16 = 320;
pub const GET_KERNEL_LOCAL_SIZE: u16 = 325;
pub const GET_KERNEL_MAX_SUBGROUPS: u16 = 326;
pub const MEMORY_NAMED_BARRIER: u16 = 329;
pub const FIRST_NON_UNIFORM: u16 = 333;
pub const BALLOT_BIT_COUNT: u16 = 342;
pub const LAST_NON_UNIFORM: u16 = 366;
pub const PTR_EQUAL: u16 = 401;
pub const PTR_DIFF: u16 = 403;
/// Extensions have the opcodes from here up.
pub const FIRST_OF_EXTENSIONS: u16 = 4096;
pub const COLOR_ATTACHMENT_READ: u16 = 4160;
pub const STENCIL_ATTACHMENT_READ: u16 = 4162;
pub const TYPE_TENSOR: u16 = 4163;
pub const BITCAST_EXTRACT: u16 = 4195;
pub const TERMINATE_INVOCATION: u16 = 4416;
pub const TYPE_UNTYPED_POINTER: u16 = 4417;
pub const UNTYPED_VARIABLE: u16 = 4418;
pub const UNTYPED_ACCESS_CHAIN: u16 = 4419;
pub const UNTYPED_IN_BOUNDS_ACCESS_CHAIN: u16 = 4420;
pub const UNTYPED_PTR_ACCESS_CHAIN: u16 = 4423;
pub const UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN: u16 = 4424;
pub const UNTYPED_ARRAY_LENGTH: u16 = 4425;
pub const FMA: u16 = 4427;
pub const NON_UNIFORM_ROTATE: u16 = 4431;
pub const EXT_INST_WITH_FORWARD_REFS: u16 = 4433;
pub const TRACE_RAY: u16 = 4445;
pub const EXECUTE_CALLABLE: u16 = 4446;
pub const IGNORE_INTERSECTION: u16 = 4448;
pub const TERMINATE_RAY: u16 = 4449;
pub const TYPE_COOPERATIVE_MATRIX: u16 = 4456;
pub const CONSTANT_REPLICATE: u16 = 4461;
pub const SPEC_CONSTANT_REPLICATE: u16 = 4462;
pub const TYPE_RAY_QUERY: u16 = 4472;
pub const SAMPLE_WEIGHTED: u16 = 4480;
pub const BLOCK_MATCH_SSD: u16 = 4482;
pub const BLOCK_MATCH_SAD: u16 = 4483;
pub const BLOCK_MATCH_WINDOW_SSD: u16 = 4500;
pub const BLOCK_MATCH_WINDOW_SAD: u16 = 4501;
pub const BLOCK_MATCH_GATHER_SSD: u16 = 4502;
pub const BLOCK_MATCH_GATHER_SAD: u16 = 4503;
pub const FIRST_AMD_GROUP: u16 = 5000;
pub const LAST_AMD_GROUP: u16 = 5007;
pub const READ_CLOCK: u16 = 5056;
pub const TYPE_BUFFER: u16 = 5115;
pub const BUFFER_POINTER: u16 = 5119;
pub const UNTYPED_IMAGE_TEXEL_POINTER: u16 = 5126;
pub const CONSTANT_SIZE_OF: u16 = 5129;
pub const CONSTANT_DATA: u16 = 5147;
pub const SPEC_CONSTANT_DATA: u16 = 5148;
pub const POISON: u16 = 5158;
pub const TYPE_VECTOR_ID: u16 = 5288;
pub const CONVERT_MATRIX_USE: u16 = 5293;
pub const EMIT_MESH_TASKS: u16 = 5294;
pub const SET_MESH_OUTPUTS: u16 = 5295;
pub const REPORT_INTERSECTION: u16 = 5334;
pub const TYPE_ACCELERATION_STRUCTURE: u16 = 5341;
pub const TYPE_COOPERATIVE_MATRIX_NV: u16 = 5358;
pub const BEGIN_INTERLOCK: u16 = 5364;
pub const END_INTERLOCK: u16 = 5365;
pub const DEMOTE_TO_HELPER: u16 = 5380;
pub const IS_HELPER_INVOCATION: u16 = 5381;
pub const RAW_ACCESS_CHAIN: u16 = 5398;
pub const ATOMIC_F_MIN: u16 = 5614;
pub const ATOMIC_F_MAX: u16 = 5615;
pub const ATOMIC_F_ADD: u16 = 6035;
pub const BARRIER_ARRIVE: u16 = 6142;
pub const BARRIER_WAIT: u16 = 6143;
/// Stands for an op or type that is no instruction. Rules leave those to their own declarations.
pub const NONE: u16 = u16::MAX;

pub fn of(module: &Module, op: Op) -> u16 {
    match module.descriptor(op).encoding {
        Encoding::Core(opcode) => opcode,
        Encoding::Extended { .. } => EXT_INST,
        Encoding::None => NONE,
    }
}

pub fn of_type(module: &Module, ty: Type) -> u16 {
    module.type_descriptor(ty).opcode.unwrap_or(NONE)
}

pub fn is_atomic(opcode: u16) -> bool {
    matches!(
        opcode,
        ATOMIC_LOAD
            ..=ATOMIC_XOR | ATOMIC_FLAG_TEST_AND_SET | ATOMIC_FLAG_CLEAR | ATOMIC_F_MIN | ATOMIC_F_MAX | ATOMIC_F_ADD
    )
}

pub fn is_non_uniform(opcode: u16) -> bool {
    matches!(opcode, FIRST_NON_UNIFORM..=LAST_NON_UNIFORM | NON_UNIFORM_ROTATE)
}

pub fn is_untyped_chain(opcode: u16) -> bool {
    matches!(
        opcode,
        UNTYPED_ACCESS_CHAIN
            | UNTYPED_IN_BOUNDS_ACCESS_CHAIN
            | UNTYPED_PTR_ACCESS_CHAIN
            | UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN
    )
}

/// Whether it samples, fetches, gathers, reads or writes texels.
pub fn accesses_texels(opcode: u16) -> bool {
    matches!(opcode, SAMPLE_IMPLICIT_LOD..=IMAGE_WRITE | SPARSE_SAMPLE_IMPLICIT_LOD..=SPARSE_DREF_GATHER | SPARSE_READ)
}

/// Specialisation constants count.
pub fn is_constant(opcode: u16) -> bool {
    matches!(
        opcode,
        CONSTANT_TRUE
            ..=SPEC_CONSTANT_OP
                | CONSTANT_REPLICATE
                | SPEC_CONSTANT_REPLICATE
                | CONSTANT_SIZE_OF
                | CONSTANT_DATA
                | SPEC_CONSTANT_DATA
    )
}
