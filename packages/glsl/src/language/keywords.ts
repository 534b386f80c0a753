import { BUFFERS, COMPUTE, GPU_SHADER_5, IMAGES, LEGACY, MEMORY_SCOPES, MODERN, type Needs } from "./dialect.js";

/** The qualifiers, as bits of a variable's `flags`. */
export const Qualifier = {
  precise: 0x1,
  invariant: 0x2,
  smooth: 0x4,
  flat: 0x8,
  noperspective: 0x10,
  pervertexEXT: 0x20,
  centroid: 0x40,
  sample: 0x80,
  const: 0x100,
  in: 0x200,
  out: 0x400,
  attribute: 0x800,
  varying: 0x1000,
  uniform: 0x2000,
  buffer: 0x4000,
  shared: 0x8000,
  lowp: 0x1_0000,
  mediump: 0x2_0000,
  highp: 0x4_0000,
  readonly: 0x8_0000,
  writeonly: 0x10_0000,
  restrict: 0x20_0000,
  volatile: 0x40_0000,
  coherent: 0x80_0000,
  devicecoherent: 0x100_0000,
  queuefamilycoherent: 0x200_0000,
  workgroupcoherent: 0x400_0000,
  subgroupcoherent: 0x800_0000,
  nonprivate: 0x1000_0000,
  nonuniformEXT: 0x2000_0000,
} as const;

// Groups of them, as plain numbers, which a bundler can inline or drop.
export const PRECISE = 0x1;
export const INVARIANT = 0x2;
/** `smooth` to `pervertexEXT`. */
export const INTERPOLATION = 0x3c;
/** `centroid` and `sample`. */
export const SAMPLING = 0xc0;
/** `const` to `shared`. */
export const STORAGE = 0xff00;
/** `lowp` to `highp`. */
export const PRECISION = 0x7_0000;
/** `readonly` to `nonprivate`. */
export const MEMORY = 0x1ff8_0000;

export const NONUNIFORM = 0x2000_0000;

function declareKeywords(): [Needs, string][] {
  return [
    ["", "break continue do for while if else discard return struct precision true false"],
    ["", "const uniform in out inout invariant lowp mediump highp"],
    [MODERN, "switch case default layout centroid flat smooth"],
    [LEGACY, "attribute varying"],
    ["330 NV_shader_noperspective_interpolation", "noperspective"],
    ["es320 400 ARB_gpu_shader5 OES_shader_multisample_interpolation", "sample"],
    [GPU_SHADER_5, "precise"],
    [BUFFERS, "buffer"],
    [COMPUTE, "shared"],
    [IMAGES, "coherent volatile restrict readonly writeonly"],
    [MEMORY_SCOPES, "devicecoherent queuefamilycoherent workgroupcoherent subgroupcoherent nonprivate"],
    ["EXT_nonuniform_qualifier", "nonuniformEXT"],
    ["EXT_fragment_shader_barycentric", "pervertexEXT"],
    ["EXT_demote_to_helper_invocation", "demote"],
    ["EXT_terminate_invocation", "terminateInvocation"],
  ];
}

/** Words that are no names, even where they are not keywords. */
function declareReserved(): [Needs, string][] {
  return [
    [
      "",
      `asm class union enum typedef template this goto inline noinline volatile public static extern external interface
      long short half fixed unsigned input output hvec2 hvec3 hvec4 fvec2 fvec3 fvec4 sampler3DRect sizeof cast
      namespace using switch default flat attribute varying double dvec2 dvec3 dvec4 superp sampler1D sampler3D
      sampler1DShadow sampler2DShadow sampler2DRect sampler2DRectShadow`,
    ],
    ["es100-100", "packed"],
    [MODERN, "common partition active filter noperspective"],
    ["es300 400", "patch sample subroutine"],
    ["es300 420", "resource atomic_uint coherent restrict readonly writeonly image2D image3D imageCube"],
  ];
}

function tabulate(rows: [Needs, string][]): Map<string, Needs> {
  const table = new Map<string, Needs>();
  for (const [needs, words] of rows) for (const word of words.split(/\s+/)) table.set(word, needs);
  return table;
}

let keywords: Map<string, Needs> | undefined;
let reserved: Map<string, Needs> | undefined;

/** Where a word is a keyword, if anywhere. Types are not among them. */
export function keywordNeeds(word: string): Needs | undefined {
  keywords ??= tabulate(declareKeywords());
  return keywords.get(word);
}

export function reservedNeeds(word: string): Needs | undefined {
  reserved ??= tabulate(declareReserved());
  return reserved.get(word);
}

/** The bits that a keyword stands for, or 0 if it is no qualifier. */
export function qualifierBits(keyword: string): number {
  return keyword === "inout" ? Qualifier.in | Qualifier.out : (Qualifier[keyword as keyof typeof Qualifier] ?? 0);
}

/** The first qualifier among some bits. */
export function qualifierName(bits: number): string {
  return Object.keys(Qualifier).find((name) => qualifierBits(name) & bits)!;
}
