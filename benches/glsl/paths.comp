#version 450
#extension GL_GOOGLE_include_directive : require
#include "float_mode.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant) uniform Arguments { uint side; };
layout(binding = 0) restrict writeonly buffer Pixels { uint pixels[]; };

const uint SAMPLES = 8, MOST_BOUNCES = 8;
const float NEAREST = 1e-3, INDEX = 1.5, TILT = -0.2;
const uint MATTE = 0, METAL = 1, GLASS = 2, LAMP = 3, SKY = 4;

// The nearest so far. Its normal is worked out once, after the search.
struct Hit { float distance; vec3 centre; vec3 colour; uint material; };

uint state;

#ifdef STRICT
// `precise` doesn't reach into GLSL's own functions, so these stand in for them.
float exact_dot(vec3 a, vec3 b) {
    precise float sum = a.x * b.x + a.y * b.y + a.z * b.z;
    return sum;
}

vec3 exact_normalize(vec3 v) {
    precise vec3 unit = v * (1.0 / sqrt(exact_dot(v, v)));
    return unit;
}

vec3 exact_mix(vec3 a, vec3 b, float share) {
    precise vec3 between = a * (1.0 - share) + b * share;
    return between;
}

vec3 exact_reflect(vec3 v, vec3 normal) {
    precise vec3 reflected = v - 2.0 * exact_dot(v, normal) * normal;
    return reflected;
}

vec3 exact_refract(vec3 v, vec3 normal, float ratio) {
    float cosine = exact_dot(normal, v);
    precise float square = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
    precise vec3 refracted = square >= 0.0 ? ratio * v - (ratio * cosine + sqrt(square)) * normal : vec3(0.0);
    return refracted;
}

#define dot exact_dot
#define normalize exact_normalize
#define mix exact_mix
#define reflect exact_reflect
#define refract exact_refract
#endif

float number() {
    state = state * 747796405u + 2891336453u;
    uint word = (state >> (state >> 28) + 4 ^ state) * 277803737u;
    EXACT float share = float(word >> 22 ^ word) / 4294967296.0;
    return share;
}

vec3 any_direction() {
    EXACT float z = 2.0 * number() - 1.0;
    EXACT float angle = 6.2831853071795865 * number();
    EXACT vec3 direction = vec3(vec2(cos(angle), sin(angle)) * sqrt(1.0 - z * z), z);
    return direction;
}

void sphere(inout Hit hit, vec3 origin, vec3 direction, vec3 centre, float radius, vec3 colour, uint material) {
    EXACT vec3 to_centre = centre - origin;
    EXACT float middle = dot(to_centre, direction);
    EXACT vec3 across = to_centre - direction * middle;
    EXACT float square = radius * radius - dot(across, across);
    float half_chord = sqrt(square);
    EXACT float distance = middle - half_chord > NEAREST ? middle - half_chord : middle + half_chord;
    if (square >= 0.0 && distance > NEAREST && distance < hit.distance) {
        hit = Hit(distance, centre, colour, material);
    }
}

vec3 through_glass(vec3 direction, vec3 normal) {
    bool enters = dot(direction, normal) < 0.0;
    normal = enters ? normal : -normal;
    const float HEAD_ON = (1.0 - INDEX) * (1.0 - INDEX) / ((1.0 + INDEX) * (1.0 + INDEX));
    EXACT float slant = 1.0 + dot(direction, normal);
    EXACT float reflectance = HEAD_ON + (1.0 - HEAD_ON) * (slant * (slant * slant * (slant * slant)));
    vec3 refracted = refract(direction, normal, enters ? 1.0 / INDEX : INDEX);
    return refracted == vec3(0.0) || number() < reflectance ? reflect(direction, normal) : refracted;
}

vec3 radiance(vec3 origin, vec3 direction) {
    EXACT vec3 tint = vec3(1.0);
    for (uint bounce = 0; bounce < MOST_BOUNCES; bounce++) {
        Hit hit = Hit(3.4e38, vec3(0.0), vec3(0.0), SKY);
        sphere(hit, origin, direction, vec3(-2.1, 1.0, 0.0), 1.0, vec3(0.8, 0.2, 0.1), MATTE);
        sphere(hit, origin, direction, vec3(0.0, 1.0, 0.0), 1.0, vec3(1.0), GLASS);
        sphere(hit, origin, direction, vec3(2.1, 1.0, 0.0), 1.0, vec3(0.9, 0.7, 0.4), METAL);
        sphere(hit, origin, direction, vec3(1.0, 0.3, 1.6), 0.3, vec3(4.0, 3.0, 1.5), LAMP);
        EXACT float to_board = -origin.y / direction.y;
        EXACT vec3 normal = vec3(0.0, 1.0, 0.0);
        if (to_board > NEAREST && to_board < hit.distance) {
            EXACT vec2 place = origin.xz + direction.xz * to_board;
            ivec2 square = ivec2(floor(place));
            hit = Hit(to_board, vec3(0.0), vec3(((square.x ^ square.y) & 1) == 0 ? 0.75 : 0.3), MATTE);
        } else if (hit.material == SKY) {
            tint *= mix(vec3(0.9, 0.8, 0.7), vec3(0.15, 0.3, 0.7), sqrt(abs(direction.y)));
            return tint;
        } else {
            EXACT vec3 outward = origin + direction * hit.distance - hit.centre;
            normal = normalize(outward);
        }
        tint *= hit.colour;
        if (hit.material == LAMP) {
            return tint;
        }
        EXACT vec3 next = origin + direction * hit.distance;
        origin = next;
        if (hit.material == MATTE) {
            EXACT vec3 scattered = normal + any_direction();
            direction = dot(scattered, scattered) > 0.0 ? normalize(scattered) : normal;
        } else if (hit.material == METAL) {
            direction = reflect(direction, normal);
        } else {
            direction = through_glass(direction, normal);
        }
    }
    return vec3(0.0);
}

void main() {
    uvec2 at = gl_GlobalInvocationID.xy;
    if (at.x < side && at.y < side) {
        state = (at.y * side + at.x) * 0x9e3779b9u;
        EXACT vec3 light = vec3(0.0);
        for (uint i = 0; i < SAMPLES; i++) {
            vec2 jitter = vec2(number(), number());
            EXACT vec2 screen = (vec2(at) + jitter - float(side) / 2.0) / float(side);
            vec3 ahead = normalize(vec3(screen.x, -screen.y, -1.6));
            EXACT vec2 tilted = ahead.yz * cos(TILT) + vec2(-ahead.z, ahead.y) * sin(TILT);
            light += radiance(vec3(0.0, 2.3, 7.0), vec3(ahead.x, tilted));
        }
        pixels[at.y * side + at.x] = packUnorm4x8(vec4(pow(light / float(SAMPLES), vec3(1.0 / 2.2)), 1.0));
    }
}
