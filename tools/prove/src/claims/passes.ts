// The identities behind `opt-phi-to-bool` and `opt-intrinsics`. Each pass is run on every candidate of a kind, and whatever it
// chooses to rewrite becomes a claim, so that an opcode that it learns later is covered too.
import { type AluOp, aluInfo, aluOps, type BitSize, type Def, identitySwizzle, type Shader } from "@nir/core";
import { optIntrinsics } from "@nir/opt-intrinsics";
import { optPhiToBool } from "@nir/opt-phi-to-bool";
import type { Claim, Grade, Theorem } from "../program.js";
import { product } from "./product.js";
import { LANES, Scene } from "./scene.js";

type Pass = (shader: Shader) => boolean;

/** The claim that `pass` keeps the value that `build` makes, or none if it leaves the shader alone. */
function rewritten(
  pass: Pass,
  variant: string,
  build: (scene: Scene) => Def,
  lanes = 1,
  grade: Grade = "bits",
): Claim[] {
  const scene = new Scene();
  const result = scene.output(build(scene));
  const read = (): number[] => LANES.slice(0, lanes).flatMap((lane) => scene.slots(result(), lane));
  const before = read();
  if (!pass(scene.b.shader)) return [];
  scene.forget();
  return [{ variant, grade, program: scene.program, before, after: read() }];
}

/** Opcodes whose operands and result are all of one size and type. */
function closedOps(arity: number): AluOp[] {
  return aluOps().filter((op) => {
    const { inputs, output } = aluInfo(op);
    return inputs.length === arity && [...inputs, output].every((operand) => !operand.bitSize && !operand.components);
  });
}

const FORMS = ["one", "mask", "real"] as const;

function wideBoolean(scene: Scene, name: string, form: (typeof FORMS)[number], size: BitSize): Def {
  const { b } = scene;
  const p = scene.input(name, 1);
  if (form === "mask") return b.bcsel(p, b.int(-1, size), b.int(0, size));
  return b.alu(`${form === "one" ? "b2i" : "b2f"}${size as 32}`, [p]);
}

function phiToBoolClaims(op: AluOp): Claim[] {
  const { inputs, bitSizes } = aluInfo(op);
  const isSelect = op === "bcsel";
  return bitSizes.flatMap((size) => {
    const forms = FORMS.filter((form) => size > (form === "real" ? 8 : 1));
    return product(inputs.slice(isSelect ? 1 : 0).map(() => forms)).flatMap((chosen) =>
      rewritten(optPhiToBool, `${size} ${chosen.join(" ")}`, (scene) => {
        const { b } = scene;
        const operands = chosen.map((form, i) => wideBoolean(scene, "pqr"[i], form, size));
        const value = b.alu(op, isSelect ? [scene.input("chooses", 1), ...operands] : operands);
        return b.if(
          scene.input("taken", 1),
          () => value,
          () => b.int(0, size),
        );
      }),
    );
  });
}

function intrinsics(shader: Shader): boolean {
  const options = { optimizeLoadFrontFaceFsign: true, optimizeQuadVoteToReduce: true, optimizeSampleMaskIn: true };
  return optIntrinsics(shader, options);
}

function scanClaims(op: AluOp): Claim[] {
  const { bitSizes, output } = aluInfo(op);
  // The pass regroups a float sum or product only where it is not exact.
  const grade = output.type === "float" ? "reals" : "bits";
  return bitSizes.flatMap((size) =>
    [false, true].flatMap((swapped) => {
      const build = (scene: Scene): Def => {
        const x = scene.input("x", size);
        const operands = [scene.b.exclusiveScan(x, { reductionOp: op }), x];
        return scene.b.alu(op, swapped ? operands.reverse() : operands);
      };
      return rewritten(intrinsics, `${op} ${size}${swapped ? " swapped" : ""}`, build, LANES.length, grade);
    }),
  );
}

function quadVoteClaims(op: "iand" | "ior"): Claim[] {
  const reads: Record<string, (scene: Scene, x: Def) => Def> = {
    horizontal: ({ b }, x) => b.quadSwapHorizontal(x),
    vertical: ({ b }, x) => b.quadSwapVertical(x),
    diagonal: ({ b }, x) => b.quadSwapDiagonal(x),
  };
  for (const lane of LANES) reads[`lane ${lane}`] = ({ b }, x) => b.quadBroadcast(x, lane);
  for (const swizzleMask of [0xe4, 0x39, 0x4e, 0x93])
    reads[`swizzle ${swizzleMask}`] = ({ b }, x) => b.quadSwizzleAmd(x, { swizzleMask });
  const names = Object.keys(reads);
  const choices = product(LANES.map(() => identitySwizzle(names.length)));
  return choices
    .filter((chosen) => chosen.every((index, i) => !i || index > chosen[i - 1]))
    .flatMap((chosen) => {
      const build = (scene: Scene): Def => {
        const x = scene.input("x", 1);
        return chosen.map((index) => reads[names[index]](scene, x)).reduce((a, b) => scene.b.alu(op, [a, b]));
      };
      return rewritten(intrinsics, `${op} ${chosen.map((index) => names[index]).join(", ")}`, build, LANES.length);
    });
}

function shuffleClaims(size: BitSize): Claim[] {
  const build = (scene: Scene): Def => {
    const x = scene.input("x", size, 1, true);
    const [first, second] = ["i", "j"].map((name) => scene.b.shuffle(x, scene.input(name, 32, 1, true)));
    return scene.b.bcsel(scene.input("c", 1, 1, true), first, second);
  };
  return rewritten(intrinsics, `${size}`, build, LANES.length);
}

function frontFaceClaims(negatesFront: boolean): Claim[] {
  return rewritten(intrinsics, negatesFront ? "-a, a" : "a, -a", (scene) => {
    const { b } = scene;
    const a = scene.input("a", 32);
    const [front, back] = negatesFront ? [b.fneg(a), a] : [a, b.fneg(a)];
    // The pass wants the select to be read as a float.
    return b.fneg(b.bcsel(b.loadFrontFace(), front, back));
  });
}

function sampleMaskClaims(op: "ieq" | "ine"): Claim[] {
  return rewritten(intrinsics, op, ({ b }) => b.alu(op, [b.loadSampleMaskIn(), b.int(0)]));
}

export function passTheorems(): Theorem[] {
  const closed = [...closedOps(1), ...closedOps(2), ...closedOps(3), "bcsel" as const];
  const reductions = closedOps(2).filter((op) => aluInfo(op).associative);
  return [
    {
      name: "opt-phi-to-bool: a phi of wide booleans",
      claims: () =>
        closed.flatMap((op) => phiToBoolClaims(op).map((claim) => ({ ...claim, variant: `${op} ${claim.variant}` }))),
    },
    { name: "opt-intrinsics: inclusive scan", claims: () => reductions.flatMap(scanClaims) },
    { name: "opt-intrinsics: quad vote", claims: () => (["iand", "ior"] as const).flatMap(quadVoteClaims) },
    { name: "opt-intrinsics: select of shuffles", claims: () => aluInfo("mov").bitSizes.flatMap(shuffleClaims) },
    { name: "opt-intrinsics: front face", claims: () => [false, true].flatMap(frontFaceClaims) },
    { name: "opt-intrinsics: sample mask", claims: () => (["ieq", "ine"] as const).flatMap(sampleMaskClaims) },
  ];
}
