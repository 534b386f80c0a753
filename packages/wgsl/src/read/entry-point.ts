// An entry point's parameters and result become the IR's inputs and outputs, one variable for each location or built-in.
import {
  arrayType,
  type Def,
  genericSlot,
  type Slot,
  scalarType,
  type Type,
  uncheckedVariable,
  type Variable,
  type VariableMode,
  vectorType,
} from "@nir/core";
import type { Numeric, Place, Value } from "@nir/front";
import type * as tree from "@nir/wgsl-source";
import { StatementReader } from "./statements.js";

const INPUTS: Readonly<Record<string, Slot>> = {
  vertex_index: "SYSTEM_VALUE_VERTEX_ID",
  instance_index: "SYSTEM_VALUE_INSTANCE_INDEX",
  position: "SYSTEM_VALUE_FRAG_COORD",
  front_facing: "SYSTEM_VALUE_FRONT_FACE",
  sample_index: "SYSTEM_VALUE_SAMPLE_ID",
  sample_mask: "SYSTEM_VALUE_SAMPLE_MASK_IN",
  primitive_index: "VARYING_SLOT_PRIMITIVE_ID",
  local_invocation_id: "SYSTEM_VALUE_LOCAL_INVOCATION_ID",
  local_invocation_index: "SYSTEM_VALUE_LOCAL_INVOCATION_INDEX",
  global_invocation_id: "SYSTEM_VALUE_GLOBAL_INVOCATION_ID",
  workgroup_id: "SYSTEM_VALUE_WORKGROUP_ID",
  num_workgroups: "SYSTEM_VALUE_NUM_WORKGROUPS",
  subgroup_invocation_id: "SYSTEM_VALUE_SUBGROUP_INVOCATION",
  subgroup_size: "SYSTEM_VALUE_SUBGROUP_SIZE",
  subgroup_id: "SYSTEM_VALUE_SUBGROUP_ID",
  num_subgroups: "SYSTEM_VALUE_NUM_SUBGROUPS",
};

const OUTPUTS: Readonly<Record<string, Slot>> = {
  position: "VARYING_SLOT_POS",
  clip_distances: "VARYING_SLOT_CLIP_DIST0",
  frag_depth: "FRAG_RESULT_DEPTH",
  sample_mask: "FRAG_RESULT_SAMPLE_MASK",
};

/** A parameter, a result, or a member of either. */
interface Port extends Pick<tree.Member, "name" | "type" | "settings"> {
  readonly declaration: tree.Span | undefined;
}

export class EntryPointReader extends StatementReader {
  private readonly outputs: Place[] = [];
  /** The type of the result, if that is a struct. */
  private struct: Type | undefined = undefined;
  private readonly builtIns = new Map<Slot, Place>();

  private addVariable(mode: VariableMode, type: Type, name: string, location: Slot): Variable {
    const variable = uncheckedVariable(mode, type, name);
    variable.location = location;
    variable.origin = this.b.origin;
    this.fn.shader.variables.push(variable);
    return variable;
  }

  private located(mode: "shader_in" | "shader_out", { name, type, settings }: Port): Place {
    const { location, interpolation, sampling, blendSrc } = settings;
    const variable = this.addVariable(
      mode,
      this.types.of(type),
      name,
      genericSlot(this.fn.shader.stage, mode, location!),
    );
    variable.index = blendSrc;
    // WGSL lets an attribute or a colour say how it is interpolated, which means nothing there.
    if (!variable.location!.startsWith("VARYING")) return this.root(variable);
    variable.interpolation = interpolation === "flat" ? "flat" : interpolation === "linear" ? "noperspective" : "none";
    // A flat value has no use for a centroid, so that can stand for `either`, which matters only to WebGPU.
    variable.centroid = sampling === "centroid" || sampling === "either";
    variable.sample = sampling === "sample";
    return this.root(variable);
  }

  private builtIn(location: Slot, name: string, type: Type, isOutput = false, invariant = false): Place {
    const known = this.builtIns.get(location);
    if (known) return known;
    const mode = isOutput ? "shader_out" : location.startsWith("SYSTEM") ? "system" : "shader_in";
    const isMask = location.includes("SAMPLE_MASK");
    const variable = this.addVariable(mode, isMask ? arrayType(type, 1) : type, name, location);
    variable.compact = type.kind === "array";
    variable.invariant = invariant;
    if (mode === "shader_in") variable.interpolation = "flat";
    const place = isMask ? this.access(this.root(variable), 0) : this.root(variable);
    this.builtIns.set(location, place);
    return place;
  }

  /** A position in the dispatch as one number, counted in workgroups or in invocations. */
  private linearIndex(name: "workgroup_id" | "global_invocation_id"): Def {
    const { b } = this;
    const [id, groups] = [name, "num_workgroups"].map((it) =>
      this.def(this.load(this.builtIn(INPUTS[it], it, vectorType("uint", 32, 3)))),
    );
    const extent = (component: number): Numeric => {
      const length = this.fn.shader.info.workgroupSize![component];
      const count = { def: groups, swizzle: [component] };
      if (name === "workgroup_id") return count;
      return b.imul(count, typeof length === "number" ? length : (this.constant(length, scalarType("uint")) as Def));
    };
    const rows = b.iadd({ def: id, component: 1 }, b.imul({ def: id, component: 2 }, extent(1)));
    return b.iadd({ def: id, component: 0 }, b.imul(rows, extent(0)));
  }

  private input(port: Port): Value {
    const { name, settings, declaration } = port;
    const type = this.types.of(port.type);
    if (type.kind === "struct")
      return this.composite(
        type,
        port.type.members.map((member) => this.input(member)),
      );
    this.b.origin = declaration && this.program.module.origin(declaration);
    const { builtin } = settings;
    if (builtin === "workgroup_index") return this.linearIndex("workgroup_id");
    if (builtin === "global_invocation_index") return this.linearIndex("global_invocation_id");
    return this.load(builtin ? this.builtIn(INPUTS[builtin], name, type) : this.located("shader_in", port));
  }

  private addOutput(port: Port): void {
    const { name, settings, declaration } = port;
    const { builtin, invariant, depthMode } = settings;
    this.b.origin = declaration && this.program.module.origin(declaration);
    if (depthMode) this.fn.shader.info.fs.depthLayout = depthMode;
    const type = this.types.of(port.type);
    this.outputs.push(
      builtin ? this.builtIn(OUTPUTS[builtin], name, type, true, invariant) : this.located("shader_out", port),
    );
  }

  override return(value?: Value): void {
    const { struct } = this;
    for (const [i, output] of this.outputs.entries())
      this.store(output, struct ? this.part(value!, struct, i) : value!);
    super.return();
  }

  readEntryPoint(declaration: tree.FunctionDeclaration): void {
    const { type, resultSettings: settings } = declaration;
    for (const parameter of declaration.parameters)
      this.values.set(parameter, this.input({ ...parameter, declaration: parameter }));
    if (type.kind === "struct") {
      this.struct = this.types.of(type);
      for (const member of type.members) this.addOutput(member);
    } else if (type.kind !== "void")
      this.addOutput({ name: settings.builtin ?? "result", type, settings, declaration });
    for (const [global, variable] of this.program.variables) {
      const { initializer } = global as tree.ValueDeclaration;
      this.b.origin = variable.origin;
      if (initializer && !variable.initializer) this.store(this.root(variable), this.value(initializer));
    }
    this.statement(declaration.body);
    this.finish();
  }
}
