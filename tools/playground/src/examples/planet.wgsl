// Click a line to light up its IR and its output.
struct Scene { tint: vec3f, ambient: f32 }

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var ground: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;

fn light(normal: vec3f) -> f32 {
  let sun = normalize(vec3f(-1, -1, 1));
  return max(dot(normal, sun), 0.0);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let albedo = textureSample(ground, linear, uv).rgb;
  let p = uv * 2.4 - 1.2;
  let height = 1.0 - dot(p, p);
  if height < 0.0 {
    return vec4f(scene.tint * 0.2, 1);
  }
  let normal = vec3f(p, sqrt(height));
  let glow = light(normal) + scene.ambient * 0.4;
  return vec4f(albedo * glow, 1);
}
