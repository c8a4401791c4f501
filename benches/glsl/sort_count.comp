#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

// Counts each digit in each block. `sort.glsl` says how to run it.

#include "sort.glsl"

const uint COPIES = 4;

layout(binding = 0) restrict readonly buffer Keys { uint keys[]; };
layout(binding = 1) restrict writeonly buffer Counts { uint counts[]; };
shared uint bins[RADIX * COPIES];

void main() {
    uint index = gl_LocalInvocationID.x;
    [[unroll]] for (uint bin = 0; bin < RADIX * COPIES; bin += GROUP) {
        bins[bin + index] = 0;
    }
    barrier();
    uint end = block_end();
    for (uint start = block_start(); start < end; start += BATCH * GROUP) {
        uint own[BATCH];
        [[unroll]] for (uint row = 0; row < BATCH; row++) {
            uint at = start + row * GROUP + index;
            own[row] = at < len ? keys[at] : 0;
        }
        [[unroll]] for (uint row = 0; row < BATCH; row++) {
            if (start + row * GROUP + index < len) {
                atomicAdd(bins[digit_of(own[row]) * COPIES + index % COPIES], 1);
            }
        }
    }
    barrier();
    [[unroll]] for (uint first = 0; first < RADIX; first += GROUP) {
        uint count = 0;
        [[unroll]] for (uint copy = 0; copy < COPIES; copy++) {
            count += bins[(first + index) * COPIES + copy];
        }
        counts[gl_WorkGroupID.x * RADIX + first + index] = count;
    }
}
