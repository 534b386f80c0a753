#version 450
// The array becomes one variable for each
// element, so that a linker can drop or pack
// each on its own.
layout(location = 0) in vec2 uv[3];
layout(location = 0) out vec4 color;

void main() {
  float rings = sin(24.0 * length(uv[0] - 0.5));
  color = vec4(0.5 + 0.5 * rings, uv[2], 1.0);
}
