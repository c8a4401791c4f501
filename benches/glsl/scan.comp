#version 450

layout(local_size_x = 256) in;
layout(push_constant) uniform Arguments { uint count; };
layout(binding = 0) restrict readonly buffer Values { uint values[]; };
layout(binding = 1) restrict writeonly buffer Sums { uint sums[]; };
shared uint tile[256];

void main() {
    uint lane = gl_LocalInvocationID.x, i = gl_GlobalInvocationID.x;
    uint sum = i < count ? values[i] : 0;
    for (uint distance = 1; distance < 256; distance *= 2) {
        tile[lane] = sum;
        barrier();
        if (lane >= distance) {
            sum += tile[lane - distance];
        }
        barrier();
    }
    if (i < count) {
        sums[i] = sum;
    }
}
