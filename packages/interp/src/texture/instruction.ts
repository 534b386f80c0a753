import {
  aluScalarEvaluator,
  type BitSize,
  bitsToFloat,
  bitsToInt,
  type DerefInstr,
  dimComponents,
  floatToBits,
  hasImplicitDerivatives,
  NirError,
  type TexInstr,
  texSrc,
  texSrcRole,
} from "@nir/core";
import { nudgeOnFace, nudgeSources } from "../alu/nudge.js";
import { quadHolds } from "../lanes/quad.js";
import type { Program } from "../machine/program.js";
import { HELPER, type Reg, type Wave } from "../machine/wave.js";
import { encode, F32, type Kind, kindOf, kindOfSized } from "../memory/kinds.js";
import { indexedHandles } from "../memory/resources.js";
import { faceCoordinate, faceGradient, faceOf } from "./cube.js";
import { contains, type ImageShape, querySize } from "./image.js";
import { Lookup } from "./sampling.js";
import { fetchAddress } from "./storage.js";

/** A source that is read as numbers. */
interface Operand {
  readonly regs: readonly Reg[];
  readonly bitSize: BitSize;
  readonly isFloat: boolean;
}

type Operands = Record<(typeof OPERAND_KINDS)[number], Operand | undefined>;

const OPERAND_KINDS = [
  "coord",
  "projector",
  "comparator",
  "offset",
  "bias",
  "lod",
  "min_lod",
  "ms_index",
  "ddx",
  "ddy",
] as const;

/** The registers whose sum is a descriptor's handle. */
type Descriptor = readonly Reg[];

/** The greatest layer for which `face + 8·layer` is exact in a float. */
const MAX_EXACT_LAYER = 2 ** 20;

/** One component of a source in one lane, or `absent` if the instruction lacks it. */
function read(operand: Operand | undefined, wave: Wave, lane: number, component = 0, absent = 0): number {
  if (!operand || component >= operand.regs.length) return absent;
  const { regs, bitSize, isFloat } = operand;
  if (bitSize === 32) return isFloat ? wave.floats[regs[component] + lane] : wave.ints[regs[component] + lane];
  const bits = wave.get(regs[component], lane, bitSize) ?? 0;
  return isFloat ? bitsToFloat(bits, bitSize) : Number(bitsToInt(bits, bitSize));
}

function descriptor(program: Program, tex: TexInstr, role: "texture" | "sampler"): Descriptor {
  const deref = texSrc(tex, `${role}_deref`)?.def as DerefInstr | undefined;
  const given = texSrc(tex, `${role}_handle`) ?? texSrc(tex, `${role}_deref_intrinsic`);
  const offset = texSrc(tex, `${role}_offset`);
  const index = role === "texture" ? tex.params.textureIndex : tex.params.samplerIndex;
  const fixed = (): Reg => program.constant(indexedHandles(program.shader, program.resources, "uniform")(index));
  const start = deref ? program.pointers.get(deref)!.handle : given ? program.regs(given.def)[0] : fixed();
  return offset ? [start, program.regs(offset.def)[0]] : [start];
}

/** A texture instruction, prepared. */
class TextureAccess {
  private readonly lookup: Lookup;
  private readonly operands: Operands;
  /** The registers that must be defined in a lane for its result to be. */
  private readonly needed: Reg[] = [];
  private readonly coord: Operand | undefined;
  /** Whether the coordinate can be read in lanes that are no longer active. */
  private readonly isStrict: boolean;
  /** The components of the position or direction, and the registers that a whole quad must hold. */
  private readonly axes: number;
  private readonly differentiated: readonly Reg[];
  private readonly texture: Descriptor;
  private readonly sampler: Descriptor;
  private readonly shape: ImageShape;
  private readonly kind: Kind;
  private readonly result: readonly Reg[];
  /** A cube's direction, or a position; and its steps along x and then y. */
  private readonly vector = new Float64Array(3);
  private readonly gradients = [new Float64Array(3), new Float64Array(3)];
  private readonly given = new Float64Array(3);
  private lod = 0;

  constructor(
    private readonly program: Program,
    private readonly tex: TexInstr,
  ) {
    const { params, info } = tex;
    this.operands = Object.fromEntries(OPERAND_KINDS.map((kind) => [kind, undefined])) as Operands;
    for (const { kind, def } of tex.srcs) {
      if (kind === "plane") throw new NirError("unsupported", "the interpreter has no multi-planar images");
      if (texSrcRole(kind) === "descriptor") continue;
      const name = kind === "backend1" ? "coord" : kind === "backend2" ? "offset" : kind;
      const isFloat = info.coord === "float" && name !== "offset";
      const plain = program.regs(def);
      const regs =
        isFloat && program.options.nudge && kind !== "backend1" ? nudgeSources(program, plain, def.bitSize) : plain;
      this.operands[name as keyof Operands] = { regs, bitSize: def.bitSize, isFloat };
      this.needed.push(...regs);
    }
    this.coord = this.operands.coord;
    this.axes = dimComponents(params.dim);
    const position = this.coord?.regs.slice(0, params.loweredCube ? 2 : this.axes) ?? [];
    this.differentiated = [...position, ...(this.operands.projector?.regs ?? [])];
    this.isStrict = texSrc(tex, "backend1")?.def.op === "strict_wqm_coord_amd";
    this.texture = descriptor(program, tex, "texture");
    this.sampler = info.needsSampler ? descriptor(program, tex, "sampler") : [];
    this.kind = info.query
      ? kindOf(tex.op === "lod" ? "float" : "int", tex.bitSize)
      : kindOfSized(params.destType, tex.bitSize);
    this.shape = { dim: params.dim, base: info.query ? "float" : this.kind.base, storage: false };
    this.lookup = new Lookup(this.shape);
    this.result = program.regs(tex);
  }

