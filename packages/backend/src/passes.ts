import type { PassDescriptor } from "@nir/core";
import { optLoadStoreVectorizePass } from "./memory/vectorize.js";
import { optMovePass } from "./schedule/move.js";
import { optSinkPass } from "./schedule/sink.js";
import { convertFromSsaPass } from "./ssa/from-ssa.js";
import { convertToLcssaPass } from "./ssa/lcssa.js";
import { lowerRegIntrinsicsToSsaPass } from "./ssa/to-ssa.js";

/** The descriptor of every pass of this package, in the order in which a back end would run them. */
export const backendPasses: readonly PassDescriptor[] = [
  optLoadStoreVectorizePass,
  optSinkPass,
  optMovePass,
  convertToLcssaPass,
  convertFromSsaPass,
  lowerRegIntrinsicsToSsaPass,
];
