import { evaluateSpecConstant, NirError, type Shader, type SpecValues, type Stage } from "@nir/core";
import type { Inputs } from "../inputs/format.js";
import { mix, profileOf } from "../inputs/seeded.js";

const MAX_INVOCATIONS = 2 ** 26;

const PRIMITIVE_VERTICES = { points: 1, lines: 2, lines_adjacency: 4, triangles: 3, triangles_adjacency: 6 };

/** A position in a box from its number, x fastest. */
export function coordinate(number: number, box: readonly number[], axis: number): number {
  const below = axis === 0 ? 1 : axis === 1 ? box[0] : box[0] * box[1];
  return Math.floor(number / below) % box[axis];
}

/**
 * Which invocations a run has. They are numbered from zero, group after group. A group is a workgroup or a patch, or in
 * the other stages one subgroup. A fragment's number is four times its quad's, plus its place in the quad.
 */
export class Launch {
  readonly stage: Stage;
  readonly seed: number;
  /** Whether invocations share memory and barriers. */
  readonly cooperative: boolean;
  readonly workgroups: readonly number[];
  /** The id of the first workgroup that runs. The dispatch also has those before it. */
  readonly firstWorkgroup: readonly number[];
  readonly workgroupSize: readonly number[];
  readonly groupSize: number;
  readonly invocations: number;
  /** The vertices of an input primitive or patch, and the invocations that each primitive gets. */
  readonly verticesIn: number = 1;
  readonly perPrimitive: number = 1;
  /** The rows of the outputs that a cooperative group owns, or else an invocation. */
  readonly rows: number = 1;
  /** Whether quads exist for a sample to take derivatives over. */
  readonly hasDerivatives: boolean;
  /** The pixels, and the fragment coordinate of their corner. */
  readonly width: number;
  readonly height: number;
  readonly origin: readonly number[];
  /** Whether every quad belongs to a primitive of its own, with seeded coverage and facing. */
  readonly scattered: boolean;
  private readonly squareQuads: boolean;

  constructor(
    shader: Shader,
    private readonly inputs: Inputs,
    spec: SpecValues,
    subgroupSize: number,
  ) {
    const { stage, info } = shader;
    const seed = inputs.seed ?? 0;
    const profile = profileOf(seed);
    const isDispatch = stage === "compute" || stage === "task" || stage === "mesh";
    this.stage = stage;
    this.seed = seed;
    this.cooperative = isDispatch || stage === "tess_ctrl";
    this.workgroups = [0, 1, 2].map((axis) =>
      isDispatch ? ((inputs.workgroups ?? profile.workgroups)[axis] ?? 1) : 1,
    );
    this.firstWorkgroup = [0, 1, 2].map((axis) => inputs.firstWorkgroup?.[axis] ?? 0);
    this.workgroupSize = [0, 1, 2].map((axis) => {
      const length = info.workgroupSize?.[axis] ?? 1;
      return typeof length === "number" ? length : Number(evaluateSpecConstant(length, spec)[0]);
    });
    this.squareQuads = info.derivativeGroup === "quads";
    this.hasDerivatives = stage === "fragment" || !!info.derivativeGroup;
    this.scattered = !inputs.size;
    [this.width, this.height] = inputs.size ?? [8, Math.max(4, subgroupSize / 8)];
    this.origin =
      inputs.origin ?? [0, 1].map((axis) => (this.scattered && seed ? 2 * ((mix(seed, axis) >>> 8) % 12) : 0));
    this.groupSize = subgroupSize;
    this.invocations = inputs.vertices ?? profile.vertices;
    if (isDispatch) {
      this.groupSize = this.workgroupSize.reduce((a, b) => a * b);
      this.invocations = this.workgroups.reduce((a, b) => a * b, this.groupSize);
      this.rows = Math.max(info.mesh.maxVerticesOut || 256, info.mesh.maxPrimitivesOut || 256);
    } else if (stage === "tess_ctrl") {
      this.rows = this.groupSize = this.invocations = this.perPrimitive = info.tess.tcsVerticesOut || 4;
      this.verticesIn = inputs.vertices ?? this.rows;
    } else if (stage === "tess_eval") {
      this.verticesIn = info.tess.primitiveMode === "quads" ? 4 : 3;
      this.perPrimitive = this.invocations;
    } else if (stage === "geometry") {
      this.verticesIn = PRIMITIVE_VERTICES[info.gs.inputPrimitive ?? "triangles"];
      this.perPrimitive = info.gs.invocations || 1;
      this.invocations = (inputs.vertices ?? Math.min(profile.vertices, 8)) * this.perPrimitive;
      // The last row takes what is written after the last vertex.
      this.rows = (info.gs.verticesOut || 256) + 1;
    } else if (stage === "fragment") this.invocations = Math.ceil(this.width / 2) * Math.ceil(this.height / 2) * 4;
    if (!this.groupSize) throw new NirError("input", "the workgroup has no invocations");
    if (this.invocations > MAX_INVOCATIONS)
      throw new NirError("input", `a run may have ${MAX_INVOCATIONS} invocations, not ${this.invocations}`);
  }

