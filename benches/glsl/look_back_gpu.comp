#version 460
#extension GL_GOOGLE_include_directive : require
#define RUN 23
#define STAGED
#include "look_back.glsl"
