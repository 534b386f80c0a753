import {
  type AluOp,
  aluInfo,
  type BaseType,
  type Def,
  type DerefInstr,
  derefPath,
  findAtomicInfo,
  type IntrinsicInstr,
  type IntrinsicOp,
  isNumericType,
  type NumericType,
  type SpecValue,
  scalarType,
  type TexInstr,
  type Type,
  texSrc,
  type Variable,
  vectorType,
} from "@nir/core";
import {
  argumentList,
  assignment,
  atMost,
  call,
  constantBits,
  type Expression,
  PRIMARY,
  primary,
  rootOf,
  type Statement,
  type Values,
} from "@nir/emit";
import { isAtomic } from "../passes/atomics.js";
import { TRY_GENERAL, unsupported } from "../unsupported.js";
import type { Module } from "./module.js";
import { ImageWriter } from "./textures.js";
import { isUniformLoad } from "./uniformity.js";

/** The shuffles whose second source WGSL wants uniform. */
export const RELATIVE_SHUFFLES: readonly string[] = [
  "shuffle_xor",
  "shuffle_up",
  "shuffle_down",
] satisfies IntrinsicOp[];

/** What follows `subgroup` in the name of a reduction. */
const REDUCTIONS: Partial<Record<AluOp, string>> = {
  fadd: "Add",
  iadd: "Add",
  fmul: "Mul",
  imul: "Mul",
  amul: "Mul",
  fmin: "Min",
  imin: "Min",
  umin: "Min",
  fmax: "Max",
  imax: "Max",
  umax: "Max",
  iand: "And",
  ior: "Or",
  ixor: "Xor",
};

/** How WGSL refers to a variable, or to a part of one. */
export interface Place {
  readonly text: string;
  readonly type: Type;
  readonly isConstant: boolean;
}

const ATOMICS: Readonly<Record<string, string | undefined>> = {
  iadd: "Add",
  imin: "Min",
  umin: "Min",
  imax: "Max",
  umax: "Max",
  iand: "And",
  ior: "Or",
  ixor: "Xor",
  xchg: "Exchange",
};

const ACROSS_LANES: Readonly<Record<string, string | undefined>> = {
  ddx: "dpdx",
  ddy: "dpdy",
  ddx_fine: "dpdxFine",
  ddy_fine: "dpdyFine",
  ddx_coarse: "dpdxCoarse",
  ddy_coarse: "dpdyCoarse",
  elect: "subgroupElect",
  vote_any: "subgroupAny",
  vote_all: "subgroupAll",
  ballot: "subgroupBallot",
  read_first_invocation: "subgroupBroadcastFirst",
  read_invocation: "subgroupBroadcast",
  shuffle: "subgroupShuffle",
  shuffle_xor: "subgroupShuffleXor",
  shuffle_up: "subgroupShuffleUp",
  shuffle_down: "subgroupShuffleDown",
  quad_broadcast: "quadBroadcast",
  quad_swap_horizontal: "quadSwapX",
  quad_swap_vertical: "quadSwapY",
  quad_swap_diagonal: "quadSwapDiagonal",
};

/** Writes intrinsics and texture instructions: as an expression if they have a result, and else into `out`. */
export class IntrinsicWriter {
  constructor(
    private readonly values: Values<Module>,
    /** The place of a variable, or of what the parameter at a position points to. */
    private readonly placeOf: (root: Variable | number) => Place,
  ) {}

  place(def: Def): Place {
    const root = rootOf(def);
    const steps = derefPath(def as DerefInstr);
    if (root === undefined || (typeof root === "number" && steps[0].mode !== "function_temp"))
      throw unsupported("a pointer cast");
    return steps.slice(1).reduce((parent, step) => this.select(parent, step), this.placeOf(root));
  }

