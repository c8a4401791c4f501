#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_integer_dot_product : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#include "workgroup.glsl"

layout(local_size_x = 64) in;
layout(push_constant) uniform Arguments { uint blocks; };
// A block is 32 signed bytes, and has one scale.
layout(binding = 0) restrict readonly buffer Weights { ivec4 weights[][2]; };
layout(binding = 1) restrict readonly buffer Scales { float16_t scales[]; };
layout(binding = 2) restrict readonly buffer Vector { ivec4 vector[][2]; };
layout(binding = 3) restrict writeonly buffer Sums { float sums[]; };
shared float parts[16];

OVER_WORKGROUP(total, subgroupAdd, PLUS, parts)

int dot16(ivec4 a, ivec4 b) {
    return dotPacked4x8EXT(a.x, b.x) + dotPacked4x8EXT(a.y, b.y) + dotPacked4x8EXT(a.z, b.z) + dotPacked4x8EXT(a.w, b.w);
}

void main() {
    uint row = gl_WorkGroupID.x;
    float sum = 0.0;
    for (uint block = gl_LocalInvocationID.x; block < blocks; block += 64) {
        uint at = row * blocks + block;
        int whole = dot16(weights[at][0], vector[block][0]) + dot16(weights[at][1], vector[block][1]);
        sum = fma(float(scales[at]), float(whole), sum);
    }
    sum = total(sum);
    if (gl_LocalInvocationID.x == 0) {
        sums[row] = sum;
    }
}
