import {
  checkOptionRules,
  findAluInfo,
  forEachInstr,
  lowerRobustAccess,
  NirError,
  type OptionRules,
  rewriteAlu,
  rewriteIntrinsics,
  type Shader,
  suggestion,
  type Target,
  type TargetType,
  type TextureFeature,
} from "@nir/core";
import { type Expansions, expand } from "./alu/expansion.js";
import { aluExpansions } from "./alu/lower-alu.js";
import { lowerOpcodes } from "./alu/lower-opcodes.js";
import { packExpansions } from "./alu/lower-pack.js";
import { lowerAluToScalar, reductionExpansions } from "./alu/to-scalar.js";
import { repeat } from "./integers/apply.js";
import { optIdivConst } from "./integers/lower-idiv.js";
import { lowerInt64 } from "./integers/lower-int64.js";
import { checkShader } from "./require-core.js";
import { lowerLoadConstToScalar } from "./scalar/constants.js";
import { lowerIoToScalar } from "./scalar/io.js";
import { lowerPhisToScalar } from "./scalar/phis.js";
import { lowerBitSize } from "./sizes/bit-size.js";
import { lowerBoolToInt32 } from "./sizes/booleans.js";
import { movesBits } from "./subgroups/kinds.js";
import { lowerSubgroups, subgroupOperations } from "./subgroups/lower-subgroups.js";
import { lowerScan } from "./subgroups/scans.js";
import { lowerSubgroupsToScalar } from "./subgroups/to-scalar.js";
import { lowerTex } from "./textures/lower-tex.js";

type Lack = NonNullable<Target["lacks"]>[number];

const FEATURES: readonly (TargetType | TextureFeature)[] = [
  "bool1",
  "int8",
  "int16",
  "int64",
  "float16",
  "tex_projection",
  "tex_offsets",
  "tex_gather_offsets",
  "tex_gradients",
  "tex_implicit_lod",
  "tex_sizes",
];

function checkTarget(target: Target): void {
  const upTo = (most: number): OptionRules[string] => [
    `a whole number from 1 to ${most}`,
    (value) => Number.isInteger(value) && Number(value) >= 1 && Number(value) <= most,
  ];
  checkOptionRules(target, { vectorWidth: upTo(16), maxSubgroupSize: upTo(128), lacks: ["an array", Array.isArray] });
  const known: readonly string[] = [...FEATURES, ...subgroupOperations(), "shuffle", "ballot"];
  const unknown = target.lacks?.find((name) => !known.includes(name) && !findAluInfo(name));
  if (unknown === undefined) return;
  const reason = `${JSON.stringify(unknown)} is no type, ALU opcode, subgroup intrinsic or texture feature`;
  throw new NirError("usage", `in the target's lacks, ${reason}${suggestion(`${unknown}`, known)}`);
}

/** What only a target that lacks it has expanded. `lowerOpcodes` builds `frcp` and `ineg` from these, so one of each pair must stay. */
function lastResorts(lacks: (name: Lack) => boolean): Expansions {
  return {
    ...reductionExpansions(),
    ...(!lacks("frcp") && { fdiv: (b, x, y) => b.fmul(x, b.frcp(y)) }),
    ...(!lacks("ineg") && { isub: (b, x, y) => b.iadd(x, b.ineg(y)) }),
  };
}

/** The work of `lowerAlu` and `lowerPack` on what the target lacks, and on what cannot be split into narrower parts. */
function lowerFunctions(shader: Shader, lacks: (name: Lack) => boolean, isNarrow: boolean): boolean {
  const expansions = { ...aluExpansions(), ...packExpansions() };
  const forLacking = { ...expansions, ...lastResorts(lacks) };
  return rewriteAlu(shader, (b, alu) => {
    const { family, output } = alu.info;
    const table = lacks(alu.op) ? forLacking : isNarrow && output.components > 0 ? expansions : undefined;
    const expansion = table?.[family ?? alu.op];
    return expansion && expand(b, alu, expansion);
  });
}

function lowerArithmetic(shader: Shader, lacks: (name: Lack) => boolean): boolean {
  const int64 = lacks("int64");
  return [
    // The words of a 64-bit scan cannot be scanned apart.
    int64 &&
      rewriteIntrinsics(
        shader,
        (b, it) => !!it.indices.reductionOp && it.bitSize === 64 && !movesBits(it) && lowerScan(b, it),
      ),
    lowerSubgroups(shader),
    (int64 || lacks("udiv")) && optIdivConst(shader),
    // These two come before the general formulas, which would do the same work at the missing sizes.
    lowerBitSize(shader, { int8: lacks("int8"), int16: lacks("int16"), float16: lacks("float16") }),
    int64 && lowerInt64(shader),
    lowerOpcodes(shader),
  ].includes(true);
}

function lowerWidths(shader: Shader): boolean {
  return [lowerAluToScalar, lowerPhisToScalar, lowerSubgroupsToScalar, lowerIoToScalar]
    .map((pass) => pass(shader))
    .includes(true);
}

/**
 * Runs the lowerings of arithmetic, subgroups, textures and widths that a target needs, and keeps the target in
 * `info.target`, where the optimiser sees it. By default it is the one that is there. Lower memory and I/O first.
 * Throws an unsupported error if the shader needs an operation that the target lacks and that nothing can stand for.
 *
 *     lowerForTarget(shader, { vectorWidth: 1, lacks: ["int64", "udiv", "umod", "fsat", "tex_projection"] });
 */
export function lowerForTarget(shader: Shader, target: Target = shader?.info?.target ?? {}): boolean {
  checkShader(shader);
  checkTarget(target);
  const clamped = lowerRobustAccess(shader);
  const described = JSON.stringify(shader.info.target ?? {});
  const { vectorWidth, maxSubgroupSize } = target;
  const missing = new Set(target.lacks);
  const lacks = (name: Lack): boolean => missing.has(name);
  const kept = { vectorWidth, maxSubgroupSize, lacks: missing.size ? [...missing] : undefined };
  // A target that has everything is no different from none, and the text could not show it.
  const isEmpty = JSON.stringify(kept) === "{}";
  shader.info.target = isEmpty ? undefined : kept;
  if (isEmpty) return clamped || described !== "{}";
  const isNarrow = vectorWidth !== undefined;
  const changes = [
    lowerTex(shader, {
      projection: lacks("tex_projection"),
      offsets: lacks("tex_offsets"),
      gatherOffsets: lacks("tex_gather_offsets"),
      gradients: lacks("tex_gradients"),
      implicitLod: lacks("tex_implicit_lod"),
      sizes: lacks("tex_sizes"),
    }),
    // Each lowering may use what another removes, but none leads back to itself.
    repeat(() =>
      [
        lowerFunctions(shader, lacks, isNarrow),
        lowerArithmetic(shader, lacks),
        isNarrow && lowerWidths(shader),
      ].includes(true),
    ),
    lacks("bool1") && lowerBoolToInt32(shader),
    isNarrow && lowerLoadConstToScalar(shader),
  ];
  forEachInstr(shader, ({ op }) => {
    if (missing.has(op as Lack))
      throw new NirError("unsupported", `the target lacks ${op}, which nothing here can stand for`);
  });
  const lowered = changes.includes(true) || described !== JSON.stringify(kept);
  return lowered || clamped;
}