  private select(parent: Place, step: DerefInstr): Place {
    const { values } = this;
    const { type, text } = parent;
    if (step.op === "deref_struct" && type.kind === "struct") {
      // The member of a block that only wraps a buffer's type has no name.
      const member = values.module.member(type, step.member);
      return { ...parent, text: member ? `${text}.${member}` : text, type: step.type };
    }
    // The sample mask is an array only in SPIR-V.
    if (type.kind !== "array" && type.kind !== "vector" && type.kind !== "matrix") return parent;
    const known = constantBits(step.srcs[1])?.[0];
    // An override may make an array as short as one element, and WGSL refuses a constant index past its end.
    const isInside = known !== undefined && known < (typeof type.length === "number" ? type.length || 2 ** 31 : 1);
    if (isInside)
      return {
        ...parent,
        text: type.kind === "vector" ? `${text}.${"xyzw"[known]}` : `${text}[${known}]`,
        type: type.element,
      };
    return {
      text: `${text}[${values.module.atRunTime(values.integer(step.srcs[1])).text}]`,
      type: type.element,
      isConstant: false,
    };
  }

  private numericPlace(def: Def): Expression {
    const { text, type, isConstant } = this.place(def);
    if (!isNumericType(type)) throw unsupported("a buffer device address");
    return primary(text, type, isConstant);
  }

  private image(def: Def): ImageWriter {
    return new ImageWriter(this.values, this.place(def).text, def as DerefInstr);
  }

  texture(tex: TexInstr): Expression {
    const image = this.image(texSrc(tex, "texture_deref")!.def);
    const sampler = tex.info.needsSampler ? texSrc(tex, "sampler_deref")?.def : undefined;
    if (tex.info.needsSampler && (sampler as DerefInstr | undefined)?.type?.kind !== "sampler")
      throw unsupported("sampling with no sampler");
    return image.texture(tex, sampler ? this.place(sampler).text : "");
  }

  private store({ srcs, indices }: IntrinsicInstr<"store_deref">, out: Statement[]): void {
    const { values } = this;
    const { text, type } = this.numericPlace(srcs[0].def);
    if (isAtomic(srcs[0].def as DerefInstr)) out.push(`atomicStore(&${text}, ${values.readAs(srcs[1], type).text});`);
    else if (indices.writeMask === (1 << type.components) - 1) out.push(assignment(text, values.readAs(srcs[1], type)));
    else {
      const rows = type.kind === "matrix" ? type.element.length : type.components;
      for (let i = 0; i < type.components; i++) {
        const part = `${text}${type.kind === "matrix" ? `[${Math.floor(i / rows)}]` : ""}.${"xyzw"[i % rows]}`;
        if ((indices.writeMask >> i) & 1) out.push(`${part} = ${values.part(srcs[1], i, 1, type.base).text};`);
      }
    }
  }

  private atomic({ srcs, indices }: IntrinsicInstr, out: Statement[]): Expression {
    const { values } = this;
    const { text, type } = this.numericPlace(srcs[0].def);
    const op = indices.atomicOp!;
    const [value, replacement] = srcs.slice(1).map((src) => values.read(src, type.base).text);
    if (op === "cmpxchg") {
      // WGSL's compare-and-swap may fail for no reason, so it is tried until it works or the values really differ.
      const [old, result] = ["old", "swap"].map((name) => values.names.make(name, ""));
      const attempt = [
        `let ${result} = atomicCompareExchangeWeak(&${text}, ${value}, ${replacement});`,
        `${old} = ${result}.old_value;`,
      ];
      const expected = atMost(PRIMARY, values.read(srcs[1], type.base));
      out.push(
        `var ${old}: ${values.module.numeric(type)};`,
        "loop {",
        [...attempt, `if ${result}.exchanged || ${old} != ${expected} { break; }`],
        "}",
      );
      return primary(old, type);
    }
    const atomic = findAtomicInfo(op)!;
    if (!ATOMICS[op] || (!atomic.anySign && atomic.type !== type.base))
      throw unsupported(`the atomic operation ${op} on ${type.base}s`, TRY_GENERAL);
    return primary(`atomic${ATOMICS[op]}(&${text}, ${value})`, type);
  }

  private barrier({ indices, block }: IntrinsicInstr<"barrier">, out: Statement[]): void {
    const { memoryModes: modes } = indices;
    if (block.fn.shader.stage !== "compute") throw unsupported("a barrier outside a compute shader");
    const calls = [
      modes.includes("shared") && "workgroup",
      modes.includes("ssbo") && "storage",
      modes.includes("image") && "texture",
    ].filter(Boolean);
    for (const kind of calls.length ? calls : ["workgroup"]) out.push(`${kind}Barrier();`);
  }

