#version 450
#extension GL_GOOGLE_include_directive : require

// Gives each row of `starts` the sum of the rows of `counts` before it. `sort.glsl` says how to run it.

#include "sort.glsl"

const uint COLUMNS = 8;
const uint SEGMENTS = GROUP / COLUMNS;

layout(binding = 0) restrict readonly buffer Counts { uint counts[]; };
layout(binding = 1) restrict writeonly buffer Starts { uint starts[]; };
shared uint sums[SEGMENTS][COLUMNS];

void main() {
    uint column = gl_LocalInvocationID.x % COLUMNS;
    uint segment = gl_LocalInvocationID.x / COLUMNS;
    uint digit = gl_WorkGroupID.x * COLUMNS + column;
    uint height = (blocks + SEGMENTS) / SEGMENTS;
    uint first = segment * height;
    uint sum = 0;
    for (uint row = first; row < min(first + height, blocks); row++) {
        sum += counts[row * RADIX + digit];
    }
    sums[segment][column] = sum;
    barrier();
    sum = 0;
    for (uint earlier = 0; earlier < segment; earlier++) {
        sum += sums[earlier][column];
    }
    for (uint row = first; row < min(first + height, blocks + 1); row++) {
        starts[row * RADIX + digit] = sum;
        sum += row < blocks ? counts[row * RADIX + digit] : 0;
    }
}
