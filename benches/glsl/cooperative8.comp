#version 450
#extension GL_GOOGLE_include_directive : require
#define N 8
#define SUBGROUP 8
#include "cooperative.glsl"
