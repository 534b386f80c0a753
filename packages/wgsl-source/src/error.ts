import { type Diagnostic, formatDiagnostics, nearestName } from "@nir/source";
import { quote } from "./report.js";
import type { WgslModule } from "./syntax/tree.js";
import { checkWgsl, type WgslOptions } from "./validate.js";

/** Later errors are mostly echoes of the first. */
const MAX_SHOWN = 10;

/** What `reflectWgsl` and `minifyWgsl` throw: the `input` is invalid WGSL, or the caller's `usage` is wrong. */
export class WgslError extends Error {
  override readonly name = "WgslError";

  constructor(
    readonly kind: "input" | "usage",
    message: string,
    /** For invalid WGSL, all that `validateWgsl` gives. */
    readonly diagnostics: readonly Diagnostic[] = [],
  ) {
    super(message);
    // The message says it all, and a console would print each field of each diagnostic after it.
    Object.defineProperty(this, "diagnostics", { enumerable: false });
  }
}

/** The checked tree and any warnings. Throws if the source has an error. */
export function checkOrThrow(source: string, options: WgslOptions): [WgslModule, Diagnostic[]] {
  const { module, diagnostics } = checkWgsl(source, options);
  if (module) return [module, diagnostics];
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const rest = errors.length > MAX_SHOWN ? `\nand ${errors.length - MAX_SHOWN} more` : "";
  throw new WgslError("input", formatDiagnostics(errors.slice(0, MAX_SHOWN)) + rest, diagnostics);
}

/** Those of the `items` that the caller has named, in their own order. Throws for a name that none has. */
export function pickNamed<Item>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
  names: string | readonly string[],
  what: string,
): Item[] {
  const wanted = new Set([names].flat());
  const known = new Set(items.map(nameOf));
  for (const name of wanted) {
    if (known.has(name)) continue;
    const meant = nearestName(`${name}`, [...known]);
    throw new WgslError(
      "usage",
      `the module has no ${what} ${quote(`${name}`)}${meant ? `; did you mean ${quote(meant)}?` : ""}`,
    );
  }
  return items.filter((item) => wanted.has(nameOf(item)));
}
