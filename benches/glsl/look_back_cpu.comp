#version 460
#extension GL_GOOGLE_include_directive : require
#define RUN 255
#include "look_back.glsl"
