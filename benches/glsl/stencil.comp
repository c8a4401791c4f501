#version 450
#extension GL_GOOGLE_include_directive : require
#include "float_mode.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(push_constant) uniform Arguments { uint side; };
layout(binding = 0) restrict readonly buffer Before { float before[]; };
layout(binding = 1) restrict writeonly buffer After { float after[]; };

void main() {
    uint x = gl_GlobalInvocationID.x, y = gl_GlobalInvocationID.y;
    if (x > 0 && y > 0 && x < side - 1 && y < side - 1) {
        uint i = y * side + x;
        EXACT float mean = 0.5 * before[i] + 0.125 * (before[i - 1] + before[i + 1] + before[i - side] + before[i + side]);
        after[i] = mean;
    }
}
