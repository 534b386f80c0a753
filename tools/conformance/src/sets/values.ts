// Shaders whose values a plain translation to WGSL would lose. Each runs as a trap does, over the words 0, 1, … 63.
import { trapInput } from "@nir/shaders";
import { glslang } from "../toolchain/glslang.js";
import type { Case } from "./case.js";

interface Sample {
  readonly lanes?: number;
  readonly declarations?: string;
  readonly body: string;
  /** The first words afterwards. The others stay. */
  readonly result: readonly number[];
}

const WORDS = "layout(binding = 0) buffer Data { uint d[64]; };";
const HALVES = `#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require\n${WORDS}`;
/** 2^25 + 1 rounds to 2^25. The square of 4097 is odd and above 2^24, so it is rounded down by 1. */
const FLOATS = "float big = float(d[1] << 25), one = float(d[1]), odd = float(d[1] + 4096);";

const SAMPLES: Readonly<Record<string, Sample>> = {
  "precise-sum": { body: `${FLOATS} precise float lost = one - ((big + one) - big); d[0] = uint(lost);`, result: [1] },
  "precise-vector": {
    body: `${FLOATS} vec3 a = vec3(big), b = vec3(one, -one, big); precise vec3 lost = b - ((a + b) - a);
      d[0] = uint(lost.x); d[1] = uint(-lost.y); d[2] = uint(lost.z);`,
    result: [1, 1, 0],
  },
  "precise-half": {
    declarations: HALVES,
    body: `f16vec3 a = f16vec3(d[1] << 12), b = f16vec3(d[1], d[4], d[1]); precise f16vec3 lost = b - ((a + b) - a);
      d[0] = uint(lost.x); d[1] = uint(lost.y); d[2] = uint(lost.z);`,
    result: [1, 0, 1],
  },
  "precise-product": {
    body: `${FLOATS} precise float rest = odd * odd - float(d[1] * 16785408); d[0] = uint(rest) + 5;`,
    result: [5],
  },
  "precise-constants": {
    body: `${FLOATS} precise float rounded = (one * 2.75 + 12582912.0) - 12582912.0; d[0] = uint(rounded * 4.0);`,
    result: [12],
  },
  "precise-dot": {
    body: `${FLOATS} precise float lost = dot(vec2(big, one), vec2(1)) - big; d[0] = uint(lost) + 5;`,
    result: [5],
  },
  "precise-matrices": {
    body: `${FLOATS} mat2 a = mat2(big), b = mat2(one); precise mat2 lost = b - ((a + b) - a);
      mat2x3 m = mat2x3(d[1], d[2], d[3], d[4], d[5], d[6]);
      precise vec3 column = m * vec2(d[2], d[3]);
      precise vec2 row = vec3(d[1], d[2], d[3]) * m;
      precise mat2x3 product = m * mat2(d[1], d[2], d[3], d[4]) * float(d[2]);
      d[0] = uint(lost[1][1]); d[1] = uint(column.z); d[2] = uint(row.y); d[3] = uint(product[1][0]);`,
    result: [1, 24, 32, 38],
  },
  "lanes-share-a-vector": {
    lanes: 4,
    declarations: "layout(binding = 0) buffer Data { uvec4 v; };",
    body: "v[gl_LocalInvocationIndex] = 7;",
    result: [7, 7, 7, 7],
  },
  "lanes-share-padded-vectors": {
    lanes: 3,
    declarations: "layout(binding = 0) buffer Data { uvec3 v[2]; uvec3 last; uint after; };",
    body: "uint i = gl_LocalInvocationIndex; v[1][i] = v[0].z + i; last[2 - i] = after + i;",
    result: [0, 1, 2, 3, 2, 3, 4, 7, 13, 12, 11],
  },
  "lanes-share-a-workgroup-matrix": {
    lanes: 6,
    declarations: `${WORDS} shared mat2x3 m;`,
    body: `uint i = gl_LocalInvocationIndex; m[i / 3][i % 3] = float(d[i]); barrier();
      d[i] = uint((m * vec2(1, 10))[i % 3]);`,
    result: [30, 41, 52, 30, 41, 52],
  },
  "atomic-on-component": {
    lanes: 4,
    declarations: "layout(binding = 0) buffer Data { ivec4 v; }; shared ivec2 sums;",
    body: `int i = int(gl_LocalInvocationIndex); if (i == 0) sums = ivec2(0); barrier();
      atomicMin(v.y, -i); atomicAdd(sums[i & 1], i); barrier(); if (i == 0) v.x = sums.x * 10 + sums.y;`,
    result: [24, -3],
  },
  "volatile-floats": {
    lanes: 2,
    declarations: "layout(binding = 0) volatile buffer Data { vec2 v; float f; uint n; }; shared float s[2];",
    body: `uint i = gl_LocalInvocationIndex; s[i] = float(i + 1); barrier();
      if (i == 0) { v = vec2(s[0], s[1]); f = v.x + v.y; n = uint(f); }`,
    result: [0x3f800000, 0x40000000, 0x40400000, 3],
  },
  "coherent-within-a-workgroup": {
    lanes: 4,
    declarations: "layout(binding = 0) coherent buffer Data { uint d[64]; };",
    body: `uint i = gl_LocalInvocationIndex;
      for (uint step = 2; step > 0; step /= 2) { if (i < step) d[i] += d[i + step]; memoryBarrierBuffer(); barrier(); }`,
    result: [6, 4],
  },
};

export function valueCases(): Case[] {
  const bytesOf = (words: readonly number[]): Uint8Array => new Uint8Array(Uint32Array.from(words).buffer);
  return Object.entries(SAMPLES).map(([name, { lanes = 1, declarations = WORDS, body, result }]) => {
    const glsl = `#version 460\n${declarations}\nlayout(local_size_x = ${lanes}) in;\nvoid main() { ${body} }\n`;
    const expected = bytesOf(trapInput().map((word, i) => result[i] ?? word));
    return {
      set: "values",
      name: `values/${name}.comp`,
      module: glslang(glsl, "comp", []),
      trials: [{ seed: 0, buffer: bytesOf(trapInput()), expected }],
      own: true,
      decisive: true,
      portable: true,
    };
  });
}
