// Storage images and input attachments. Outside the image, a load is undefined and a store does nothing.
import {
  type BaseType,
  bitsToInt,
  type ConstValue,
  type DerefInstr,
  dimComponents,
  dimInfo,
  findAtomicInfo,
  findSizedType,
  type ImageType,
  type IntrinsicInstr,
  imageType,
  scalarType,
} from "@nir/core";
import type { Preparer, Preparers } from "../machine/intrinsics.js";
import type { Program } from "../machine/program.js";
import { eachLane, HELPER, type Reg, type Wave } from "../machine/wave.js";
import { atomicStep } from "../memory/access.js";
import { atomicOperands } from "../memory/intrinsics.js";
import { decode, encode, type Kind, kindOf } from "../memory/kinds.js";
import { indexedHandles } from "../memory/resources.js";
import { contains, type Image, querySize, type TexelAddress } from "./image.js";
import { Format, StorageImage } from "./storage-image.js";

/** The texel that whole-number coordinates name. An attachment's are relative to the fragment, and wrap round. */
export function fetchAddress(
  image: Image,
  position: readonly number[],
  isArray: boolean,
  level: number,
  sample: number,
  { execution: { launch }, firstInvocation }: Wave,
  lane: number,
): TexelAddress {
  const { dim } = image.shape;
  const axes = dimComponents(dim);
  let x = position[0];
  let y = axes > 1 ? position[1] : 0;
  if (dimInfo(dim).subpass) {
    x = (x + launch.origin[0] + launch.pixelX(firstInvocation + lane)) % image.size[0];
    y = (y + launch.origin[1] + launch.pixelY(firstInvocation + lane)) % image.size[1];
  }
  return { level, x, y, z: axes > 2 ? position[2] : isArray ? position[axes] : 0, sample };
}

/** The type of an image that has no deref, from what the intrinsic says of it. */
function statedType({ indices, info, srcs, bitSize }: IntrinsicInstr): ImageType {
  const { imageDim, imageArray, format, destType, srcType, atomicOp } = indices;
  const encoding = { sint: "int", uint: "uint" }[format!.split("_")[1]] as BaseType | undefined;
  const isFloat = format!.endsWith("float") || findAtomicInfo(atomicOp ?? "")?.type === "float";
  const base = findSizedType(destType ?? srcType)?.base ?? encoding ?? (isFloat ? "float" : "uint");
  const isWide = (srcs[info.storedSrc]?.def.bitSize ?? bitSize) === 64;
  return imageType("storage", imageDim!, { arrayed: imageArray, element: scalarType(base, isWide ? 64 : 32), format });
}

/** An image intrinsic, prepared. Its first source is a deref, an index or a handle. */
class ImageAccess {
  readonly kind: Kind;
  private readonly type: ImageType;
  private readonly source: Reg;
  private readonly handleOf: (source: number) => number;
  private readonly format: Format;

  constructor(
    private readonly program: Program,
    private readonly instr: IntrinsicInstr,
  ) {
    const deref = instr.info.srcs[0].deref && (instr.srcs[0].def as DerefInstr);
    const isIndexed = instr.indices.rangeBase !== undefined;
    this.type = deref ? (deref.type as ImageType) : statedType(instr);
    this.source = deref ? program.pointers.get(deref)!.handle : program.src(instr, 0)[0];
    this.handleOf = isIndexed ? indexedHandles(program.shader, program.resources, "image") : (handle) => handle;
    const { element, format } = this.type;
    this.kind = kindOf(element.base, element.bitSize === 64 ? 64 : 32);
    this.format = new Format(format === "none" ? instr.indices.format! : format);
  }

  private key(wave: Wave, lane: number): string {
    return this.program.resources.keyOf(this.handleOf(wave.need(this.source, lane, "a descriptor index")));
  }

  /** The image as it was before the run. A query needs no more, and may not know the type of its texels. */
  image(wave: Wave, lane: number): Image {
    return wave.execution.scene.image(this.key(wave, lane), {
      dim: this.type.dim,
      base: this.kind.base,
      storage: true,
    });
  }

  open(wave: Wave, lane: number): StorageImage {
    const { execution } = wave;
    const key = this.key(wave, lane);
    let storage = execution.images.get(key);
    if (!storage) {
      const { dim, arrayed } = this.type;
      const image = this.image(wave, lane);
      const depth = arrayed || dim === "3D" ? image.size[2] : dim === "Cube" ? 6 : 1;
      const charge = (bytes: number): void => execution.charge(bytes, `image ${key}`);
      storage = new StorageImage(key, image, this.format, this.kind, depth, charge);
      execution.images.set(key, storage);
    }
    return storage;
  }

