import type { CloneMap, SourceLocation } from "@nir/core";

/**
 * Gives the locations of a function's code once it is inlined at `site`: each with `site` at the end of its chain of
 * calls, and `site` itself for code that has none. What was shared stays shared, so a line costs one object a call.
 */
export function inlinedAt(site: SourceLocation): NonNullable<CloneMap["origins"]> {
  const copies = new Map<SourceLocation | undefined, SourceLocation>([[undefined, site]]);
  const chain: SourceLocation[] = [];
  return (origin) => {
    let link = origin;
    for (; !copies.has(link); link = link!.inlinedAt) chain.push(link!);
    let copy = copies.get(link)!;
    for (link = chain.pop(); link; link = chain.pop()) {
      copy = { ...link, inlinedAt: copy };
      copies.set(link, copy);
    }
    return copy;
  };
}
