import { quote } from "@nir/emit";
import { type Binding, type LayoutEntry, MAX_GROUPS, mergeEntries, type Reflection } from "@nir/source";
import { unsupported } from "./unsupported.js";

/**
 * One layout for the resources of several `users`. Throws, with the `advice`, if there is none.
 * `mayDiffer` is for WGSL source, whose entry points may each have a resource of their own at one binding.
 */
export function mergeBindings(
  placed: readonly (readonly [Binding, LayoutEntry])[],
  users: string,
  advice: string,
  mayDiffer = false,
): Pick<Reflection, "bindGroups" | "bindings"> {
  const groups: LayoutEntry[][] = [];
  const bindings = new Map<string, Binding>();
  for (const [binding, entry] of placed) {
    if (binding.group >= MAX_GROUPS) throw unsupported(`the descriptor set ${binding.group}`);
    while (groups.length <= binding.group) groups.push([]);
    const entries = groups[binding.group];
    const at = entries.findIndex(
      (other) => other.binding === entry.binding && (!mayDiffer || mergeEntries(other, entry)),
    );
    const merged = at < 0 ? entry : mergeEntries(entries[at], entry);
    const slot = `${binding.group}.${binding.binding}`;
    const key = mayDiffer ? `${slot} ${binding.originalName}` : slot;
    const first = bindings.get(key) ?? binding;
    if (!merged || JSON.stringify(first.source) !== JSON.stringify(binding.source)) {
      const detail = `${quote(first.originalName)} and ${quote(binding.originalName)} are both at ${slot}; ${advice}`;
      throw unsupported(`a binding that ${users} use in different ways`, detail);
    }
    entries[at < 0 ? entries.length : at] = merged;
    // Entry points may each declare only as much of a buffer as they read.
    const { layout } = (binding.layout?.size ?? 0) > (first.layout?.size ?? 0) ? binding : first;
    const entryPoints = [...new Set([...first.entryPoints, ...binding.entryPoints])];
    bindings.set(key, { ...first, entryPoints, ...(layout && { layout }) });
  }
  return {
    bindGroups: groups.map((entries) => entries.sort((a, b) => a.binding - b.binding)),
    bindings: [...bindings.values()],
  };
}
