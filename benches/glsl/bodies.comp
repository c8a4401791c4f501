#version 450
#extension GL_GOOGLE_include_directive : require
#include "float_mode.glsl"

layout(local_size_x = 64) in;
layout(push_constant) uniform Arguments { uint count; };
layout(binding = 0) restrict readonly buffer Bodies { vec4 bodies[]; };
layout(binding = 1) restrict writeonly buffer Pulls { vec4 pulls[]; };
shared vec4 tile[64];

void main() {
    uint lane = gl_LocalInvocationID.x, i = gl_GlobalInvocationID.x;
    vec3 own = bodies[i].xyz;
    EXACT vec3 pull = vec3(0.0);
    for (uint start = 0; start < count; start += 64) {
        tile[lane] = bodies[start + lane];
        barrier();
        for (uint k = 0; k < 64; k++) {
            vec4 other = tile[k];
            vec3 way = other.xyz - own;
            float square = way.x * way.x + way.y * way.y + way.z * way.z + 0.25;
            pull += way * (other.w / (square * sqrt(square)));
        }
        barrier();
    }
    pulls[i] = vec4(pull, 0.0);
}
