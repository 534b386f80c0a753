import { readShaders } from "@nir/compiler";
import { arrayLength, clone, floatToBits, parse, type Shader, type Type, validate } from "@nir/core";
import { check, run } from "@nir/interp";
import { trapInput, traps } from "@nir/shaders";
import { generatedShaders } from "@nir-tools/fuzz";
import { expect, test } from "vitest";
import { compile } from "../../../examples/downstream-compiler/compile.js";

const PROGRAMS = Number(process.env.PROGRAMS ?? 40);

const REFUSED = {
  "traps/barriers.comp": "a barrier",
  "traps/row-major.comp": "a barrier",
  "traps/subgroup-before-branch.comp": "the subgroup operation",
};

test.each(traps())("$name gives the driver's buffer, or is refused by name", ({ name, spirv, expected }) => {
  if (name in REFUSED) return expect(() => compile(spirv())).toThrow(REFUSED[name]);
  const buffer = Uint32Array.from(trapInput());
  compile(spirv())({ buffers: { "0.0": buffer } });
  expect([...buffer]).toEqual(expected);
});

test("a value that only unreachable code reads again frees its local once", () => {
  const shader = parse(`shader: compute
    decl_struct Data block std430 { uint[4] words }
    decl_var ssbo Data data set=0 binding=0
    impl main {
      %data = deref_var &data
      %words = deref_struct &%data->words
      ${[0, 1, 2, 3].map((i) => `%p${i} = deref_array &%words[${i}]`).join("\n")}
      %early = @load_deref (%p0)
      @store_deref (%p3, %early)
      loop {
        %stop = @load_deref (%p0)
        %done = ieq %stop, %stop
        if %done {
          break
        }
      } continue {
        @store_deref (%p1, %early)
      }
      %a = @load_deref (%p1)
      %b = @load_deref (%p2)
      @store_deref (%p1, %b)
      @store_deref (%p2, %a)
    }`);
  const buffer = Uint32Array.of(3, 4, 5, 6);
  compile(shader)({ buffers: { "0.0": buffer } });
  expect([...buffer]).toEqual([3, 5, 4, 3]);
});

/** The words of a buffer of 32-bit members: small integers, and floats that are multiples of 1/16. */
function fill(words: number[], type: Type, offset: number, random: () => number): number[] {
  if (type.kind === "struct")
    for (const member of type.members) fill(words, member.type, offset + member.offset, random);
  else if (type.kind === "array")
    for (let i = 0; i < arrayLength(type); i++) fill(words, type.element, offset + i * type.stride, random);
  else {
    const count = type.kind === "matrix" ? type.stride : type.components;
    for (let i = 0; i < count; i++)
      words[offset / 4 + i] = type.base === "float" ? floatToBits((random() % 128) / 16 - 4, 32) : random() % 12;
  }
  return Array.from(words, (word) => word ?? 0);
}

function inputsFor(shader: Shader, seed: number) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return state >>> 16;
  };
  const contents = (modes) =>
    shader.variables
      .filter(({ mode }) => modes.includes(mode))
      .map((variable) => [variable, { u32: fill([], variable.type, 0, random) }]);
  const buffers = Object.fromEntries(contents(["ubo", "ssbo"]).map(([{ binding }, words]) => [`0.${binding}`, words]));
  return { seed, workgroups: [1, 1, 1], buffers, pushConstants: contents(["push_const"])[0]?.[1] };
}

/** The first word that the interpreter defines and the module gives otherwise. The sign of a NaN is the machine's choice. */
function firstDifference(shader: Shader, inputs, buffers: Record<string, Uint32Array>) {
  const isQuietNan = (word) => (word & 0x7fffffff) === 0x7fc00000;
  for (const [key, { u32 }] of Object.entries(run(shader, inputs).buffers)) {
    const at = u32.findIndex(
      (word, i) => word !== null && word !== buffers[key][i] && !(isQuietNan(word) && isQuietNan(buffers[key][i])),
    );
    if (at >= 0) return `word ${at} of ${key} is ${buffers[key][at]}, not ${u32[at]}`;
  }
  return undefined;
}

test(`${PROGRAMS} generated shaders give what the interpreter does`, { timeout: 3_600_000 }, () => {
  const counts = { bitForBit: 0, withinRounding: 0, illConditioned: 0 };
  const cooperative = ["exchange", "subgroup", "shuffles", "scan", "quadVote", "image", "texture", "zeroed"] as const;
  for (let seed = 1; seed <= PROGRAMS; seed++) {
    const [original] = generatedShaders(seed, ["compute"], false, cooperative);
    const inputs = inputsFor(original, seed);
    const buffers = Object.fromEntries(
      Object.entries(inputs.buffers).map(([key, { u32 }]) => [key, Uint32Array.from(u32)]),
    );
    const lowered = clone(original);
    compile(lowered)({ buffers, pushConstants: Uint32Array.from(inputs.pushConstants?.u32 ?? []) });
    validate(lowered);
    if (!firstDifference(original, inputs, buffers)) counts.bitForBit++;
    else {
      // Lowering may round differently. The checker judges that, and the module must then match the lowered shader.
      expect(firstDifference(lowered, inputs, buffers), `seed ${seed}`).toBeUndefined();
      const { verdict, summary } = check(original, lowered, { inputs, coverage: false });
      expect(verdict, `seed ${seed}: ${summary}`).not.toBe("different");
      counts[verdict === "same" ? "withinRounding" : "illConditioned"]++;
    }
  }
  if (process.env.PROGRAMS) console.log(counts);
  expect(counts.illConditioned).toBeLessThan(0.05 * PROGRAMS);
});

test("bindings that share bytes see each other's stores", () => {
  const source = `#version 460
    layout(binding = 0) buffer All { uint all[]; };
    layout(binding = 1) buffer Tail { uint tail[]; };
    void main() { all[1] = 7; tail[1] = tail[0] + tail.length(); }`;
  const words = Uint32Array.of(1, 2, 3);
  compile(readShaders(source, { fileName: "a.comp" })[0])({ buffers: { "0.0": words, "0.1": words.subarray(1) } });
  expect([...words]).toEqual([1, 7, 9]);
});

test("WGSL keeps its division, shifts, conversions and bounds", () => {
  const source = `@group(0) @binding(0) var<storage, read_write> d: array<i32>;
    @compute @workgroup_size(1) fn main() {
      let least = d[0]; let minus = d[1]; let zero = d[2]; let far = d[3];
      var few = array(10, 20, 30);
      few[far] += 1;
      d[0] = least / minus; d[1] = least % minus; d[2] = far / zero; d[3] = i32(u32(far) % u32(zero));
      d[4] = 1i << u32(far); d[5] = few[minus]; d[6] = i32(u32(f32(minus))); d[far] = vec3(4, 5, 6)[far];
    }`;
  const words = Int32Array.of(-(2 ** 31), -1, 0, 35, 9, 9, 9, 9);
  compile(readShaders(source, { fileName: "a.wgsl" })[0])({ buffers: { "0.0": words } });
  expect([...words]).toEqual([-(2 ** 31), 0, 35, 0, 8, 31, 0, 6]);
});
