#version 450
#extension GL_GOOGLE_include_directive : require
#include "float_mode.glsl"

layout(local_size_x = 256) in;
layout(push_constant) uniform Arguments { float a; uint count; };
layout(binding = 0) restrict readonly buffer X { float x[]; };
layout(binding = 1) restrict buffer Y { float y[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < count) {
        EXACT float sum = y[i] + a * x[i];
        y[i] = sum;
    }
}
