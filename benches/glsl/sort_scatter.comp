#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require

// Ranks each tile by ballots, reorders it in shared memory, and writes it out. `sort.glsl` says how to run it.
// It needs full subgroups of at least 8 invocations.

#include "sort.glsl"

const uint STRETCH = 16;

layout(binding = 0) restrict readonly buffer Starts { uint starts[]; };
layout(binding = 1) restrict readonly buffer Keys { uint keys[]; };
layout(binding = 2) restrict writeonly buffer Sorted { uint sorted[]; };

// First each subgroup's counters, two to a word, and then the keys.
shared uint words[TILE];
shared uint offsets[RADIX];
shared uint terms[GROUP];
shared uint stretch_sums[GROUP / STRETCH];

uint half_of(uint counters, uint digit) {
    return (counters >> (digit % 2 * 16)) & 0xffff;
}

// Each invocation has the counts of two digits, and gets the sums of the counts of all lower ones.
uvec2 exclusive_sums(uvec2 counts) {
    uint index = gl_LocalInvocationID.x;
    uint stretch = index / STRETCH;
    uint term = counts.x + counts.y;
    terms[index] = term;
    barrier();
    uint sum = 0;
    [[unroll]] for (uint other = 0; other < STRETCH - 1; other++) {
        uint earlier = terms[stretch * STRETCH + other];
        sum += other < index % STRETCH ? earlier : 0;
    }
    if (index % STRETCH == STRETCH - 1) {
        stretch_sums[stretch] = sum + term;
    }
    barrier();
    [[unroll]] for (uint other = 0; other < GROUP / STRETCH - 1; other++) {
        uint earlier = stretch_sums[other];
        sum += other < stretch ? earlier : 0;
    }
    return uvec2(sum, sum + counts.x);
}

uvec2 own_pair(uint row) {
    uint even = row * RADIX + 2 * gl_LocalInvocationID.x;
    return uvec2(starts[even], starts[even + 1]);
}

// Counts one row of a subgroup, and gives the number of its keys with `digit` that come before this one.
uint count_row(uint digit) {
    uvec4 peers = subgroupBallot(true);
    [[unroll]] for (uint bit = 0; bit < 8; bit++) {
        bool is_set = (digit >> bit & 1) == 1;
        peers &= subgroupBallot(is_set) ^ uvec4(is_set ? 0 : ~0u);
    }
    uint lower_peers = subgroupBallotExclusiveBitCount(peers);
    uint counters = 0;
    if (lower_peers == 0) {
        uint count = subgroupBallotBitCount(peers) << (digit % 2 * 16);
        counters = atomicAdd(words[gl_SubgroupID * GROUP + digit / 2], count);
    }
    subgroupBarrier();
    return half_of(subgroupShuffle(counters, subgroupBallotFindLSB(peers)), digit) + lower_peers;
}

void main() {
    uint index = gl_LocalInvocationID.x;
    uint teams = GROUP / gl_SubgroupSize;
    uvec2 next = exclusive_sums(own_pair(blocks)) + own_pair(gl_WorkGroupID.x);
    uint end = end_tile();
    for (uint tile = first_tile(); tile < end; tile++) {
        uint own[ROWS];
        [[unroll]] for (uint row = 0; row < ROWS; row++) {
            uint at = tile * TILE + (gl_SubgroupID * ROWS + row) * gl_SubgroupSize + gl_SubgroupInvocationID;
            own[row] = at < len ? keys[at] : ~0u;
        }
        barrier();
        for (uint team = 0; team < teams; team++) {
            words[team * GROUP + index] = 0;
        }
        barrier();
        uint ranks[ROWS];
        [[unroll]] for (uint row = 0; row < ROWS; row++) {
            ranks[row] = count_row(digit_of(own[row]));
        }
        barrier();

        uint totals = 0;
        for (uint team = 0; team < teams; team++) {
            totals += words[team * GROUP + index];
        }
        uvec2 counts = uvec2(totals & 0xffff, totals >> 16);
        uvec2 firsts = exclusive_sums(counts);
        uint sum = firsts.x + (firsts.y << 16);
        for (uint team = 0; team < teams; team++) {
            uint counters = words[team * GROUP + index];
            words[team * GROUP + index] = sum;
            sum += counters;
        }
        offsets[2 * index] = next.x - firsts.x;
        offsets[2 * index + 1] = next.y - firsts.y;
        next += counts;
        barrier();

        [[unroll]] for (uint row = 0; row < ROWS; row++) {
            uint digit = digit_of(own[row]);
            ranks[row] += half_of(words[gl_SubgroupID * GROUP + digit / 2], digit);
        }
        barrier();
        [[unroll]] for (uint row = 0; row < ROWS; row++) {
            words[ranks[row]] = own[row];
        }
        barrier();
        [[unroll]] for (uint row = 0; row < ROWS; row++) {
            uint key = words[row * GROUP + index];
            uint destination = offsets[digit_of(key)] + row * GROUP + index;
            if (destination < len) {
                sorted[destination] = key;
            }
        }
    }
}
