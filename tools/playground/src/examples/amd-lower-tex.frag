#version 450
// The cube lookup becomes face coordinates.
// The 2D one is in a divergent branch, where
// derivatives are undefined, so its
// coordinate is hoisted.
layout(binding = 0) uniform sampler2D ground;
layout(binding = 1) uniform samplerCube sky;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  vec2 p = uv * 2.0 - 1.0;
  float height = 0.64 - dot(p, p);
  if (height > 0.0) {
    vec3 normal = vec3(p, sqrt(height));
    color = textureLod(sky, normal, 0.0);
  } else {
    color = 0.4 * texture(ground, uv);
  }
  color.a = 1.0;
}
