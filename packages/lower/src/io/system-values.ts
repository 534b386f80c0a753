import {
  Access,
  type Builder,
  checkOptionRules,
  constIndex,
  type Def,
  type DerefInstr,
  derefPath,
  effectiveAccess,
  explicitAccess,
  forEachInstr,
  type IntrinsicInstr,
  instrs,
  removeWithSources,
  replaceInstr,
  rewriteIntrinsics,
  type Shader,
  systemValueIntrinsic,
  type Variable,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { expandCopies } from "../variables/copies.js";

export interface SystemValuesOptions {
  /** Also the weights of a primitive's vertices, whose intrinsic SPIR-V cannot express. Default `false`. */
  readonly barycentrics?: boolean;
}

/** A volatile read of the helper flag sees a `demote` before it. */
function seesDemotion(load: IntrinsicInstr, { location }: Variable): boolean {
  return location === "SYSTEM_VALUE_HELPER_INVOCATION" && (effectiveAccess(load) & Access.volatile) !== 0;
}

/** A system value as a vector; an array of them, such as the sample mask, has one element in each component. */
function readSystemValue(b: Builder, { location }: Variable, barycentrics: boolean): Def | undefined {
  const isLinear = location === "SYSTEM_VALUE_BARYCENTRIC_LINEAR_COORD";
  if (barycentrics && (isLinear || location === "SYSTEM_VALUE_BARYCENTRIC_PERSP_COORD"))
    return b.intrinsic(explicitAccess("load_barycentric_coord_pixel"), [], {
      interpMode: isLinear ? "noperspective" : "smooth",
    });
  if (location === "SYSTEM_VALUE_INSTANCE_INDEX") return b.iadd(b.loadInstanceId(), b.loadBaseInstance());
  const info = systemValueIntrinsic(location);
  return info && b.intrinsic(info, []);
}

/** One component of a vector, by an index that need not be a constant. */
export function pickComponent(b: Builder, vector: Def, index: Def): Def {
  const known = constIndex(index);
  if (known !== undefined) return known < vector.numComponents ? b.channel(vector, known) : b.undef(1, vector.bitSize);
  let picked = b.channel(vector, 0);
  for (let i = 1; i < vector.numComponents; i++)
    picked = b.bcsel(b.ieq(index, i), { def: vector, component: i }, picked);
  return picked;
}

/**
 * Reads system values through their intrinsics, and removes their variables. One that has no intrinsic stays a variable.
 *
 *     @load_deref (&gl_FrontFacing)        →        @load_front_face
 */
export function lowerSystemValues(shader: Shader, options: SystemValuesOptions = {}): boolean {
  checkShader(shader);
  checkOptionRules(options, { barycentrics: "boolean" });
  const { barycentrics = false } = options;
  const lowered = new Set<Variable>();
  const demotes =
    shader.stage === "fragment" && instrs(shader).some((it) => it.kind === "intrinsic" && it.info.discard === "demote");
  const expanded = expandCopies(shader, (deref) => deref.mode === "system");
  const changed = rewriteIntrinsics(shader, (b, load) => {
    const deref = load.op === "load_deref" ? (load.srcs[0].def as DerefInstr) : undefined;
    const [root, step, extra] = deref?.mode === "system" ? derefPath(deref) : [];
    if (root?.op !== "deref_var" || extra || step?.op === "deref_struct") return false;
    // The column of a ray's transform is no component, and what is volatile in a ray-tracing stage changes at each trace.
    const isVolatile = effectiveAccess(load) & Access.volatile && !seesDemotion(load, root.variable);
    if ((step && root.type.kind === "matrix") || (isVolatile && shader.stage !== "fragment")) return false;
    const isCurrent = seesDemotion(load, root.variable) && demotes;
    const whole = isCurrent ? b.isHelperInvocation() : readSystemValue(b, root.variable, barycentrics);
    if (!whole) return false;
    let value = step ? pickComponent(b, whole, step.srcs[1].def) : whole;
    if (value.numComponents > load.numComponents) value = b.swizzle(value, [0, 1, 2].slice(0, load.numComponents));
    replaceInstr(load, value.bitSize === load.bitSize ? value : b.alu(`u2u${load.bitSize as 16}`, [value]));
    removeWithSources(load);
    lowered.add(root.variable);
    return true;
  });
  if (changed) forEachInstr(shader, (instr) => instr.op === "deref_var" && lowered.delete(instr.variable));
  shader.variables = shader.variables.filter((variable) => !lowered.has(variable));
  return changed || expanded;
}
