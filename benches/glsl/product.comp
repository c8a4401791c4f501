#version 450
#extension GL_GOOGLE_include_directive : require
#include "float_mode.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(push_constant) uniform Arguments { uint side; };
layout(binding = 0) restrict readonly buffer A { float a[]; };
layout(binding = 1) restrict readonly buffer B { float b[]; };
layout(binding = 2) restrict writeonly buffer C { float c[]; };
shared float left[16][16], right[16][16];

void main() {
    uint x = gl_LocalInvocationID.x, y = gl_LocalInvocationID.y;
    uint column = gl_GlobalInvocationID.x, row = gl_GlobalInvocationID.y;
    EXACT float sum = 0.0;
    for (uint tile = 0; tile < side / 16; tile++) {
        left[y][x] = a[row * side + tile * 16 + x];
        right[y][x] = b[(tile * 16 + y) * side + column];
        barrier();
        for (uint k = 0; k < 16; k++) {
            sum += left[y][k] * right[k][x];
        }
        barrier();
    }
    c[row * side + column] = sum;
}
