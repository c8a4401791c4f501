#version 450
#extension GL_GOOGLE_include_directive : require
#include "float_mode.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant) uniform Arguments { uint side; float scale; uint max_steps; };
layout(binding = 0) restrict writeonly buffer Counts { uint counts[]; };

void main() {
    uvec2 id = gl_GlobalInvocationID.xy;
    if (id.x < side && id.y < side) {
        EXACT float re = float(id.x) * scale - 2.0;
        EXACT float im = float(id.y) * scale - 1.5;
        EXACT float x = 0.0, y = 0.0;
        uint steps = 0;
        for (; steps < max_steps; steps++) {
            EXACT float xx = x * x, yy = y * y;
            EXACT float radius = xx + yy;
            if (radius > 4.0) {
                break;
            }
            y = 2.0 * x * y + im;
            x = xx - yy + re;
        }
        counts[id.y * side + id.x] = steps;
    }
}