  get groups(): number {
    return Math.ceil(this.invocations / this.groupSize);
  }

  /** The rows that the outputs have in all. */
  get totalRows(): number {
    return this.rows * (this.cooperative ? this.groups : this.invocations);
  }

  /** An invocation's position in its workgroup. Square quads take two rows at a time. */
  localId(invocation: number, axis: number): number {
    const local = invocation % this.groupSize;
    if (!this.squareQuads || axis === 2) return coordinate(local, this.workgroupSize, axis);
    const quads = [this.workgroupSize[0] / 2, this.workgroupSize[1] / 2];
    return 2 * coordinate(local >> 2, quads, axis) + ((local >> axis) & 1);
  }

  pixelX(invocation: number): number {
    return ((invocation >> 2) % ((this.width + 1) >> 1)) * 2 + (invocation & 1);
  }

  pixelY(invocation: number): number {
    return Math.floor((invocation >> 2) / ((this.width + 1) >> 1)) * 2 + ((invocation >> 1) & 1);
  }

  invocationAt(x: number, y: number): number {
    return ((y >> 1) * ((this.width + 1) >> 1) + (x >> 1)) * 4 + (y & 1) * 2 + (x & 1);
  }

  /** Whether a fragment starts live rather than as a helper. */
  isCovered(invocation: number): boolean {
    const x = this.pixelX(invocation);
    const y = this.pixelY(invocation);
    if (x >= this.width || y >= this.height) return false;
    if (this.inputs.coverage) return this.inputs.coverage[y * this.width + x];
    // Some shaders only have a meaning without helpers.
    if (!this.scattered || this.seed % 8 === 0) return true;
    const hash = mix(mix(this.seed, 2), invocation >> 2) >>> 8;
    const mask = hash & 16 ? 15 : hash & 15 || 15;
    return ((mask >> (invocation & 3)) & 1) === 1;
  }

  isFrontFacing(invocation: number): boolean {
    return !this.scattered || !this.seed || (mix(mix(this.seed, 3), invocation >> 2) & 256) === 0;
  }

  /** The number of the primitive or patch that an invocation works on. */
  primitive(invocation: number): number {
    if (this.stage === "fragment") return this.scattered ? invocation >> 2 : 0;
    return Math.floor(invocation / this.perPrimitive);
  }

  describe(invocation: number): string {
    const { stage, groupSize } = this;
    if (stage === "fragment")
      return `lane ${invocation}, pixel (${this.pixelX(invocation)}, ${this.pixelY(invocation)})`;
    if (this.cooperative && this.groups > 1)
      return `lane ${invocation % groupSize} of workgroup ${Math.floor(invocation / groupSize)}`;
    return `lane ${invocation}`;
  }
}
