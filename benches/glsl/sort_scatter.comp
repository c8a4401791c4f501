#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_ballot : require

// Ranks each tile by ballots, reorders it in shared memory, and writes it out. `sort.glsl` says how to run it.
// It needs full subgroups of at least 8 invocations.

#include "sort.glsl"

const uint TILE = 4096;
const uint BATCHES = TILE / (GROUP * BATCH);
const uint MOST_TEAMS = 16;
const uint STRETCH = 16;

layout(binding = 0) restrict readonly buffer Starts { uint starts[]; };
layout(binding = 1) restrict readonly buffer Keys { uint keys[]; };
layout(binding = 2) restrict writeonly buffer Sorted { uint sorted[]; };

// Each subgroup's counters, two to a word.
shared uint counters[MOST_TEAMS * GROUP];
shared uint stage[TILE];
shared uint offsets[RADIX];
shared uint terms[GROUP];
shared uint stretch_sums[GROUP / STRETCH];

uint half_of(uint word, uint digit) {
    return (word >> (digit % 2 * 16)) & 0xffff;
}

// Each invocation has the counts of two digits, and gets the sums of the counts of all lower ones.
uvec2 exclusive_sums(uvec2 counts) {
    uint index = gl_LocalInvocationID.x;
    uint stretch = index / STRETCH;
    uint term = counts.x + counts.y;
    terms[index] = term;
    barrier();
    uint sum = 0;
    for (uint other = stretch * STRETCH; other < index; other++) {
        sum += terms[other];
    }
    if (index % STRETCH == STRETCH - 1) {
        stretch_sums[stretch] = sum + term;
    }
    barrier();
    for (uint other = 0; other < stretch; other++) {
        sum += stretch_sums[other];
    }
    return uvec2(sum, sum + counts.x);
}

uvec2 own_pair(uint row) {
    uint even = row * RADIX + 2 * gl_LocalInvocationID.x;
    return uvec2(starts[even], starts[even + 1]);
}

// This invocation's keys in a batch of the tile at `start`, padded with the greatest key.
uvec4 load(uint start, uint batch) {
    uvec4 own;
    [[unroll]] for (uint row = 0; row < BATCH; row++) {
        uint at = start + ((gl_SubgroupID * BATCHES + batch) * BATCH + row) * gl_SubgroupSize + gl_SubgroupInvocationID;
        own[row] = at < len ? keys[at] : ~0u;
    }
    return own;
}

// Adds `count` to this subgroup's counter of `digit`.
void advance(uint digit, uint count) {
    atomicAdd(counters[gl_SubgroupID * GROUP + digit / 2], count << (digit % 2 * 16));
}

uint rank_of(uint digit) {
    uvec4 others = uvec4(0);
    [[unroll]] for (int bit = 0; bit < 8; bit++) {
        uint own = uint(bitfieldExtract(int(digit), bit, 1));
        others |= subgroupBallot(own != 0) ^ uvec4(own);
    }
    uvec4 peers = subgroupBallot(true) & ~others;
    uint lower_peers = subgroupBallotExclusiveBitCount(peers);
    uint first_rank = half_of(counters[gl_SubgroupID * GROUP + digit / 2], digit);
    subgroupBarrier();
    if (lower_peers == 0) {
        advance(digit, subgroupBallotBitCount(peers));
    }
    subgroupBarrier();
    return first_rank + lower_peers;
}

// Replaces each counter with the rank of the first key that it counted, sets the offsets, and gives the counts.
uvec2 scan_counters(uvec2 next) {
    uint index = gl_LocalInvocationID.x;
    uint totals = 0;
    for (uint team = 0; team < GROUP / gl_SubgroupSize; team++) {
        totals += counters[team * GROUP + index];
    }
    uvec2 counts = uvec2(totals & 0xffff, totals >> 16);
    uvec2 firsts = exclusive_sums(counts);
    uint ranks = firsts.x + (firsts.y << 16);
    for (uint team = 0; team < GROUP / gl_SubgroupSize; team++) {
        uint word = counters[team * GROUP + index];
        counters[team * GROUP + index] = ranks;
        ranks += word;
    }
    offsets[2 * index] = next.x - firsts.x;
    offsets[2 * index + 1] = next.y - firsts.y;
    return counts;
}

void main() {
    uint index = gl_LocalInvocationID.x;
    uvec2 next = exclusive_sums(own_pair(blocks)) + own_pair(gl_WorkGroupID.x);
    uint end = block_end();
    for (uint start = block_start(); start < end; start += TILE) {
        for (uint team = 0; team < GROUP / gl_SubgroupSize; team++) {
            counters[team * GROUP + index] = 0;
        }
        barrier();
        for (uint batch = 0; batch < BATCHES; batch++) {
            uvec4 own = load(start, batch);
            [[unroll]] for (uint row = 0; row < BATCH; row++) {
                advance(digit_of(own[row]), 1);
            }
        }
        barrier();
        next += scan_counters(next);
        barrier();
        for (uint batch = 0; batch < BATCHES; batch++) {
            uvec4 own = load(start, batch);
            [[unroll]] for (uint row = 0; row < BATCH; row++) {
                stage[rank_of(digit_of(own[row]))] = own[row];
            }
        }
        barrier();
        for (uint batch = 0; batch < BATCHES; batch++) {
            [[unroll]] for (uint row = 0; row < BATCH; row++) {
                uint rank = (batch * BATCH + row) * GROUP + index;
                uint key = stage[rank];
                uint destination = offsets[digit_of(key)] + rank;
                if (destination < len) {
                    sorted[destination] = key;
                }
            }
        }
    }
}
