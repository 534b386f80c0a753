import { bitsToFloat, type ConstValue, type IntrinsicInstr } from "@nir/core";
import { mix, mixText, profileOf, seededBits, unit } from "../inputs/seeded.js";
import type { Program } from "../machine/program.js";
import { eachLane, HELPER, type Reg, type Wave } from "../machine/wave.js";
import type { Place } from "../memory/access.js";
import { encode, type Kind, kindOf, readNumber, U32 } from "../memory/kinds.js";
import { coordinate } from "./launch.js";

/** The value of one component of a system value in one lane. */
type Reader = (wave: Wave, lane: number, component: number) => number | boolean;

const PREFIX = "SYSTEM_VALUE_";

/** Fragment inputs that some dumps have in place of a system value. */
export const FRAGMENT_SYSTEM_SLOTS = new Map([
  ["POS", "FRAG_COORD"],
  ["FACE", "FRONT_FACE"],
  ["PNTC", "POINT_COORD"],
  ["PRIMITIVE_ID", "PRIMITIVE_ID"],
  ["VIEW_INDEX", "VIEW_INDEX"],
]);

/** The other way round: these come from the stage before. */
const FROM_SLOTS = new Map([
  ["LAYER_ID", "LAYER"],
  ["TESS_LEVEL_OUTER", "TESS_LEVEL_OUTER"],
  ["TESS_LEVEL_INNER", "TESS_LEVEL_INNER"],
]);

/** Vulkan's standard positions of four samples, in sixteenths of a pixel from its centre. */
const SAMPLES = [-2, -6, 6, -2, -6, 2, 2, 6];

/** Only scattered quads are multisampled; a picture has one sample, at each pixel's centre. */
export function sampleOffset(
  wave: Wave,
  lane: number,
  axis: number,
  sample = integer(wave, lane, "SAMPLE_ID"),
): number {
  return wave.execution.launch.scattered ? SAMPLES[(sample & 3) * 2 + axis] / 16 : 0;
}

export function centroidOffset(wave: Wave, lane: number, axis: number): number {
  const mask = integer(wave, lane, "SAMPLE_MASK_IN") & 15;
  return mask === 15 || !mask ? 0 : sampleOffset(wave, lane, axis, 31 - Math.clz32(mask)) / 2;
}

function integer(wave: Wave, lane: number, name: string, component = 0): number {
  return systemBits(wave, lane, name, component, U32) as number;
}

function seededHash({ execution, firstInvocation }: Wave, lane: number, salt: number): number {
  return mix(mix(execution.launch.seed, salt), firstInvocation + lane);
}

/** Zero for the default seed, as in most draws. */
function base(salt: number): Reader {
  return ({ execution: { launch } }) => launch.seed && (mix(launch.seed, salt) >>> 8) % profileOf(launch.seed).integers;
}

function weights(noPerspective: boolean): Reader {
  return ({ execution, firstInvocation }, lane, c) => {
    const [i, j] = ([1, 2] as const).map((k) =>
      execution.varyings.weight(firstInvocation + lane, k, 0, 0, noPerspective),
    );
    return [1 - i - j, i, j][c];
  };
}

const fragCoord: Reader = ({ execution, firstInvocation }, lane, c) => {
  const { launch, program, varyings } = execution;
  const invocation = firstInvocation + lane;
  if (c > 1) return bitsToFloat(varyings.ramp(c + 10, invocation), 32);
  const centre = program.shader.info.fs.pixelCenterInteger ? 0 : 0.5;
  return launch.origin[c] + (c ? launch.pixelY(invocation) : launch.pixelX(invocation)) + centre;
};

const tessCoord: Reader = (wave, lane, c) => {
  const isTriangle = (wave.execution.program.shader.info.tess.primitiveMode ?? "triangles") === "triangles";
  const u = unit(seededHash(wave, lane, 20));
  const v = unit(seededHash(wave, lane, 21)) * (isTriangle ? 1 - u : 1);
  return [u, v, isTriangle ? 1 - u - v : 0][c];
};

const sampleMask: Reader = (wave, lane) => {
  const { launch } = wave.execution;
  if (!launch.isCovered(wave.firstInvocation + lane)) return 0;
  if (!launch.scattered || !launch.seed) return 1;
  const hash = seededHash(wave, lane, 22) >>> 8;
  return hash & 16 ? 1 : hash & 15 || 15;
};

