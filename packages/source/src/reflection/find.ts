import type { Binding, DataLayout, Reflection } from "./shape.js";

/** Where a value is: its buffer, its offset from the buffer's start, and its layout. */
export interface Place extends DataLayout {
  readonly binding: Binding;
  readonly offset: number;
}

/** One step of a path. A member's name comes first, since a compiler may have put dots or brackets in it. */
function step({ structs }: Reflection<string>, from: Place, path: string): [Place, rest: string] | undefined {
  const { binding, element, length, stride } = from;
  if (element) {
    const [text, index] = /^\[(\d+)\]/.exec(path) ?? [];
    if (!text || Number(index) >= (length || Infinity)) return undefined;
    return [{ ...element, binding, offset: from.offset + Number(index) * stride! }, path.slice(text.length)];
  }
  for (const { name, ...member } of structs.find((struct) => struct.name === from.type)?.members ?? []) {
    const rest = after(`.${name}`, path);
    if (rest !== undefined) return [{ ...member, binding, offset: from.offset + member.offset }, rest];
  }
  return undefined;
}

/** What follows `start` in a path, if it is a whole part of it. */
function after(start: string, path: string): string | undefined {
  const rest = path.slice(start.length);
  return path.startsWith(start) && /^(?:$|[.[])/.test(rest) ? rest : undefined;
}

function follow(reflection: Reflection<string>, binding: Binding, path: string | undefined): Place | undefined {
  if (!binding.layout || path === undefined) return undefined;
  let at: [Place, string] | undefined = [{ ...binding.layout, binding, offset: 0 }, path];
  while (at?.[1]) at = step(reflection, ...at);
  return at?.[0];
}

/**
 * Finds a value in a buffer by a path of original names, such as `scene.lights[2].color`. The buffer's own name may be left
 * out, as it is in GLSL for a loose uniform or a block with no name, or be that of its type, as WebGL has it. Gives
 * `undefined` if there is no such value.
 */
export function findMember(reflection: Reflection<string>, path: string): Place | undefined {
  const { bindings, structs } = reflection;
  const search = (rest: (binding: Binding) => string | undefined): Place | undefined =>
    bindings.map((binding) => follow(reflection, binding, rest(binding))).find(Boolean);
  const afterName = (name: string | undefined, element?: number): string | undefined =>
    name ? after(element === undefined ? name : `${name}[${element}]`, path) : undefined;
  const typeName = ({ layout }: Binding): string | undefined =>
    structs.find(({ name }) => name === layout?.type)?.originalName;
  return (
    search(({ originalName, source }) => afterName(originalName, source?.element)) ??
    search(() => `.${path}`) ??
    search((binding) => afterName(typeName(binding), binding.source?.element)) ??
    // WebGL names the members of an array of blocks once for all its elements.
    search((binding) => afterName(typeName(binding)))
  );
}
