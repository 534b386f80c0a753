// The guarantees that a SPIR-V shader can ask for and WGSL cannot give.
import {
  aluInfo,
  type FloatControls,
  forEachInstr,
  locateError,
  NirError,
  type Shader,
  type SourceLocation,
} from "@nir/core";
import { quote } from "@nir/emit";
import { unsupported, type WarningOptions } from "./unsupported.js";

/** As NIR text spells them. */
const FLOAT_CONTROLS: Record<keyof FloatControls, string> = {
  denormPreserve: "denorm_preserve",
  denormFlushToZero: "denorm_flush_to_zero",
  signedZeroInfNanPreserve: "signed_zero_inf_nan_preserve",
  roundingModeRte: "rounding_mode_rte",
  roundingModeRtz: "rounding_mode_rtz",
};

const LOSSES = ["float-controls", "memory-order", "reconvergence"] as const;

/** A guarantee that WGSL lacks. Later versions may add to them. */
export type Loss = (typeof LOSSES)[number];

export interface LossOptions extends WarningOptions {
  /** Guarantees to drop with a warning, where a shader that relies on one would be refused. Default none. */
  readonly acceptLoss?: readonly Loss[];
}

export function checkLosses({ acceptLoss = [] }: LossOptions): void {
  for (const loss of acceptLoss)
    if (!LOSSES.includes(loss))
      throw new NirError("usage", `there is no loss ${quote(loss)} to accept; there are ${LOSSES.join(", ")}`);
}

/** Refuses a feature, unless its loss is accepted. */
export function lose(options: LossOptions, loss: Loss, feature: string, wayOut: string, origin?: SourceLocation): void {
  if (!options.acceptLoss?.includes(loss))
    throw locateError(
      unsupported(feature, `${wayOut}, or drop it with --accept-loss ${loss} (acceptLoss: ["${loss}"])`),
      origin,
    );
  options.onWarning?.(`${feature} is dropped, since WGSL has none`);
}

/** Refuses the execution modes that WGSL lacks, but only where the shader does something that they govern. */
export function checkModes(shader: Shader, options: LossOptions): void {
  let floatSizes = 0;
  let usesLanes = false;
  let branches = false;
  forEachInstr(shader, (instr) => {
    branches ||= instr.block !== instr.block.fn.body.first;
    if (instr.kind === "intrinsic" && instr.info.readsOtherLanes) {
      usesLanes ||= !instr.info.derivative;
      const reduced = instr.indices.reductionOp && aluInfo(instr.indices.reductionOp).output.type;
      if (instr.info.derivative || reduced === "float") floatSizes |= instr.bitSize;
    }
    if (instr.kind !== "alu") return;
    if (instr.info.output.type === "float") floatSizes |= instr.bitSize;
    if (instr.info.inputs[0].type === "float") floatSizes |= instr.srcs[0].def.bitSize;
  });
  const { floatControls, maximallyReconverges, subgroupUniformControlFlow } = shader.info;
  for (const control of Object.keys(FLOAT_CONTROLS) as (keyof FloatControls)[]) {
    const size = floatControls[control]?.find((bits) => floatSizes & bits);
    if (size)
      lose(
        options,
        "float-controls",
        `the float control ${FLOAT_CONTROLS[control]}_fp${size}`,
        "remove the execution mode",
      );
  }
  const mode = maximallyReconverges
    ? "maximally_reconverges"
    : subgroupUniformControlFlow && "subgroup_uniform_control_flow";
  if (mode && usesLanes && branches)
    lose(options, "reconvergence", `the reconvergence of ${mode}`, "remove the execution mode");
}
