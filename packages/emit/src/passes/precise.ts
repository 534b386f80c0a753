// A language with no `precise` lets a compiler regroup and fuse any arithmetic. It cannot do so across an integer
// operation on a float's bits, if it does not know that the operation changes nothing:
//
//   precise a * b + c    becomes    hide(hide(a * b) + c),  where hide(x) is bitcast<f32>(bitcast<u32>(x) ^ zero)
import {
  type AluInstr,
  atStart,
  Builder,
  chaseSrc,
  cursorBlock,
  type Def,
  type DerefInstr,
  Flag,
  identitySwizzle,
  isReadOnlyMode,
  rewriteAlu,
  type Shader,
  type ShaderFunction,
  type Swizzled,
} from "@nir/core";
import { propagateInvariant } from "@nir/lower";
import { checkShader } from "./check.js";
import { concatenate } from "./matrices.js";
import { systemVariable } from "./resources.js";

/**
 * A zero that takes number theory to see: a square leaves 0 or 1 when divided by 4. It comes from a built-in input, so
 * the host has nothing to supply. In a compute shader it is uniform, as the conditions around barriers must be.
 */
function opaqueZero({ shader, body }: ShaderFunction): Def {
  const b = new Builder(atStart(body.first));
  const input =
    shader.stage === "fragment"
      ? (shader.variables.find((it) => it.location === "VARYING_SLOT_POS") ??
        systemVariable(shader, "frag_coord", 4, "float"))
      : shader.stage === "vertex"
        ? systemVariable(shader, "vertex_id", 1, "uint")
        : systemVariable(shader, "workgroup_id", 3, "uint");
  const seed = b.channel(b.loadVar(input), 0);
  const square = b.imul(seed, seed);
  const zero = b.iand(b.imul(square, b.isub(square, 1)), 3);
  zero.name = "zero";
  return zero;
}

function pick({ def, swizzle }: Swizzled, first: number, count: number, step = 1): Swizzled {
  return { def, swizzle: identitySwizzle(count).map((i) => swizzle[first + i * step]) };
}

function whole(def: Def): Swizzled {
  return { def, swizzle: identitySwizzle(def.numComponents) };
}

class Hider {
  private readonly hidden = new Set<Def>();
  private readonly zeros = new Map<ShaderFunction, Def>();

  private hide(b: Builder, value: Swizzled): Def {
    const { fn } = cursorBlock(b.cursor);
    const zero = this.zeros.get(fn) ?? opaqueZero(fn);
    this.zeros.set(fn, zero);
    const mask = (bits: Swizzled | Def): Def => {
      const masked = b.ixor(bits, zero);
      this.hidden.add(masked);
      return masked;
    };
    if (value.def.bitSize === 32) return mask(value);
    // There may be no 16-bit integers, so a half goes through a word.
    const halves = value.swizzle.map((_, i) => {
      const def = b.alu("unpack_32_2x16", [mask(b.alu("pack_32_2x16", [pick(value, i, 2, 0)]))]);
      this.hidden.add(def);
      return { def, component: 0 };
    });
    return b.vec(halves);
  }

  /** Whether there is no arithmetic behind a value that a compiler could reach. */
  private isOpaque(def: Def): boolean {
    if (def.op === "load_deref") return isReadOnlyMode((def.srcs[0].def as DerefInstr).mode);
    return def.kind === "load_const" || def.kind === "tex" || this.hidden.has(def);
  }

  /** A sum of products, with each product and each sum rounded, from the left. */
  private sum(b: Builder, count: number, factors: (i: number) => Swizzled[]): Def {
    return identitySwizzle(count)
      .map((i) => this.hide(b, whole(b.alu("fmul", factors(i)))))
      .reduce((sum, term) => this.hide(b, whole(b.fadd(sum, term))));
  }

  rewrite(b: Builder, { op, info, srcs }: AluInstr): Def {
    b.flags = 0;
    const operands = srcs.map((src, at) =>
      info.inputs[at].type !== "float" || src.swizzle.every((_, i) => this.isOpaque(chaseSrc(src, i).def))
        ? src
        : whole(this.hide(b, src)),
    );
    const [x, y] = operands;
    const [columns, rows, width = 1] = info.shape ?? [];
    switch (info.family) {
      case "fdot":
        return this.sum(b, columns, (i) => [pick(x, i, 1), pick(y, i, 1)]);
      case "fvec_mul_mat":
        return this.sum(b, rows, (i) => [pick(x, i, 1), pick(y, i, columns, rows)]);
      case "fmat_mul_vec":
      case "fmat_mul":
        return concatenate(
          b,
          identitySwizzle(width).map((j) =>
            this.sum(b, columns, (i) => [pick(x, i * rows, rows), pick(y, j * columns + i, 1)]),
          ),
        );
      default:
        return this.hide(b, whole(b.alu(op, operands)));
    }
  }
}

/**
 * Keeps `precise` arithmetic, and what an `invariant` output other than the position depends on, from being regrouped or
 * fused.
 */
export function hidePreciseValues(shader: Shader): boolean {
  checkShader(shader);
  const invariant = shader.variables.filter((it) => it.mode === "shader_out" && it.invariant);
  const hasOthers = invariant.some((it) => it.location !== "VARYING_SLOT_POS");
  if (hasOthers) propagateInvariant(shader);
  // SPIR-V says what is precise. What else is exact there may be so for the position, which the language keeps invariant itself.
  const isSpirv = Object.values(shader.info.spirv).some(Boolean);
  const flag = isSpirv && invariant.length && !hasOthers ? Flag.noContraction : Flag.exact;
  const hider = new Hider();
  return rewriteAlu(shader, (b, alu) => {
    const { op, info } = alu;
    const onlyMoves = op === "fneg" || op === "fabs" || info.family === "ftranspose" || info.idempotent;
    const rounds = info.output.type === "float" && !onlyMoves;
    const isHeld = alu.bitSize < 64 && alu.srcs[0].def.bitSize < 64;
    return (alu.flags & flag) !== 0 && rounds && isHeld && hider.rewrite(b, alu);
  });
}
