#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require

layout(local_size_x = 256) in;
layout(push_constant) uniform Arguments { uint count; };
layout(binding = 0) restrict readonly buffer X { uvec4 xs[]; };
layout(binding = 1) restrict writeonly buffer Y { uvec4 ys[]; };

uint curve(uint word) {
    f16vec2 x = unpackFloat2x16(word);
    return packFloat2x16(fma(fma(x, f16vec2(0.5), f16vec2(2.0)), x, f16vec2(1.0)));
}

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < count) {
        uvec4 x = xs[i];
        ys[i] = uvec4(curve(x.x), curve(x.y), curve(x.z), curve(x.w));
    }
}
