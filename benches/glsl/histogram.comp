#version 450

layout(local_size_x = 256) in;
layout(push_constant) uniform Arguments { uint count; };
layout(binding = 0) restrict readonly buffer Values { uint values[]; };
layout(binding = 1) restrict buffer Bins { uint bins[]; };
shared uint own[256];

void main() {
    uint lane = gl_LocalInvocationID.x;
    own[lane] = 0;
    barrier();
    for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * 256) {
        atomicAdd(own[values[i] % 256], 1);
    }
    barrier();
    atomicAdd(bins[lane], own[lane]);
}
