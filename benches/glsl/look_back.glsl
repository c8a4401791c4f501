// An inclusive sum in one pass, by decoupled look-back, in the tiles that `spirula::algorithms` has.
// The file that includes this defines RUN, the elements of each invocation, and STAGED if a tile goes through shared memory.
// A first dispatch with `is_reset` set clears `control`. A workgroup waits for as long as it takes.
#pragma use_vulkan_memory_model
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require

const uint WIDTH = 128;
const uint TILE = WIDTH * RUN;
const uint BATCH = 8;
const uint PENDING = 0, TOTAL = 1, PREFIX = 2;

layout(local_size_x = WIDTH) in;

// The counter of tiles, and then for each its state, its total and its prefix.
layout(binding = 0) restrict nonprivate buffer Control { uint control[]; };
layout(binding = 1) restrict buffer Data { uint data[]; };
layout(push_constant) uniform Arguments { uint len; uint is_reset; };

shared uint ticket;
shared uint before_tile;
shared uint totals[WIDTH];
#ifdef STAGED
shared uint staging[TILE];
#define ELEMENT(at) staging[at]
#else
#define ELEMENT(at) data[origin + (at)]
#endif

void publish(uint tile, uint state, uint value) {
    control[1 + 3 * tile + state] = value;
    atomicStore(control[1 + 3 * tile], state, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
}

// One subgroup looks at as many tiles as it has lanes.
uint look_back(uint end) {
    uint sum = 0;
    while (end > 0) {
        uint lane = gl_SubgroupInvocationID;
        uint tile = end - 1 - min(lane, end - 1);
        uint state = atomicLoad(control[1 + 3 * tile], gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsAcquire | gl_SemanticsMakeVisible);
        uint stop = subgroupMin(state == TOTAL ? gl_SubgroupSize : lane);
        bool is_used = lane < stop || (lane == stop && state == PREFIX);
        sum += subgroupAdd(is_used ? control[1 + 3 * tile + state] : 0);
        end = subgroupOr(uint(is_used && state == PREFIX)) != 0 ? 0 : end - stop;
    }
    return sum;
}

void main() {
    uint own = gl_LocalInvocationID.x;
    if (is_reset != 0) {
        if (gl_GlobalInvocationID.x < control.length()) control[gl_GlobalInvocationID.x] = 0;
        return;
    }
    if (own == 0) ticket = atomicAdd(control[0], 1);
    barrier();
    uint tile = ticket;
    uint origin = tile * TILE;
    uint tile_len = min(len - origin, TILE);
#ifdef STAGED
    for (uint at = own; at < TILE; at += WIDTH) staging[at] = data[origin + min(at, tile_len - 1)];
    barrier();
#endif
    uint start = min(own * RUN, tile_len);
    uint end = min(start + RUN, tile_len);
    uint sum = 0;
    uint rest = end - (end - start) % BATCH;
    for (uint at = start; at < rest; at += BATCH) {
        [[unroll]] for (uint i = 0; i < BATCH; i++) sum += ELEMENT(at + i);
    }
    for (uint at = rest; at < end; at++) sum += ELEMENT(at);

    uint prefix = subgroupExclusiveAdd(sum);
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1) totals[gl_SubgroupID] = prefix + sum;
    barrier();
    uint total = 0;
    for (uint subgroup = 0; subgroup < gl_NumSubgroups; subgroup++) {
        if (subgroup == gl_SubgroupID) prefix += total;
        total += totals[subgroup];
    }
    if (gl_SubgroupID == 0) {
        if (subgroupElect() && tile > 0) publish(tile, TOTAL, total);
        uint before = look_back(tile);
        if (subgroupElect()) {
            publish(tile, PREFIX, before + total);
            before_tile = before;
        }
    }
    barrier();

    prefix += before_tile;
    for (uint at = start; at < rest; at += BATCH) {
        [[unroll]] for (uint i = 0; i < BATCH; i++) {
            prefix += ELEMENT(at + i);
            ELEMENT(at + i) = prefix;
        }
    }
    for (uint at = rest; at < end; at++) {
        prefix += ELEMENT(at);
        ELEMENT(at) = prefix;
    }
#ifdef STAGED
    barrier();
    for (uint at = own; at < tile_len; at += WIDTH) data[origin + at] = staging[at];
#endif
}
