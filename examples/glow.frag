#version 450
// A second fragment shader for lit.vert, which shares its camera and reads `world` without interpolating it.
layout(set = 2, binding = 1, row_major) uniform Camera { mat4 viewProjection; mat4x3 model; } camera;
layout(location = 0) flat in vec3 world;
layout(location = 0) out vec3 color;

void main() {
  float glow = 1.0;
  glow /= 1.0 + distance(world, camera.model[3]);
  color = vec3(1.0, 0.6, 0.2) * glow;
}