  run(wave: Wave): void {
    const { lookup, result, tex, kind } = this;
    const { scene } = wave.execution;
    const { resources } = this.program;
    let knownTexture = -1;
    let knownSampler = -1;
    for (let i = 0; i < wave.count; i++) {
      const lane = wave.lanes[i];
      const texture = this.handle(this.texture, wave, lane);
      const sampler = this.handle(this.sampler, wave, lane);
      if (texture !== knownTexture || sampler !== knownSampler) {
        lookup.image = scene.image(resources.keyOf(texture), this.shape);
        lookup.sampler = scene.sampler(resources.keyOf(sampler), resources.keyOf(texture));
        [knownTexture, knownSampler] = [texture, sampler];
      }
      const skipped = tex.params.skipHelpers && wave.status[lane] === HELPER;
      const known = !skipped && this.isDefined(wave, lane) && this.compute(wave, lane);
      for (let c = 0; c < result.length; c++) {
        if (!known) wave.undef[result[c] + lane] = 1;
        else if (tex.params.isSparse && c === result.length - 1)
          wave.set(result[c], lane, Number(Math.max(this.lod, 0) < lookup.image.firstResident));
        else if (kind !== F32 || Number.isNaN(lookup.result[c]))
          wave.set(result[c], lane, encode(kind, lookup.result[c]));
        else {
          wave.floats[result[c] + lane] = lookup.result[c];
          wave.undef[result[c] + lane] = 0;
        }
      }
    }
  }

  private handle(regs: Descriptor, wave: Wave, lane: number): number {
    let handle = 0;
    for (let i = 0; i < regs.length; i++) handle += wave.need(regs[i], lane, "a descriptor index");
    return handle;
  }

  private isDefined({ undef }: Wave, lane: number): boolean {
    for (let i = 0; i < this.needed.length; i++) if (undef[this.needed[i] + lane]) return false;
    return true;
  }

  /** Fills in the lookup's result, and returns whether it is defined. */
  private compute(wave: Wave, lane: number): boolean {
    const { lookup, tex } = this;
    const { image, result } = lookup;
    this.lod = read(this.operands.lod, wave, lane);
    if (tex.info.coord === "int") return this.fetch(wave, lane);
    if (tex.op === "txs") {
      for (let c = 0; c < this.result.length; c++) result[c] = querySize(image, this.lod, c) ?? Number.NaN;
      return !Number.isNaN(result[0]);
    }
    if (!tex.info.coord) {
      result[0] = tex.op === "query_levels" ? image.levels : image.samples;
      return true;
    }
    if (!this.place(wave, lane) || !this.chooseLod(wave, lane)) return false;
    if (tex.op === "lod") result.set([lookup.level(this.lod), this.lod]);
    else if (tex.op === "tg4") lookup.gather(this.lod, tex.params.component, tex.params.gatherOffsets);
    else lookup.sample(this.lod);
    return true;
  }

  private fetch(wave: Wave, lane: number): boolean {
    const { image, result } = this.lookup;
    const { axes } = this;
    const position = this.coord!.regs.map(
      (_, c) => read(this.coord, wave, lane, c) + (c < axes ? read(this.operands.offset, wave, lane, c) : 0),
    );
    const sample = read(this.operands.ms_index, wave, lane);
    const at = fetchAddress(image, position, this.tex.params.isArray, this.lod, sample, wave, lane);
    if (!contains(image, at)) return false;
    result.set(image.texel(at));
    return true;
  }

  /** A component over the projector, rounded as a division in the shader would be. */
  private projected(operand: Operand | undefined, wave: Wave, lane: number, component = 0): number {
    const { projector } = this.operands;
    const value = read(operand, wave, lane, component);
    if (!projector) return value;
    return bitsToFloat(floatToBits(value / read(projector, wave, lane), projector.bitSize), projector.bitSize);
  }

  /** Reads a lane's direction, or its position from 0 to 1, into `vector`. */
  private readVector(wave: Wave, lane: number): void {
    const { dim, loweredCube } = this.tex.params;
    for (let c = 0; c < this.axes; c++) {
      const value = this.projected(this.coord, wave, lane, c);
      this.vector[c] = dim === "Rect" ? value / this.lookup.image.size[c] : loweredCube && c < 2 ? value - 1 : value;
    }
  }

