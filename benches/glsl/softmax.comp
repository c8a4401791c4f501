#version 450
#extension GL_GOOGLE_include_directive : require
#include "workgroup.glsl"

// A workgroup has a row of 1,024.
layout(local_size_x = 256) in;
layout(binding = 0) restrict readonly buffer Scores { vec4 scores[]; };
layout(binding = 1) restrict writeonly buffer Shares { vec4 shares[]; };
shared float maxima[64], sums[64];

OVER_WORKGROUP(largest, subgroupMax, max, maxima)
OVER_WORKGROUP(total, subgroupAdd, PLUS, sums)

void main() {
    uint i = gl_GlobalInvocationID.x;
    vec4 own = scores[i];
    vec4 powers = exp(own - largest(max(max(own.x, own.y), max(own.z, own.w))));
    shares[i] = powers * (1.0 / total(powers.x + powers.y + powers.z + powers.w));
}
