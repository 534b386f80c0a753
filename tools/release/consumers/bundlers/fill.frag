#version 450
#include "tint.glsl"
layout(location = 0) out vec4 color;
void main() { color = vec4(tint(), LEVEL); }
