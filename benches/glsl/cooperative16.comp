#version 450
#extension GL_GOOGLE_include_directive : require
#define N 16
#define SUBGROUP 32
#include "cooperative.glsl"