  /**
   * Makes a function that gives the offset of a lane's texel, or -1. `levelSrc` is the position of the source with the
   * level. With `writes`, an undefined coordinate in a live lane is a fault, since it could harm any texel.
   */
  locator(levelSrc: number | undefined, writes: boolean): (wave: Wave, lane: number, storage: StorageImage) => number {
    const { program, instr } = this;
    const { dim, arrayed } = this.type;
    const axes = dimComponents(dim) + Number(arrayed && dim !== "Cube");
    const source = (position: number, component = 0): [Reg, number] => [
      program.src(instr, position)[component],
      instr.srcs[position].def.bitSize,
    ];
    const zero: [Reg, number] = [program.constant(0), 32];
    // A level that a driver has no use for may be left undefined.
    const hasLevel = levelSrc !== undefined && instr.srcs[levelSrc].def.kind !== "undef";
    const sources = [hasLevel ? source(levelSrc) : zero, dimInfo(dim).multisampled ? source(2) : zero];
    for (let axis = 0; axis < axes; axis++) sources.push(source(1, axis));
    return (wave, lane, storage) => {
      if (writes && wave.status[lane] === HELPER) return -1;
      if (!writes && sources.some(([reg]) => wave.undef[reg + lane])) return -1;
      const [level, sample, ...position] = sources.map(
        ([reg, bitSize]) => bitsToInt(wave.need(reg, lane, "a coordinate"), bitSize === 16 ? 16 : 32) as number,
      );
      const at = fetchAddress(storage.image, position, arrayed, level, sample, wave, lane);
      return contains(storage.image, at) && at.z < storage.depth ? storage.offsetOf(at) : -1;
    };
  }
}

function convert(bits: ConstValue | undefined, from: Kind, to: Kind): ConstValue | undefined {
  return bits === undefined || from === to ? bits : encode(to, decode(from, bits));
}

const load: Preparer = (program, instr) => {
  const access = new ImageAccess(program, instr);
  const locate = access.locator(3, false);
  const regs = program.regs(instr);
  const channels = regs.length - Number(instr.op.endsWith("sparse_load"));
  const kind = kindOf(access.kind.base, instr.bitSize);
  program.emit(
    eachLane((wave, lane) => {
      const storage = access.open(wave, lane);
      const offset = locate(wave, lane, storage);
      for (let c = 0; c < regs.length; c++) {
        if (offset < 0) wave.set(regs[c], lane, undefined);
        else if (c >= channels)
          wave.set(regs[c], lane, encode(kindOf("uint", instr.bitSize), storage.image.firstResident));
        else wave.set(regs[c], lane, convert(storage.read(offset, c), storage.kind, kind));
      }
    }),
  );
};

const store: Preparer = (program, instr) => {
  const access = new ImageAccess(program, instr);
  const locate = access.locator(4, true);
  const regs = program.src(instr, 3);
  const kind = kindOf(access.kind.base, instr.srcs[3].def.bitSize);
  program.emit((wave) => {
    for (let i = 0; i < wave.count; i++) {
      const lane = wave.lanes[program.options.reverse ? wave.count - 1 - i : i];
      const storage = access.open(wave, lane);
      const offset = locate(wave, lane, storage);
      for (let c = 0; offset >= 0 && c < storage.channels; c++) {
        const bits = c < regs.length ? wave.get(regs[c], lane, kind.bitSize) : undefined;
        const kept = typeof bits === "number" ? storage.channelBits(Number(decode(kind, bits)), c) : bits;
        storage.memory.write(offset + c * storage.kind.bytes, storage.kind, kept);
        wave.execution.noteWriter(storage.memory, offset + c * storage.kind.bytes, storage.kind, wave, lane);
      }
    }
  });
};

const atomic: Preparer = (program, instr) => {
  const access = new ImageAccess(program, instr);
  const locate = access.locator(undefined, true);
  program.emit(
    eachLane((wave, lane) => {
      const storage = access.open(wave, lane);
      wave.memories[lane] = storage.memory;
      wave.offsets[lane] = locate(wave, lane, storage);
    }),
  );
  const [kind, operands] = atomicOperands(program, instr);
  program.emit(atomicStep(program, instr.indices.atomicOp!, kind, program.regs(instr)[0], operands));
};

function query(answer: (image: Image, level: number, component: number) => number | undefined): Preparer {
  return (program, instr) => {
    const access = new ImageAccess(program, instr);
    const level = instr.srcs.length > 1 ? program.src(instr, 1)[0] : program.constant(0);
    const kind = kindOf("uint", instr.bitSize);
    for (const [c, reg] of program.regs(instr).entries())
      program.emit(
        eachLane((wave, lane) => {
          const image = access.image(wave, lane);
          const value = wave.undef[level + lane] ? undefined : answer(image, wave.ints[level + lane], c);
          wave.set(reg, lane, value === undefined ? value : encode(kind, value));
        }),
      );
  };
}

/** A residency code is zero when every texel was resident. */
function residency(combine: (a: number, b: number) => number): Preparer {
  return (program, instr) => {
    const [a, b = a] = instr.srcs.map(({ def }) => program.regs(def)[0]);
    const [d] = program.regs(instr);
    program.emit(
      eachLane(({ words, undef }, lane) => {
        words[d + lane] = combine(words[a + lane], words[b + lane]);
        undef[d + lane] = undef[a + lane] | undef[b + lane];
      }),
    );
  };
}

const OPERATIONS = {
  load,
  sparse_load: load,
  store,
  atomic,
  atomic_swap: atomic,
  size: query(querySize),
  samples: query((image) => image.samples),
  levels: query((image) => image.levels),
};

export const imageIntrinsics: Preparers = {
  ...Object.fromEntries(
    ["image_deref_", "image_", "bindless_image_"].flatMap((prefix) =>
      Object.entries(OPERATIONS).map(([name, preparer]) => [prefix + name, preparer]),
    ),
  ),
  is_sparse_texels_resident: residency((code) => Number(code === 0)),
  sparse_residency_code_and: residency((a, b) => a | b),
};
