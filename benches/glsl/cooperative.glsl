// A product on N by N matrices. Each of four subgroups has 4 by 4 of them.

#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require

layout(local_size_x = 4 * SUBGROUP) in;
layout(push_constant) uniform Arguments { uint side; };
layout(binding = 0) restrict readonly buffer A { float16_t a[]; };
layout(binding = 1) restrict readonly buffer B { float16_t b[]; };
layout(binding = 2) restrict writeonly buffer C { float c[]; };

#define Sum coopmat<float, gl_ScopeSubgroup, N, N, gl_MatrixUseAccumulator>

void main() {
    uint top = (gl_WorkGroupID.y * 2 + gl_SubgroupID / 2) * 4 * N;
    uint first = (gl_WorkGroupID.x * 2 + gl_SubgroupID % 2) * 4 * N;
    Sum sums[4][4];
    [[unroll]] for (uint i = 0; i < 16; i++) {
        sums[i / 4][i % 4] = Sum(0.0);
    }
    for (uint k = 0; k < side; k += N) {
        coopmat<float16_t, gl_ScopeSubgroup, N, N, gl_MatrixUseB> right[4];
        [[unroll]] for (uint j = 0; j < 4; j++) {
            coopMatLoad(right[j], b, k * side + first + j * N, side, gl_CooperativeMatrixLayoutRowMajor);
        }
        [[unroll]] for (uint i = 0; i < 4; i++) {
            coopmat<float16_t, gl_ScopeSubgroup, N, N, gl_MatrixUseA> left;
            coopMatLoad(left, a, (top + i * N) * side + k, side, gl_CooperativeMatrixLayoutRowMajor);
            [[unroll]] for (uint j = 0; j < 4; j++) {
                sums[i][j] = coopMatMulAdd(left, right[j], sums[i][j]);
            }
        }
    }
    [[unroll]] for (uint i = 0; i < 16; i++) {
        uint at = (top + i / 4 * N) * side + first + i % 4 * N;
        coopMatStore(sums[i / 4][i % 4], c, at, side, gl_CooperativeMatrixLayoutRowMajor);
    }
}
