// Uses the parts of WGSL that real modules seldom do, so that mutations reach them.
enable f16, subgroups, clip_distances, dual_source_blending;
requires pointer_composite_access;
diagnostic(warning, subgroup_uniformity);

alias Weights = array<f32, TAPS>;
const TAPS = 1 << 2;
const KERNEL = array(0.5, 0x1p-2, .125, 125e-3);
const BASIS = mat2x2(1, 0, 0, 1) * 2;
const HALVES = frexp(vec2(1.5, 24.0));
const_assert HALVES.exp.y == 5 && countOneBits(0xf0u) == 4;

@id(7) override gain: f32 = 2;
override lanes = 64u;
override tiles = lanes / 8 + 1;
override clipped: bool;

struct Particle {
  @align(32) position: vec3f,
  @size(16) mass: f16,
  spin: mat3x2<f32>,
}
struct Swarm {
  alive: atomic<u32>,
  particles: array<Particle>,
}
struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(0) @interpolate(linear, centroid) uv: vec2f,
  @location(1) @interpolate(flat, either) layer: u32,
}
struct Clipped {
  @builtin(position) position: vec4<f32>,
  @builtin(clip_distances) planes: array<f32, 2>,
}
struct Blended {
  @location(0) @blend_src(0) color: vec4f,
  @location(0) @blend_src(1) factor: vec4f,
}

@group(0) @binding(0) var<storage, read_write> swarm: Swarm;
@group(0) @binding(1) var<uniform> weights: Weights;
@group(1) @binding(0) var layers: texture_2d_array<f32>;
@group(1) @binding(1) var shadow: texture_depth_cube;
@group(1) @binding(2) var nearest: sampler;
@group(1) @binding(3) var compare: sampler_comparison;
@group(2) @binding(0) var counts: texture_storage_2d<r32uint, read_write>;
var<workgroup> tile: array<vec2u, tiles>;
var<workgroup> rounds: i32;
var<private> seed = vec2(lanes, 3);
var<immediate> origin: vec2i;

@must_use
fn scramble(state: ptr<private, vec2u>) -> u32 {
  state.x ^= state.y << 7u;
  (*state).y += extractBits(state.x, 3, 9) % 5;
  return bitcast<u32>(unpack2x16float(state[0]).x);
}

fn order(low: ptr<function, i32>, high: ptr<function, i32>) {
  let least = min(*low, *high);
  *high = max(*low, *high);
  *low = least;
}

@compute @workgroup_size(lanes, 1)
fn simulate(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
  var first = i32(group.x);
  var last = workgroupUniformLoad(&rounds);
  var own = i32(lane);
  order(&first, &last);
  loop {
    let step = clamp(last - first, 1, 4);
    if step == 3 {
      continue;
    }
    tile[lane % 2] = vec2(subgroupAdd(lane), subgroupShuffleXor(scramble(&seed), 1u));
    workgroupBarrier();
    continuing {
      first += step;
      break if first >= last;
    }
  }
  switch group.y {
    case 0, 2u, default {
      storageBarrier();
    }
    case TAPS: {
      own--;
      break;
    }
  }
  while own > 0 || ((lane & 1) != 0 && !clipped) {
    own -= 1;
  }
  let exchange = atomicCompareExchangeWeak(&swarm.alive, 0, arrayLength(&swarm.particles));
  let particle = &swarm.particles[exchange.old_value];
  particle.mass *= 0.5h;
  particle.position.zx = BASIS * particle.spin[own];
  textureStore(counts, origin, textureLoad(counts, group.xy) + 1);
}

@vertex
fn place(@builtin(vertex_index) index: u32, @location(3) corner: vec2<f16>) -> Clipped {
  let parts = modf(f32(corner.x) * gain);
  return Clipped(vec4(vec2f(corner), parts.whole, 1), array(KERNEL[index], select(1, parts.fract, clipped)));
}

@fragment
fn shade(in: Varyings, @builtin(front_facing) front: bool) -> Blended {
  var color = vec4f();
  for (var i = 0; i < TAPS; i++) {
    color += weights[i] * textureSample(layers, nearest, in.uv, in.layer, vec2(-8, 7));
  }
  if !front {
    discard;
  } else if color.a < 0.5 @diagnostic(off, derivative_uniformity) {
    color.r = fwidth(in.uv).y;
  }
  _ = textureGather(1, layers, nearest, in.uv, 0);
  return Blended(color, vec4(textureSampleCompare(shadow, compare, color.rgb, smoothstep(0, 1, color.w))));
}
