// Intrinsics whose `form` index says which instruction of SPIR-V they are. They differ in what a pass may do with them.
import { declare, FREE, NONE, pure, reads } from "./declare.js";
import { type IntrinsicSet, intrinsicSet } from "./set.js";

const ANY_SOURCES = { variadic: true };
const EVERY_HAZARD = { variadic: true, readsOtherLanes: true, opaque: true };

const table = () => ({
  /** An instruction that nothing is known of, with a result. */
  opaque_op: declare([], FREE, EVERY_HAZARD, ["form"]),
  /** An instruction that nothing is known of, with no result or one that it stores through its last source. Also an execution mode. */
  opaque_effect: declare([], NONE, EVERY_HAZARD, ["form"]),
  /** Loads a cooperative matrix from the array that a pointer points into. */
  cmat_load: declare([], FREE, { ...reads(undefined, "always"), ...ANY_SOURCES, readsOtherLanes: true }, ["form"]),
  /** Stores a cooperative matrix to the array that a pointer points into. */
  cmat_store: declare([], NONE, { ...ANY_SOURCES, readsOtherLanes: true }, ["form"]),
  /** Multiplies two cooperative matrices and adds a third. */
  cmat_muladd: declare([], FREE, { ...reads("none", "always"), ...ANY_SOURCES, readsOtherLanes: true }, ["form"]),
  /** Works on a lane's own components of cooperative matrices: arithmetic, a conversion, a fill, an extract or an insert. */
  cmat_op: declare([], FREE, { ...pure("always"), ...ANY_SOURCES }, ["form"]),
  /** The token of a deref, so that it can be chosen, compared or stored. A `deref_cast` turns it back. */
  pointer_token: declare([], FREE, { ...pure(), ...ANY_SOURCES }, ["form"]),
  /** Selects, compares or subtracts the tokens of pointers, or gives that of the buffer which a heap's descriptor names. */
  pointer_op: declare([], FREE, { ...pure(), ...ANY_SOURCES }, ["form"]),
});

export type FormIntrinsics = ReturnType<typeof table>;

/** The intrinsics of opaque instructions, cooperative matrices and pointers as values, for `Builder.intrinsic`. */
export const spirvForms: IntrinsicSet<FormIntrinsics> = /* @__PURE__ */ intrinsicSet(table);
