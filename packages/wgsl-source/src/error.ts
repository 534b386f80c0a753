import { type Diagnostic, formatDiagnostics, nearestName } from "@nir/source";
import { quote } from "./report.js";
import type { WgslModule } from "./syntax/tree.js";
import { checkWgsl, type WgslOptions } from "./validate.js";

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
  }
}

/** The checked tree and any warnings. Throws if the source has an error. */
export function checkOrThrow(source: string, options: WgslOptions): [WgslModule, Diagnostic[]] {
  const { module, diagnostics } = checkWgsl(source, options);
  if (module) return [module, diagnostics];
  throw new WgslError(
    "input",
    formatDiagnostics(diagnostics.filter(({ severity }) => severity === "error")),
    diagnostics,
  );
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
