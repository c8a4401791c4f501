#version 450

layout(local_size_x = 256) in;
layout(push_constant) uniform Arguments { uint count; };
// The joints are four bytes.
struct Vertex { vec3 position; uint joints; vec4 weights; };
layout(binding = 0) restrict readonly buffer Vertices { Vertex vertices[]; };
layout(binding = 1) restrict readonly buffer Poses { mat4 poses[]; };
layout(binding = 2) restrict writeonly buffer Skinned { vec4 skinned[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < count) {
        Vertex vertex = vertices[i];
        vec4 position = vec4(vertex.position, 1.0);
        uvec4 joints = uvec4(vertex.joints) >> uvec4(0, 8, 16, 24) & 255;
        skinned[i] = poses[joints.x] * position * vertex.weights.x + poses[joints.y] * position * vertex.weights.y
            + poses[joints.z] * position * vertex.weights.z + poses[joints.w] * position * vertex.weights.w;
    }
}
