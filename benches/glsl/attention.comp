#version 450
#extension GL_EXT_control_flow_attributes : require

// An invocation has a query of 32. The softmax is taken on the way, so no score is stored.
layout(local_size_x = 64) in;
layout(push_constant) uniform Arguments { uint count; };
layout(binding = 0) restrict readonly buffer Queries { vec4 queries[][8]; };
layout(binding = 1) restrict readonly buffer Keys { vec4 keys[][8]; };
layout(binding = 2) restrict readonly buffer Values { vec4 values[][8]; };
layout(binding = 3) restrict writeonly buffer Mixes { vec4 mixes[][8]; };
shared vec4 near_keys[8][8], near_values[8][8];

void main() {
    uint lane = gl_LocalInvocationID.x, i = gl_GlobalInvocationID.x;
    vec4 query[8], sums[8];
    [[unroll]] for (uint d = 0; d < 8; d++) {
        query[d] = queries[i][d];
        sums[d] = vec4(0.0);
    }
    float highest = -1e30, total = 0.0;
    for (uint start = 0; start < count; start += 8) {
        near_keys[lane / 8][lane % 8] = keys[start + lane / 8][lane % 8];
        near_values[lane / 8][lane % 8] = values[start + lane / 8][lane % 8];
        barrier();
        for (uint j = 0; j < 8; j++) {
            vec4 products = vec4(0.0);
            [[unroll]] for (uint d = 0; d < 8; d++) {
                products = fma(query[d], near_keys[j][d], products);
            }
            float score = products.x + products.y + products.z + products.w;
            float higher = max(highest, score), fading = exp(highest - higher), weight = exp(score - higher);
            highest = higher;
            total = fma(total, fading, weight);
            [[unroll]] for (uint d = 0; d < 8; d++) {
                sums[d] = fma(sums[d], vec4(fading), weight * near_values[j][d]);
            }
        }
        barrier();
    }
    [[unroll]] for (uint d = 0; d < 8; d++) {
        mixes[i][d] = sums[d] * (1.0 / total);
    }
}
