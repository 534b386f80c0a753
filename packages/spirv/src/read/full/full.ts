// The reader of the whole grammar. It reads what the common reader lacks, and leaves the rest to that.
import {
  Builder,
  type NirError,
  type OpaqueType,
  opaqueType,
  rayTracing,
  type Shader,
  type ShaderFunction,
  type Slot,
  type Stage,
  spirvForms,
  type Variable,
} from "@nir/core";
import { ExecutionMode, Op, StorageClass } from "../../grammar/enums.js";
import { HEADER_WORDS } from "../../grammar/lookup.js";
import { otherCapabilities } from "../../grammar/naming.js";
import { allShapes, enumerant, syntaxOf } from "../../grammar/syntax.js";
import { isSizedByMode, Placeholder } from "../../mapping/forms.js";
import { FLOAT_MODES } from "../../mapping/modes.js";
import { RAY_MODELS, RAY_VALUES } from "../../mapping/rays.js";
import type { Body } from "../body/body.js";
import type { Feature, FullReader } from "../dialect.js";
import type { Entry } from "../entry.js";
import type { Module } from "../module/module.js";
import { readVariable } from "../module/variables.js";
import { FullBody } from "./body.js";
import { Declarations, isToken } from "./declarations.js";
import { Forms } from "./forms.js";
import { readAnyInstruction } from "./instruction.js";
import { readForm } from "./opaque.js";
import { Decoded } from "./operands.js";
import { readRay } from "./rays.js";
import { isUnknownVariable, readRareVariable } from "./variables.js";

/** The capabilities of OpenCL kernels, of libraries and of graphs. Such a module is no set of shaders. */
const NOT_FOR_SHADERS: readonly string[] = ["Kernel", "Addresses", "Linkage", "GraphARM"];

/** The execution models `TaskNV` and `MeshNV`. */
const VENDOR_STAGES: Readonly<Record<number, Stage | undefined>> = { 5267: "task", 5268: "mesh" };

/** The execution modes that are known to leave the meaning of arithmetic alone. */
const HARMLESS_MODES = /^NonCoherent|^TileShadingRate|^Shader64BitIndexing|AMDX$/;

const DECORATIONS: readonly Op[] = [
  Op.Decorate,
  Op.DecorateId,
  Op.DecorateString,
  Op.GroupDecorate,
  Op.MemberDecorateIdEXT,
];

/** Whether a module that the common reader has refused may be valid. An extension can enable an opcode by itself. */
export function mayNeedFullGrammar({ kind }: NirError, words: Int32Array): boolean {
  let at = HEADER_WORDS;
  while (words[at] === ((2 << 16) | Op.Capability)) at += 2;
  return kind === "unsupported" || (words[at] & 0xffff) === Op.Extension;
}

/** Execution modes are instructions at the start of the entry point, which no pass removes. */
function addSetting(shader: Shader, form: OpaqueType): void {
  new Builder(shader.entryPoint).intrinsic(spirvForms("opaque_effect"), [], { form });
}

export class Full implements FullReader {
  readonly shapes = allShapes();
  private readonly forms: Forms;
  private readonly declarations: Declarations;
  /** The instructions that stand between the memory model and the entry points. */
  readonly settings: OpaqueType[] = [];
  /** The shaders with an execution mode that may change what arithmetic means. */
  private readonly frozen = new Set<Shader>();

  constructor(private readonly m: Module) {
    this.forms = new Forms(m);
    this.declarations = new Declarations(m, this.forms);
  }

  accepts(capability: number): boolean {
    const name = otherCapabilities().get(capability);
    return name !== undefined && !NOT_FOR_SHADERS.includes(name);
  }

  global(op: Op, at: number): boolean {
    const { m, forms, declarations } = this;
    const { name, isCommon, hasType, hasResult } = syntaxOf(op)!;
    if (DECORATIONS.includes(op)) return forms.noteDecoration(op, at);
    if (op === Op.UntypedVariableKHR) m.variables.push(m.words[at + 2]);
    else if (name.startsWith("Type") && hasResult) declarations.readType(new Decoded(m, at));
    else if (hasType && (!isCommon || /^(Spec)?Constant/.test(name))) declarations.readConstant(new Decoded(m, at));
    else if (isCommon) return false;
    else if (!hasResult) {
      if (m.entryPoints.length) m.unsupported("this instruction outside a function");
      this.settings.push(opaqueType(name, forms.operands(new Decoded(m, at).operands)));
    }
    return true;
  }