  private acrossLanes(intrinsic: IntrinsicInstr): Expression {
    const { values } = this;
    const { op, srcs, info, indices, bitSize, numComponents } = intrinsic;
    const { stage } = intrinsic.block.fn.shader;
    const combine = indices.reductionOp && REDUCTIONS[indices.reductionOp];
    const reduction = indices.reductionOp && aluInfo(indices.reductionOp);
    const scan = op === "reduce" ? "" : op === "inclusive_scan" ? "Inclusive" : "Exclusive";
    const isNative = combine && !indices.clusterSize && (!scan || combine === "Add" || combine === "Mul");
    const name = isNative ? `subgroup${scan}${combine}` : ACROSS_LANES[op];
    if (!name || (op === "ballot" && numComponents !== 4))
      throw unsupported(`this form of the subgroup operation ${op}`, TRY_GENERAL);
    if (stage !== "fragment" && (info.derivative || stage === "vertex"))
      throw unsupported(`${info.derivative ? "a derivative" : "a subgroup operation"} in a ${stage} shader`);
    if (!info.derivative) values.module.enable("subgroups", "subgroups");
    const held = srcs.length ? values.heldAs(srcs[0]) : undefined;
    const fixed = reduction && (reduction.anySign ? (held === "uint" ? held : "int") : reduction.output.type);
    const open = (fixed as BaseType | undefined) ?? held ?? "uint";
    const type: NumericType = vectorType(
      bitSize === 1 ? "bool" : op === "ballot" ? "uint" : info.derivative ? "float" : open,
      bitSize,
      numComponents,
    );
    const args = srcs.map((src, i) => (i ? values.read(src, "uint") : values.read(src, type.base)));
    if (args[1] && (op === "shuffle" || RELATIVE_SHUFFLES.includes(op)) && !((constantBits(srcs[1])?.[0] ?? 128) < 128))
      args[1] = values.module.atRunTime(args[1]);
    if (!info.derivative || bitSize === 32) return primary(`${name}(${argumentList(args)})`, type);
    const wide = call(values.module.numeric(vectorType("float", 32, numComponents)), args, type);
    return primary(`${values.module.numeric(type)}(${name}(${wide.text}))`, type);
  }

  write(intrinsic: IntrinsicInstr, out: Statement[]): Expression | undefined {
    const { op, srcs, info } = intrinsic;
    if (op === "load_deref") {
      const place = this.numericPlace(srcs[0].def);
      const load = isUniformLoad(intrinsic)
        ? "workgroupUniformLoad"
        : isAtomic(srcs[0].def as DerefInstr) && "atomicLoad";
      return load ? primary(`${load}(&${place.text})`, place.type) : place;
    }
    if (op === "load_spec_constant") return this.values.module.override(intrinsic.indices.specConstant as SpecValue);
    if (op === "deref_atomic" || op === "deref_atomic_swap") return this.atomic(intrinsic, out);
    if (op === "deref_buffer_array_length")
      return primary(`arrayLength(&${this.place(srcs[0].def).text})`, scalarType("uint"));
    if (info.opaque) throw unsupported(`the intrinsic ${op}`);
    if (info.readsOtherLanes) return this.acrossLanes(intrinsic);
    if (intrinsic.indices.imageDim) {
      const value = this.image(srcs[0].def).storage(intrinsic);
      if (intrinsic.numComponents) return value;
      out.push(`${value.text};`);
    } else if (op === "store_deref") this.store(intrinsic, out);
    else if (op === "copy_deref") out.push(`${this.place(srcs[0].def).text} = ${this.place(srcs[1].def).text};`);
    else if (op === "barrier") this.barrier(intrinsic, out);
    else
      throw unsupported(
        info.memory === "shader_in" && info.srcs[0].deref
          ? "interpolation at another position"
          : op.endsWith("helper_invocation")
            ? "a query for helper lanes"
            : `the intrinsic ${op}`,
      );
    return undefined;
  }
}
