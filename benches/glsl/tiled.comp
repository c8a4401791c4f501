#version 450
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 256) in;
layout(push_constant) uniform Arguments { uint side; };
layout(binding = 0) restrict readonly buffer A { vec4 a[]; };
layout(binding = 1) restrict readonly buffer B { vec4 b[]; };
layout(binding = 2) restrict writeonly buffer C { vec4 c[]; };
// Both have a row for each step of the sum.
shared vec4 left[8][32], right[8][32];

void main() {
    uint lane = gl_LocalInvocationID.x, x = lane % 16, y = lane / 16, quads = side / 4;
    uint top = gl_WorkGroupID.y * 128, first = gl_WorkGroupID.x * 32;
    vec4 sums[8][2];
    [[unroll]] for (uint i = 0; i < 8; i++) {
        sums[i][0] = sums[i][1] = vec4(0.0);
    }
    for (uint step = 0; step < side / 8; step++) {
        vec4 part = a[(top + lane / 2) * quads + step * 2 + lane % 2];
        [[unroll]] for (uint k = 0; k < 4; k++) {
            left[lane % 2 * 4 + k][lane / 8][lane / 2 % 4] = part[k];
        }
        right[lane / 32][lane % 32] = b[(step * 8 + lane / 32) * quads + first + lane % 32];
        barrier();
        [[unroll]] for (uint k = 0; k < 8; k++) {
            vec4 factors[2] = {left[k][2 * y], left[k][2 * y + 1]}, row[2] = {right[k][x], right[k][x + 16]};
            [[unroll]] for (uint i = 0; i < 8; i++) {
                sums[i][0] = fma(vec4(factors[i / 4][i % 4]), row[0], sums[i][0]);
                sums[i][1] = fma(vec4(factors[i / 4][i % 4]), row[1], sums[i][1]);
            }
        }
        barrier();
    }
    [[unroll]] for (uint i = 0; i < 8; i++) {
        uint at = (top + 8 * y + i) * quads + first + x;
        c[at] = sums[i][0];
        c[at + 16] = sums[i][1];
    }
}
