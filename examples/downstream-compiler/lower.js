// The order of passes: from a shader as it was read to scalars and registers.
import { convertFromSsa, optMove, optSink } from "@nir/backend";
import { forEachInstr, NirError, readsOtherLanes } from "@nir/core";
import {
  findScalarFaults,
  freezeSpecConstants,
  inlineFunctions,
  integerFormulas,
  lowerAlu,
  lowerExplicitIo,
  lowerForTarget,
  lowerGlobalVarsToLocal,
  lowerSystemValues,
  lowerVarCopies,
  lowerVarsToScratch,
  lowerVarsToSsa,
} from "@nir/lower";
import { optDce, optDeadCf, optSimplify, removeDeadVariables } from "@nir/opt";
import { optPhiToBool } from "@nir/opt-phi-to-bool";
import { hasInstructions } from "./arithmetic.js";

/** WebAssembly has integers and floats of 32 and 64 bits. What it lacks of the opcodes, `@nir/lower` writes with others. */
const TARGET = {
  vectorWidth: 1,
  lacks: [
    ...["int8", "int16", "float16"],
    ...[
      "cube_amd",
      "fsat",
      "fsign",
      "ffract",
      "frcp",
      "frsq",
      "ffma",
      "fneo",
      "fequ",
      "fltu",
      "fgeu",
      "ford",
      "funord",
    ],
    ...Object.keys(integerFormulas()).filter((op) => !hasInstructions(op)),
  ],
};

export function refuse(what) {
  throw new NirError("unsupported", `${what} cannot be compiled to WebAssembly`);
}

/** Invocations run one after another, so none can wait for another or see its values. */
function refuseCooperation(instr) {
  if (instr.op === "barrier" && instr.indices.executionScope !== "none") refuse("a barrier");
  if (instr.kind === "tex" || instr.indices?.imageDim) refuse("a texture or an image");
  if (readsOtherLanes(instr)) refuse(`the subgroup operation ${instr.op}`);
}

function optimize(shader) {
  const passes = [optSimplify, optDeadCf, optPhiToBool, optDce, removeDeadVariables, lowerVarsToSsa];
  while (passes.filter((pass) => pass(shader)).length > 0);
}

/** Lowers a compute shader in place. `spec` has the bits of specialisation constants, by id. */
export function lower(shader, spec = {}) {
  if (shader.stage !== "compute") refuse(`a ${shader.stage} shader`);
  freezeSpecConstants(shader, new Map(Object.entries(spec).map(([id, bits]) => [Number(id), bits])));
  freezeSpecConstants(shader);
  inlineFunctions(shader);
  lowerGlobalVarsToLocal(shader);
  lowerVarsToSsa(shader);
  optimize(shader);

  lowerSystemValues(shader);
  lowerExplicitIo(shader, { shared: true, constant: true });
  lowerVarCopies(shader);
  lowerVarsToScratch(shader);
  forEachInstr(shader, refuseCooperation);

  lowerAlu(shader);
  lowerForTarget(shader, TARGET);
  optimize(shader);

  optSink(shader);
  optMove(shader);
  // One invocation runs at a time, so nothing is gained by keeping uniform values apart.
  convertFromSsa(shader, { considerDivergence: false });
  for (const { message } of findScalarFaults(shader)) refuse(`a shader in which ${message}`);
}
