import type { Variable } from "../spirv/reflect.js";
import type { Scalar, Type } from "../spirv/types.js";
import { createMemory, type Memory } from "./memory.js";
import type { Random } from "./random.js";
import { type Format, NotRunnable, texelLayout } from "./textures.js";

/** A component of a fragment input: `value + dx * x + dy * y` at the position (x, y), whose pixel centres are halves. */
export interface Plane {
  readonly value: number;
  readonly dx: number;
  readonly dy: number;
}

/** The four components at one location of a fragment shader's inputs. */
export interface Varying {
  readonly location: number;
  readonly kind: Scalar["kind"];
  readonly planes: readonly Plane[];
}

/** A colour attachment, or the depth attachment if it has no location. */
export interface Attachment {
  readonly location: number | undefined;
  readonly format: Format;
  readonly texels: Memory;
}

/** What attachments hold where no fragment was written. */
export const CLEAR_COLOR = 77;
export const CLEAR_DEPTH = 0.875;

type Locations = Map<number, { kind: Scalar["kind"]; components: number[] }>;

/** Records the locations and components that a type takes from `location` on, and returns the next free one. */
function occupy(type: Type, location: number, component: number, locations: Locations): number {
  let next = location;
  if (type.kind === "array") {
    for (let i = 0; i < type.length; i++) next = occupy(type.element, next, component, locations);
  } else if (type.kind === "matrix") {
    const column: Type = { kind: "vector", element: type.element, length: type.rows };
    for (let i = 0; i < type.columns; i++) next = occupy(column, next, 0, locations);
  } else if (type.kind === "struct") {
    for (const { type: inner, decorations } of type.members) {
      if (decorations.has("BuiltIn")) continue;
      next = occupy(inner, decorations.get("Location")?.[0] ?? next, decorations.get("Component")?.[0] ?? 0, locations);
    }
  } else {
    const { element, length } = type.kind === "vector" ? type : { element: type as Scalar, length: 1 };
    if (element.bits === 64) throw new NotRunnable("64-bit varyings");
    const components = locations.get(next)?.components ?? [];
    for (let i = 0; i < length; i++) components.push(component + i);
    locations.set(next++, { kind: element.kind, components });
  }
  return next;
}

function locationsOf(variables: readonly Variable[], storage: string): Locations {
  const locations: Locations = new Map();
  for (const variable of variables) {
    const literal = (name: string): number => variable.decorations.get(name)?.[0] ?? 0;
    // The second colour of dual-source blending reaches no attachment of its own.
    if (variable.storage !== storage || variable.decorations.has("BuiltIn") || literal("Index") !== 0) continue;
    occupy(variable.type, literal("Location"), literal("Component"), locations);
  }
  return new Map([...locations].sort(([a], [b]) => a - b));
}

/** Floats that drift by up to 1 across a frame with the given side; integers that are small and the same everywhere. */
export function createVaryings(variables: readonly Variable[], frame: number, random: Random): Varying[] {
  const slope = (): number => Math.round((random() - 0.4) * 64) / 64 / frame;
  return [...locationsOf(variables, "Input")].map(([location, { kind }]) => ({
    location,
    kind,
    planes: Array.from({ length: 4 }, () =>
      kind === "float"
        ? { value: Math.round(random() * 1024) / 1024, dx: slope(), dy: slope() }
        : { value: Math.floor(random() * 3), dx: 0, dy: 0 },
    ),
  }));
}

export function createAttachments(variables: readonly Variable[], frame: number, depth: boolean): Attachment[] {
  const attachments = [...locationsOf(variables, "Output")].map(([location, { kind, components }]): Attachment => {
    const format = { channels: 4, channel: { kind, bits: 32 } };
    const layout = texelLayout([frame, frame, 1], format, components);
    return { location, format, texels: createMemory(`output ${location} `, layout, () => CLEAR_COLOR) };
  });
  if (!depth) return attachments;
  const format: Format = { channels: 1, channel: { kind: "float", bits: 32 }, depth };
  const texels = createMemory("depth ", texelLayout([frame, frame, 1], format), () => CLEAR_DEPTH);
  return [...attachments, { location: undefined, format, texels }];
}