const localId: Reader = (wave, lane, c) => wave.execution.launch.localId(wave.firstInvocation + lane, c);
const workgroupId: Reader = ({ group, execution: { launch } }, _, c) =>
  launch.firstWorkgroup[c] + coordinate(group, launch.workgroups, c);
const workgroupSize: Reader = ({ execution }, _, c) => execution.launch.workgroupSize[c];

const READERS: Readonly<Record<string, Reader>> = {
  VERTEX_ID: (wave, lane) => integer(wave, lane, "VERTEX_ID_ZERO_BASE") + integer(wave, lane, "FIRST_VERTEX"),
  VERTEX_ID_ZERO_BASE: (wave, lane) => wave.firstInvocation + lane,
  FIRST_VERTEX: (wave, lane) => (wave.execution.launch.invocations > 6 ? base(30)(wave, lane, 0) : 0),
  BASE_VERTEX: () => 0,
  INSTANCE_INDEX: (wave, lane) => integer(wave, lane, "INSTANCE_ID") + integer(wave, lane, "BASE_INSTANCE"),
  INSTANCE_ID: base(31),
  BASE_INSTANCE: base(32),
  DRAW_ID: base(33),
  VIEW_INDEX: base(34),
  DEVICE_INDEX: base(35),
  INVOCATION_ID: ({ execution, firstInvocation }, lane) => (firstInvocation + lane) % execution.launch.perPrimitive,
  PRIMITIVE_ID: (wave, lane) => wave.execution.launch.primitive(wave.firstInvocation + lane) + +base(36)(wave, lane, 0),
  VERTICES_IN: ({ execution }) => execution.launch.verticesIn,
  TESS_COORD: tessCoord,
  FRAG_COORD: fragCoord,
  POINT_COORD: (wave, lane, c) => weights(true)(wave, lane, c + 1),
  BARYCENTRIC_PERSP_COORD: weights(false),
  BARYCENTRIC_LINEAR_COORD: weights(true),
  FRONT_FACE: ({ execution, firstInvocation }, lane) => execution.launch.isFrontFacing(firstInvocation + lane),
  FRONT_FACE_FSIGN: (wave, lane) => (integer(wave, lane, "FRONT_FACE") ? 1 : -1),
  SAMPLE_ID: (wave, lane) => (wave.execution.launch.scattered ? +base(37)(wave, lane, 0) & 3 : 0),
  SAMPLE_POS: (wave, lane, c) => 0.5 + sampleOffset(wave, lane, c),
  SAMPLE_MASK_IN: sampleMask,
  HELPER_INVOCATION: (wave, lane) => wave.status[lane] === HELPER,
  FULLY_COVERED: (wave, lane) => integer(wave, lane, "SAMPLE_MASK_IN") === (wave.execution.launch.scattered ? 15 : 1),
  FRAG_SHADING_RATE: base(38),
  FRAG_SIZE: (wave, lane, c) => 1 + (+base(39 + c)(wave, lane, 0) & 1),
  FRAG_INVOCATION_COUNT: () => 1,
  LOCAL_INVOCATION_ID: localId,
  LOCAL_INVOCATION_INDEX: (wave, lane) =>
    [2, 1, 0].reduce((index, c) => index * +workgroupSize(wave, lane, c) + +localId(wave, lane, c), 0),
  GLOBAL_INVOCATION_ID: (wave, lane, c) =>
    integer(wave, lane, "WORKGROUP_ID", c) * +workgroupSize(wave, lane, c) + +localId(wave, lane, c),
  BASE_GLOBAL_INVOCATION_ID: () => 0,
  WORKGROUP_ID: workgroupId,
  NUM_WORKGROUPS: ({ execution: { launch } }, _, c) => launch.firstWorkgroup[c] + launch.workgroups[c],
  WORKGROUP_SIZE: workgroupSize,
  RAY_LAUNCH_ID: (wave, lane, c) => (c ? 0 : wave.firstInvocation + lane),
  RAY_LAUNCH_SIZE: ({ execution }, _, c) => (c ? 1 : execution.launch.invocations),
  // Each hit that is reported may shorten the ray.
  RAY_T_MAX: (wave, lane) => {
    const events = wave.execution.events.get(wave.firstInvocation + lane) ?? [];
    return (
      (1 + 3 * unit(seededHash(wave, lane, 23))) /
      (1 + events.filter(({ name }) => name === "report_ray_intersection").length)
    );
  },
  SUBGROUP_SIZE: (wave) => wave.width,
  SUBGROUP_INVOCATION: (_, lane) => lane,
  SUBGROUP_ID: (wave) => wave.firstLocal / wave.width,
  NUM_SUBGROUPS: (wave) => Math.ceil(wave.execution.launch.groupSize / wave.width),
};

