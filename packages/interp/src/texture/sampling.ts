// Filtering, as Vulkan specifies it, computed in doubles.
import { dimComponents } from "@nir/core";
import type { AddressMode, CompareOp, SamplerInput } from "../inputs/format.js";
import { acrossEdge } from "./cube.js";
import { extent, type Image, type ImageShape, type TexelAddress } from "./image.js";

export interface Sampler extends Required<SamplerInput> {
  /** Added to the level of detail. */
  readonly bias: number;
}

export const COMPARISONS: readonly CompareOp[] = [
  "never",
  "less",
  "equal",
  "less_equal",
  "greater",
  "not_equal",
  "greater_equal",
  "always",
];

/** A texel's index on one axis after the address mode; -1 for the border. */
function wrap(index: number, length: number, mode: AddressMode): number {
  if (index >= 0 && index < length) return index | 0;
  if (mode === "border") return -1;
  if (mode === "clamp") return index < 0 ? 0 : length - 1;
  const period = mode === "repeat" ? length : 2 * length;
  const place = Math.abs(index) < 2 ** 52 ? (index - Math.floor(index / period) * period) | 0 : 0;
  return place < length ? place : period - 1 - place;
}

/** One lookup at a time: set the fields, then call `sample` or `gather` and read `result`. */
export class Lookup {
  image!: Image;
  sampler!: Sampler;
  /** From 0 to 1 across the image, or across a cube's face. */
  readonly position = new Float64Array(3);
  /** Whole texels to add. */
  readonly offset = new Float64Array(3);
  /** For a cube, six times the cube's number plus the face. */
  layer = 0;
  /** The depth to compare with, if any. */
  reference: number | undefined = undefined;
  readonly result = new Float64Array(4);
  private readonly at: TexelAddress = { level: 0, x: 0, y: 0, z: 0, sample: 0 };
  private readonly first = new Float64Array(3);
  private readonly fraction = new Float64Array(3);

  /** Of the level that is being read. */
  private readonly extents = new Int32Array(3);
  /** The axes that are filtered. */
  readonly axes: number;
  private readonly isCube: boolean;
  private readonly isFloat: boolean;

  constructor({ dim, base }: ImageShape) {
    this.isCube = dim === "Cube";
    this.isFloat = base === "float";
    this.axes = this.isCube ? 2 : dimComponents(dim);
  }

  /** The level, perhaps between two, that a level of detail selects. */
  level(lod: number): number {
    const clamped = Math.min(Math.max(lod || 0, 0), this.image.levels - 1);
    const blends = this.sampler.mipFilter === "linear" && this.isFloat;
    return blends ? clamped : Math.ceil(clamped + 0.5) - 1;
  }

  sample(lod: number): void {
    const level = this.level(lod);
    const lower = Math.floor(level);
    for (let channel = 0; channel < 4; channel++) this.result[channel] = 0;
    this.filter(lower, 1 - (level - lower));
    if (level > lower) this.filter(lower + 1, level - lower);
  }

  /** `offsets` holds an x and a y for each result, which then takes the first texel of its own footprint. */
  gather(lod: number, channel: number, offsets: readonly number[] | undefined): void {
    const level = Math.round(this.level(lod));
    const gathered = [0, 0, 0, 0];
    this.footprint(level, true);
    for (let i = 0; i < 4; i++) {
      const x = this.first[0] + (offsets ? offsets[2 * i] : Number(i === 1 || i === 2));
      const y = this.first[1] + (offsets ? offsets[2 * i + 1] : Number(i < 2));
      this.result.fill(0);
      this.add(x, y, 0, 1);
      gathered[i] = this.result[this.reference === undefined ? channel : 0];
    }
    this.result.set(gathered);
  }

  private footprint(level: number, linear: boolean): void {
    const { axes, extents } = this;
    this.at.level = level;
    for (let axis = 0; axis < 3; axis++) {
      extents[axis] = extent(this.image, axis, level);
      const scaled = axis < axes ? this.position[axis] * extents[axis] - (linear ? 0.5 : 0) : 0;
      this.first[axis] = Math.floor(scaled) + (axis < axes ? this.offset[axis] : 0);
      this.fraction[axis] = linear ? scaled - Math.floor(scaled) : 0;
    }
  }

  private filter(level: number, share: number): void {
    const { first, fraction } = this;
    const linear = this.sampler.filter === "linear" && this.isFloat;
    this.footprint(level, linear);
    if (!linear && this.isCube) for (const axis of [0, 1]) first[axis] = wrap(first[axis], this.extents[0], "clamp");
    for (let corner = 0, corners = linear ? 1 << this.axes : 1; corner < corners; corner++) {
      let weight = share;
      for (let axis = 0; axis < 3; axis++) weight *= (corner >> axis) & 1 ? fraction[axis] : 1 - fraction[axis];
      if (weight) this.add(first[0] + (corner & 1), first[1] + ((corner >> 1) & 1), first[2] + (corner >> 2), weight);
    }
  }

  /** Adds a share of one texel to the result. */
  private add(x: number, y: number, z: number, weight: number): void {
    const { extents, at, sampler } = this;
    const width = extents[0];
    if (this.isCube) {
      this.addOnCube(Math.min(Math.max(x, -1), width), Math.min(Math.max(y, -1), width), width, weight);
      return;
    }
    at.x = wrap(x, width, sampler.address);
    at.y = wrap(y, extents[1], sampler.address);
    at.z = this.axes === 3 ? wrap(z, extents[2], sampler.address) : this.layer;
    this.accumulate(weight, at.x < 0 || at.y < 0 || at.z < 0);
  }

  /** Filtering is seamless. Beyond a corner, where there is no texel, is the mean of the three that meet there. */
  private addOnCube(x: number, y: number, size: number, weight: number): void {
    const { at, layer } = this;
    const insideX = wrap(x, size, "clamp");
    const insideY = wrap(y, size, "clamp");
    if (x !== insideX && y !== insideY) {
      this.addOnCube(insideX, y, size, weight / 3);
      this.addOnCube(x, insideY, size, weight / 3);
      this.addOnCube(insideX, insideY, size, weight / 3);
      return;
    }
    let face = layer % 6;
    at.x = insideX;
    at.y = insideY;
    if (x !== insideX || y !== insideY) [face, at.x, at.y] = acrossEdge(face, x, y, size);
    at.z = layer - (layer % 6) + face;
    this.accumulate(weight, false);
  }

  private accumulate(weight: number, isBorder: boolean): void {
    const { image, at, result, reference } = this;
    if (reference === undefined) {
      if (isBorder) return;
      const texel = image.texel(at);
      for (let channel = 0; channel < 4; channel++) result[channel] += weight * texel[channel];
      return;
    }
    const depth = isBorder ? 0 : image.texel(at)[0];
    // The bits of Vulkan's number for a comparison say whether it passes on less, equal and greater.
    const outcome = reference < depth ? 1 : reference === depth ? 2 : 4;
    if (COMPARISONS.indexOf(this.sampler.compare) & outcome) result[0] += weight;
  }
}