  ends(label: number): boolean {
    const { m } = this;
    let last = m.offsets[label];
    for (let at = last; at < m.at; at = m.end(at)) if (!m.isIgnored(at)) last = at;
    const { isCommon, hasResult } = syntaxOf(m.words[last] & 0xffff)!;
    if (isCommon || hasResult) return false;
    m.terminators[label] = last;
    m.lines?.start(m.at);
    return true;
  }

  isSizedByMode(shader: Shader): boolean {
    return isSizedByMode(shader);
  }

  stage(model: number): Stage | undefined {
    return (
      (Object.entries(RAY_MODELS).find(([, it]) => it === model)?.[0] as Stage | undefined) ?? VENDOR_STAGES[model]
    );
  }

  variable(at: number, stage: Stage): Variable | undefined {
    const { m } = this;
    const op = m.words[at] & 0xffff;
    if ((op !== Op.Variable && op !== Op.UntypedVariableKHR) || m.words[at + 3] === StorageClass.Function)
      return undefined;
    const user = m.at;
    m.at = at;
    this.forms.annotate(m.words[at + 2]);
    const variable = readRareVariable(m, at) ?? readVariable(m, at, stage);
    variable.alwaysActive ||= isUnknownVariable(variable);
    m.at = user;
    return variable;
  }

  builtIn(builtIn: number, isSystemValue: boolean): Slot | undefined {
    if (!enumerant("BuiltIn", builtIn)) return undefined;
    if (!isSystemValue) return `VARYING_SLOT_BUILTIN${builtIn}`;
    // The slots of ray tracing are declared with its intrinsics.
    return (rayTracing("trace_ray") && RAY_VALUES[builtIn]) ?? `SYSTEM_VALUE_BUILTIN${builtIn}`;
  }

  /** Reads the execution mode at `m.at`, unless it is a float control of the common reader's. */
  mode(shader: Shader, mode: ExecutionMode): boolean {
    const { m } = this;
    if (FLOAT_MODES.some(([known]) => known === mode)) return false;
    const { syntax, operands, ids } = new Decoded(m, m.at);
    const type = mode === ExecutionMode.FPFastMathDefault ? m.type(ids[1]) : undefined;
    if (type?.op === Op.TypeFloat && !isToken(type) && m.constants[ids[2]]?.kind === "literal") {
      shader.info.spirv[`fastMath${type.bitSize as 16 | 32 | 64}`] = m.integer(ids[2]);
      return true;
    }
    if (!HARMLESS_MODES.test(enumerant("ExecutionMode", mode)!.name)) this.frozen.add(shader);
    addSetting(shader, opaqueType(syntax.name, this.forms.operands(operands.slice(1))));
    return true;
  }

  createBody(entry: Entry, fn: ShaderFunction): Body {
    return new FullBody(entry, fn, this.forms, this.declarations);
  }

  instruction(r: Body, op: Op, at: number): void {
    readAnyInstruction(r as FullBody, op, at, this.frozen.has(r.fn.shader));
  }
}

export const fullFeature: Feature = {
  stages: ["raygen", "intersection", "any_hit", "closest_hit", "miss", "callable"],
  mode: (shader, mode, _, m) => (m.full as Full).mode(shader, mode),
  declare({ m, shader }) {
    for (const form of (m.full as Full).settings) addSetting(shader, form);
  },
  // Only terminators get here.
  instruction(r, op, at) {
    if (syntaxOf(op)!.isCommon) return false;
    if (readRay(r, op, at)) return true;
    readForm(r as FullBody, new Decoded(r.m, at), undefined, [opaqueType(Placeholder.ends)]);
    r.b.jump("halt");
    return true;
  },
};