/** From the lanes below this one, this lane's bit, and all lanes. */
const MASKS: Readonly<Record<string, (below: bigint, own: bigint, all: bigint) => bigint>> = {
  SUBGROUP_EQ_MASK: (_, own) => own,
  SUBGROUP_GE_MASK: (below, _, all) => all ^ below,
  SUBGROUP_GT_MASK: (below, own, all) => all ^ below ^ own,
  SUBGROUP_LE_MASK: (below, own) => below | own,
  SUBGROUP_LT_MASK: (below) => below,
};

/** These are seeded, unless they are given. */
const OF_RAYS = [
  "RAY_WORLD_ORIGIN",
  "RAY_WORLD_DIRECTION",
  "RAY_OBJECT_ORIGIN",
  "RAY_OBJECT_DIRECTION",
  "RAY_T_MIN",
  "RAY_HIT_KIND",
  "RAY_FLAGS",
  "RAY_GEOMETRY_INDEX",
  "RAY_INSTANCE_CUSTOM_INDEX",
];

/** The names that the `systemValues` input takes. */
export function systemValueNames(): string[] {
  return [...Object.keys(READERS), ...FROM_SLOTS.keys(), ...OF_RAYS];
}

/** One component of a system value. One that the interpreter does not know is seeded. */
export function systemBits(
  wave: Wave,
  lane: number,
  name: string,
  component: number,
  kind: Kind,
): ConstValue | undefined {
  const { scene, launch, varyings, program } = wave.execution;
  const { systemValues } = scene.inputs;
  const given = systemValues && Object.hasOwn(systemValues, name) ? [systemValues[name]].flat()[component] : undefined;
  if (given !== undefined && given !== null) return encode(kind, readNumber(given)!);
  if (Object.hasOwn(READERS, name)) return encode(kind, Number(READERS[name](wave, lane, component)));
  if (Object.hasOwn(MASKS, name)) {
    const own = 1n << BigInt(lane);
    const mask = MASKS[name](own - 1n, own, (1n << BigInt(wave.width)) - 1n);
    return encode(kind, mask >> BigInt(component * kind.bitSize));
  }
  const family = FROM_SLOTS.get(name);
  if (!family) return seededBits(profileOf(launch.seed), mix(mixText(launch.seed, name), component), kind);
  const vertex = launch.stage === "fragment" ? 3 * launch.primitive(wave.firstInvocation + lane) : 0;
  return varyings.atVertex({ resource: program.resources.get("input", family), offset: component * 4, kind }, vertex);
}

export function setSystemValue(wave: Wave, reg: Reg, lane: number, name: string, component: number, kind: Kind): void {
  wave.set(reg, lane, systemBits(wave, lane, name, component, kind));
  if (wave.follower?.lane === lane) wave.follower.loadedSystemValue(reg, name, component, kind);
}

export function prepareSystemValue(
  program: Program,
  instr: IntrinsicInstr,
  slot: string = instr.info.systemValue!,
): void {
  const name = slot.replace(PREFIX, "");
  const kind = kindOf(instr.info.result?.type ?? "uint", instr.bitSize);
  for (const [c, reg] of program.regs(instr).entries())
    program.emit(eachLane((wave, lane) => setSystemValue(wave, reg, lane, name, c, kind)));
}

/** Loads from a `system` variable. */
export function loadSystemValue(program: Program, { pointer, offsets, kind }: Place, regs: readonly Reg[]): void {
  const size = Math.max(kind.bytes, 4);
  program.emit((wave) => {
    if (!wave.count) return;
    const name = program.resources.of(wave.need(pointer.handle, wave.lanes[0], "a pointer"))!.name.replace(PREFIX, "");
    for (const lane of wave.lanes.subarray(0, wave.count)) {
      const start = wave.need(pointer.offset, lane, "an index");
      for (let c = 0; c < regs.length; c++)
        setSystemValue(wave, regs[c], lane, name, (start + offsets[c]) / size, kind);
    }
  });
}