  /** The layer that a float selects, before it is clamped. */
  private layerOf(value: number): number {
    if (this.program.options.hardware) return Math.trunc(value);
    return bitsToFloat(aluScalarEvaluator("fround_even", 32)!(floatToBits(value, 32))!, 32);
  }

  /** Sets the lookup's position, layer, offset and reference. */
  private place(wave: Wave, lane: number): boolean {
    const { lookup, vector, coord } = this;
    const { dim, loweredCube, isArray } = this.tex.params;
    const { hardware, portableCubes } = this.program.options;
    const { axes } = this;
    this.readVector(wave, lane);
    for (let axis = 0; axis < 3; axis++) lookup.position[axis] = vector[axis];
    let layer = isArray && !loweredCube && coord!.regs.length > axes ? this.layerOf(read(coord, wave, lane, axes)) : 0;
    let face = 0;
    if (loweredCube) {
      const combined = Math.floor(hardware && hardware.gfxLevel <= 8 ? Math.max(vector[2], 0) : vector[2]);
      layer = Math.floor(combined / 8);
      face = combined - 8 * layer;
    } else if (dim === "Cube") {
      if (portableCubes && Math.abs(layer) > MAX_EXACT_LAYER) return false;
      face = faceOf(vector);
      for (let axis = 0; axis < 2; axis++) lookup.position[axis] = faceCoordinate(face, vector, axis);
    }
    const faces = dim === "Cube" ? 6 : 1;
    lookup.layer = Math.min(Math.max(layer, 0), Math.floor(lookup.image.size[2] / faces) - 1) * faces + face;
    for (let axis = 0; axis < 3; axis++) lookup.offset[axis] = read(this.operands.offset, wave, lane, axis);
    const { comparator } = this.operands;
    lookup.reference = comparator && this.projected(comparator, wave, lane);
    return face < 6 && Number.isFinite(lookup.position[0] + lookup.position[1] + lookup.position[2] + lookup.layer);
  }

  /** The steps of the position across the quad. On a cube they are taken on the plane of this lane's face. */
  private quadGradients(wave: Wave, lane: number): boolean {
    const { vector, gradients, lookup } = this;
    const { dim, loweredCube } = this.tex.params;
    const onFace = dim === "Cube" && !loweredCube;
    for (const reg of this.differentiated) if (!quadHolds(wave, reg, lane, this.isStrict)) return false;
    // A device may also take the differences along the lane's own row and column. Their signs do not matter.
    const isFine = this.program.options.nudge && dim !== "Cube" && wave.execution.variation & 1;
    for (let corner = 0; corner < 3; corner++) {
      this.readVector(wave, (isFine ? lane : lane & ~3) ^ corner);
      if (onFace && this.program.options.portableCubes && faceOf(vector) !== lookup.layer % 6) return false;
      for (let axis = 0; axis < lookup.axes; axis++) {
        let value = onFace ? faceCoordinate(lookup.layer % 6, vector, axis) : vector[axis];
        if (dim === "Cube" && this.program.options.nudge) value = nudgeOnFace(value, wave.execution.variation);
        if (corner) gradients[corner - 1][axis] += value;
        else gradients[0][axis] = gradients[1][axis] = -value;
      }
    }
    return true;
  }

  private givenGradients(wave: Wave, lane: number): void {
    const { vector, lookup, given } = this;
    const { dim, loweredCube } = this.tex.params;
    for (let i = 0; i < 2; i++) {
      const gradient = this.gradients[i];
      for (let c = 0; c < 3; c++) given[c] = read(i ? this.operands.ddy : this.operands.ddx, wave, lane, c);
      for (let axis = 0; axis < lookup.axes; axis++) {
        if (dim === "Cube" && !loweredCube) gradient[axis] = faceGradient(lookup.layer % 6, vector, given, axis);
        else gradient[axis] = dim === "Rect" ? given[axis] / lookup.image.size[axis] : given[axis];
      }
    }
  }

  private chooseLod(wave: Wave, lane: number): boolean {
    const { tex, lookup } = this;
    const implicit = hasImplicitDerivatives(tex) && wave.execution.launch.hasDerivatives;
    if (implicit && !this.quadGradients(wave, lane)) return false;
    if (tex.op === "txd") this.givenGradients(wave, lane);
    if (implicit || tex.op === "txd") {
      let longest = 0;
      for (const gradient of this.gradients) {
        let square = 0;
        for (let axis = 0; axis < lookup.axes; axis++) square += (gradient[axis] * lookup.image.size[axis]) ** 2;
        longest = Math.max(longest, square);
      }
      this.lod = Math.log2(longest) / 2;
    }
    // A plain gather reads the first level, whatever the sampler says.
    if (tex.op !== "tg4" || implicit) this.lod += lookup.sampler.bias + read(this.operands.bias, wave, lane);
    this.lod = Math.max(this.lod, read(this.operands.min_lod, wave, lane, 0, -Infinity));
    return !Number.isNaN(this.lod);
  }
}

export function prepareTex(program: Program, tex: TexInstr): void {
  const access = new TextureAccess(program, tex);
  program.emit((wave) => access.run(wave));
  // A sample takes about as long as this many other instructions.
  program.segment.cost += 50;
}
