#version 450
// Step through the optimiser, or see the graph.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

float escape(vec2 c) {
  vec2 z = vec2(0.0);
  for (int i = 0; i < 24; i++) {
    z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    if (dot(z, z) > 4.0) return float(i) / 24.0;
  }
  return 0.0;
}

void main() {
  float t = escape(uv * 2.6 - vec2(2.0, 1.3));
  color = vec4(t * 2.0, t * t * 2.0, sqrt(t), 1.0);
}
