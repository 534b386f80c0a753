#version 300 es
// The browser sets uniforms that are named
// time and resolution.
precision highp float;
uniform float time;
uniform vec2 resolution;
out vec4 color;

void main() {
  vec2 p = gl_FragCoord.xy / resolution * 6.0;
  float wave = sin(p.x + time) + sin(p.y * 1.3 - time);
  wave += sin(length(p - 3.0) * 2.0);
  vec3 phase = vec3(0.0, 2.0, 4.0);
  color = vec4(0.5 + 0.5 * cos(wave * 1.5 + phase), 1.0);
}
