#version 460
#extension GL_GOOGLE_include_directive : require
#define RUN 511
#include "look_back.glsl"
