// Compilers of HLSL emit SPIR-V that is not valid until an optimiser has been over it. Such a module fails to be read as
// it is, and is then rewritten into one that can be. So a valid module pays nothing.
import { NirError } from "@nir/core";
import { Debug } from "../../debug/nodes.js";
import { Op } from "../../grammar/enums.js";
import { HEADER_WORDS } from "../../grammar/lookup.js";
import type { Feature } from "../dialect.js";
import { decodeString } from "../module/binary.js";
import { type Bridge, bridgeFeature } from "./bridges.js";
import { removeDeadCode } from "./dead-code.js";
import { Listing } from "./listing.js";
import { fixInterpolants, fixStorageClasses } from "./pointers.js";
import { useTokens } from "./tokens.js";

/** HLSL and Slang, as SPIR-V numbers them. */
const LANGUAGES = [5, 11];
/** A listing takes far more memory than the words do. */
const MAX_WORDS = 0x20_0000;

/** The language is in `OpSource` or else, as glslang leaves that out of a debug build, in `DebugCompilationUnit`. */
export function isFromHlsl(words: Int32Array): boolean {
  let debugSet = 0;
  let languages: Set<number> | undefined;
  for (let at = HEADER_WORDS; words[at] >>> 16; at += words[at] >>> 16) {
    const op = words[at] & 0xffff;
    if (op === Op.Source) return LANGUAGES.includes(words[at + 1]);
    if (op === Op.Function || (!debugSet && op === Op.Name) || (!debugSet && op === Op.Decorate)) break;
    if (op === Op.ExtInstImport && decodeString(words, at + 2, at + (words[at] >>> 16))?.includes(".Shader.DebugInfo."))
      debugSet = words[at + 1];
    else if (op === Op.Constant && LANGUAGES.includes(words[at + 3]))
      languages = (languages ?? new Set<number>()).add(words[at + 2]);
    else if (op === Op.ExtInst && words[at + 3] === debugSet && words[at + 4] === Debug.CompilationUnit)
      return !!languages?.has(words[at + 8]);
  }
  return false;
}

function isRefusal(error: unknown): error is NirError {
  return error instanceof NirError && (error.kind === "input" || error.kind === "unsupported");
}

/**
 * Reads a module that has been refused, if it only needs legalising. `read` takes the new words, the feature that they
 * need, and any warning. Errors name words of the input.
 */
export function readRewritten<Result>(
  words: Int32Array,
  refusal: unknown,
  read: (words: Int32Array, feature: Feature, warning?: string) => Result,
): Result {
  const isHopeful = isRefusal(refusal) && refusal.location.opcode !== "OpCapability" && words.length <= MAX_WORDS;
  const listing = isHopeful ? new Listing(words) : undefined;
  if (!listing?.isWhole || !listing.instructions.some(({ op }) => op === Op.Function)) throw refusal;
  const bridges: Bridge[] = [];
  const attempt = (warning?: string): Result => {
    const [rewritten, offsets] = listing.encode();
    try {
      return read(rewritten, bridgeFeature(bridges), warning);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      throw new NirError(error.kind, error.reason, { ...error.location, word: offsets.get(error.location.word ?? 0) });
    }
  };
  fixStorageClasses(listing, bridges);
  fixInterpolants(listing, bridges);
  useTokens(listing, bridges);
  let last = refusal;
  try {
    if (listing.changed) return attempt();
  } catch (error) {
    last = error;
  }
  if (!isRefusal(last) || !isFromHlsl(words)) throw last;
  try {
    return attempt(removeDeadCode(listing) ? "unused variables of types that Vulkan lacks were dropped" : undefined);
  } catch (error) {
    // What is left may now miss a declaration, which says less than the fault in that declaration did.
    throw isRefusal(error) ? last : error;
  }
}
