#version 450

layout(local_size_x = 256) in;
layout(push_constant) uniform Arguments { uint count; };
layout(binding = 0) restrict readonly buffer Values { uint values[]; };
layout(binding = 1) restrict writeonly buffer Sums { uint sums[]; };
shared uint tile[256];

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint sum = 0;
    for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * 256) {
        sum += values[i];
    }
    tile[lane] = sum;
    for (uint stride = 128; stride > 0; stride /= 2) {
        barrier();
        if (lane < stride) {
            tile[lane] += tile[lane + stride];
        }
    }
    if (lane == 0) {
        sums[gl_WorkGroupID.x] = tile[0];
    }
}
