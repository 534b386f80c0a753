struct Light {
  direction: vec3f,
  color: vec3f,
}

struct Scene {
  viewProjection: mat4x4f,
  turn: mat3x3f,
  eye: vec3f,
  shininess: f32,
  lights: array<Light, 2>,
}

struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

struct Surface {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var albedo: texture_2d<f32>;
@group(0) @binding(2) var albedoSampler: sampler;

const AMBIENT = 0.03;

@vertex
fn place(vertex: Vertex) -> Surface {
  let position = scene.turn * vertex.position;
  return Surface(scene.viewProjection * vec4f(position, 1), position, scene.turn * vertex.normal, vertex.uv);
}

// Blinn-Phong
fn reflected(light: Light, color: vec3f, normal: vec3f, toEye: vec3f) -> vec3f {
  let toLight = normalize(light.direction);
  let gloss = pow(max(dot(normal, normalize(toLight + toEye)), 1e-4), scene.shininess);
  return light.color * (color + gloss) * max(dot(normal, toLight), 0);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
  let color = textureSample(albedo, albedoSampler, surface.uv).rgb;
  let normal = normalize(surface.normal);
  let toEye = normalize(scene.eye - surface.position);
  var sum = AMBIENT * color;
  for (var i = 0; i < 2; i++) {
    sum += reflected(scene.lights[i], color, normal, toEye);
  }
  return vec4f(pow(sum, vec3f(1 / 2.2)), 1);
}
