import type { CommonInfo, FloatSize, InfoGroups, ShaderInfo } from "../../ir/info.js";
import type { Target } from "../../ir/target.js";
import { fieldKey, fieldText } from "../header.js";

const FLAG = 0;
const COUNT = 1;
const VERSION = 2;
/** Words between spaces. */
const WORDS = 3;
/** One line, `key_fp32: true`, for each size. */
const SIZES = 4;
/** Counts between spaces. */
const COUNTS = 5;

/** One of the kinds above, or the field's named values. */
type Kind = number | readonly string[];

type KindOf<T> = [T] extends [boolean]
  ? typeof FLAG
  : [T] extends [number]
    ? typeof COUNT
    : [T] extends [readonly FloatSize[]]
      ? typeof SIZES
      : [T] extends [readonly number[]]
        ? typeof COUNTS
        : [T] extends [readonly string[]]
          ? typeof WORDS
          : [T] extends [`${number}.${number}`]
            ? typeof VERSION
            : readonly T[];

type Kinds<Group> = { [Field in keyof Group]-?: KindOf<NonNullable<Group[Field]>> };

const LAYOUT = ["any", "greater", "less", "unchanged"] as const;

/** The type holds this table to the interfaces: a field that is missing here does not compile. */
const FIELDS: { [Group in keyof InfoGroups]: Kinds<InfoGroups[Group]> } & {
  common: Kinds<CommonInfo>;
  target: Kinds<Target>;
} = {
  fs: {
    originUpperLeft: FLAG,
    originLowerLeft: FLAG,
    pixelCenterInteger: FLAG,
    earlyFragmentTests: FLAG,
    earlyAndLateFragmentTests: FLAG,
    postDepthCoverage: FLAG,
    depthReplacing: FLAG,
    depthLayout: LAYOUT,
    stencilReplacing: FLAG,
    stencilFrontLayout: LAYOUT,
    stencilBackLayout: LAYOUT,
    pixelInterlockOrdered: FLAG,
    pixelInterlockUnordered: FLAG,
    sampleInterlockOrdered: FLAG,
    sampleInterlockUnordered: FLAG,
    shadingRateInterlockOrdered: FLAG,
    shadingRateInterlockUnordered: FLAG,
    requireFullQuads: FLAG,
    usesSampleShading: FLAG,
  },
  gs: {
    inputPrimitive: ["points", "lines", "lines_adjacency", "triangles", "triangles_adjacency"],
    invocations: COUNT,
    outputPrimitive: ["points", "line_strip", "triangle_strip"],
    verticesOut: COUNT,
  },
  tess: {
    tcsVerticesOut: COUNT,
    primitiveMode: ["triangles", "quads", "isolines"],
    spacing: ["equal", "fractional_odd", "fractional_even"],
    ccw: FLAG,
    pointMode: FLAG,
  },
  mesh: {
    maxVerticesOut: COUNT,
    maxPrimitivesOut: COUNT,
    primitiveType: ["points", "lines", "triangles"],
  },
  floatControls: {
    denormPreserve: SIZES,
    denormFlushToZero: SIZES,
    signedZeroInfNanPreserve: SIZES,
    roundingModeRte: SIZES,
    roundingModeRtz: SIZES,
  },
  spirv: {
    version: VERSION,
    memoryModel: ["vulkan"],
    capabilities: WORDS,
    extensions: WORDS,
    terminateInvocation: FLAG,
    executionModel: COUNT,
    fastMath16: COUNT,
    fastMath32: COUNT,
    fastMath64: COUNT,
  },
  target: { vectorWidth: COUNT, maxSubgroupSize: COUNT, lacks: WORDS },
  common: {
    hasTransformFeedbackVaryings: FLAG,
    derivativeGroup: ["quads", "linear"],
    quadDerivatives: FLAG,
    subgroupUniformControlFlow: FLAG,
    maximallyReconverges: FLAG,
    sharedSize: COUNT,
    scratchSize: COUNT,
    pushConstantSize: COUNT,
    taskPayloadSize: COUNT,
    constantData: COUNTS,
    textureSlots: COUNT,
    imageSlots: COUNT,
    numInputs: COUNT,
    numOutputs: COUNT,
    aluLowered: FLAG,
    robustAccess: FLAG,
    fromWgsl: FLAG,
    requiredSubgroupSize: COUNT,
  },
};

/** What a line's text means, if it is a value of the field. */
function fieldValue(field: string, kind: Kind, text: string): unknown {
  if (typeof kind === "object") return kind.find((name) => fieldText(field, name) === text);
  if (kind === FLAG) return text === "true" ? true : text === "false" ? false : undefined;
  if (kind === COUNT) return text.trim() && Number(text) >>> 0 === Number(text) ? Number(text) >>> 0 : undefined;
  if (kind === VERSION) return /^\d+\.\d+$/.test(text) ? text : undefined;
  const words = text.match(/\S+/g) ?? undefined;
  if (kind === WORDS) return words;
  const counts = words?.map((word) => fieldValue(field, COUNT, word));
  return counts?.includes(undefined) ? undefined : counts;
}

type Row = readonly [group: string, field: string, kind: Kind, size?: FloatSize];

const BY_KEY = /* @__PURE__ */ (() => {
  const rows = new Map<string, Row>();
  for (const [group, fields] of Object.entries(FIELDS)) {
    for (const [field, kind] of Object.entries<Kind>(fields)) {
      const key = fieldKey(group, field);
      if (kind === SIZES) for (const size of [16, 32, 64] as const) rows.set(key + size, [group, field, kind, size]);
      else rows.set(key, [group, field, kind]);
    }
  }
  return rows;
})();

/** Sets the field that a line states, and tells whether there is one. */
function setField(info: ShaderInfo, [group, field, kind, size]: Row, text: string): boolean {
  const fields = (info[group as keyof InfoGroups] ?? info) as Record<string, unknown>;
  if (size && text !== "true") return false;
  const value = size ? [...((fields[field] as FloatSize[] | undefined) ?? []), size] : fieldValue(field, kind, text);
  if (value === undefined) return false;
  if (group === "target") info.target = { ...info.target, [field]: value };
  else fields[field] = value;
  return true;
}

/** Sets the fields that the lines of a header state, and keeps the other lines as they are. */
export function readHeader(info: ShaderInfo, header: ReadonlyMap<string, string>): void {
  const unknown = new Map<string, string>();
  for (const [key, text] of header) {
    const row = BY_KEY.get(key);
    if (!row || !setField(info, row, text)) unknown.set(key, text);
  }
  info.unknownLines = unknown;
}
