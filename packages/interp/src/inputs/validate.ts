import { NirError, suggestion } from "@nir/core";
import { quote } from "../machine/fault.js";
import { isWhole, KINDS, type Kind, readNumber } from "../memory/kinds.js";
import { slotKeyOf } from "../stages/slots.js";
import { systemValueNames } from "../stages/system-values.js";
import { COMPARISONS } from "../texture/sampling.js";
import { canonicalKey } from "./buffers.js";
import type { Inputs, TextureInput } from "./format.js";

/** The keys and indices that lead to a value. */
export type Path = readonly (string | number)[];

/** Inputs that are not as the format says. */
export class InputsError extends NirError {
  constructor(
    readonly path: Path,
    reason: string,
  ) {
    const steps = path.map((key, i) => {
      if (typeof key === "number") return `[${key}]`;
      return /^[a-z]\w{0,40}$/i.test(key) ? `${i ? "." : ""}${key}` : `[${quote(key)}]`;
    });
    super("input", `${steps.join("") || "the inputs"} ${reason}`);
  }
}

type Check = (value: unknown, path: Path) => void;

const MAX_SIDE = 16384;
const BINDING = /^\d{1,10}\.\d{1,10}(\[\d{1,5}\])?$/;

function describe(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "function") return "a function";
  return typeof value !== "object" || !value ? String(value) : isList(value) ? "a list" : "an object";
}

function expect(holds: boolean, value: unknown, path: Path, wanted: string): void {
  if (!holds) throw new InputsError(path, `must be ${wanted}, not ${describe(value)}`);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function entriesOf(value: unknown, path: Path, wanted = "an object"): [string, unknown][] {
  const isPlain = Object.prototype.toString.call(value) === "[object Object]";
  expect(isPlain, value, path, wanted);
  return Object.entries(value as object);
}

function whole(min: number, max: number): Check {
  return (value, path) =>
    expect(
      Number.isInteger(value) && Number(value) >= min && Number(value) <= max,
      value,
      path,
      `a whole number from ${min} to ${max}`,
    );
}

function oneOf(...choices: (string | number | boolean)[]): Check {
  return (value, path) => expect(choices.includes(value as string), value, path, `one of ${choices.join(", ")}`);
}

function listOf(item: Check, min = 0, max = Infinity): Check {
  return (value, path) => {
    expect(isList(value), value, path, "a list");
    const { length } = value as ArrayLike<unknown>;
    if (length < min || length > max) {
      const range = min === max ? min : max < Infinity ? `${min} to ${max}` : `at least ${min}`;
      throw new InputsError(path, `must have ${range} items, not ${length}`);
    }
    const own = [...path, 0];
    for (let i = 0; i < length; i++) {
      own[path.length] = i;
      item((value as ArrayLike<unknown>)[i], own);
    }
  };
}

function fields(table: Readonly<Record<string, Check>>, required?: string): Check {
  return (value, path) => {
    const entries = entriesOf(value, path).filter(([, field]) => field !== undefined);
    for (const [key, field] of entries) {
      if (!Object.hasOwn(table, key)) {
        const names = Object.keys(table);
        throw new InputsError(
          [...path, key],
          `is unknown${suggestion(key, names) || `; the keys here are ${names.join(", ")}`}`,
        );
      }
      table[key](field, [...path, key]);
    }
    if (required && !entries.some(([key]) => key === required)) throw new InputsError(path, `needs "${required}"`);
  };
}

/** An object whose keys are the caller's. `keyFault` says what is wrong with one, if anything is. */
function keyed(item: Check, keyFault: (key: string) => string | false): Check {
  return (value, path) => {
    const seen = new Set<string>();
    for (const [key, field] of entriesOf(value, path)) {
      const fault = keyFault(key) || (seen.has(canonicalKey(key)) && "is given twice");
      if (fault) throw new InputsError([...path, key], fault);
      seen.add(canonicalKey(key));
      item(field, [...path, key]);
    }
  };
}

function numberOf(value: unknown, path: Path): number | bigint {
  const isScalar = ["number", "bigint", "boolean", "string"].includes(typeof value);
  const number = isScalar ? readNumber(value as string) : undefined;
  expect(number !== undefined, value, path, "a number");
  return number!;
}

const number: Check = (value, path) => void numberOf(value, path);

const numberOrNull: Check = (value, path) => (value === null ? undefined : number(value, path));

const evenPosition: Check = (value, path) => {
  whole(0, 65534)(value, path);
  expect(Number(value) % 2 === 0, value, path, "even");
};

function element({ base, bitSize }: Kind): Check {
  const low = base === "int" ? -(1n << BigInt(bitSize - 1)) : 0n;
  const end = low + (1n << BigInt(bitSize));
  const wanted = `a whole number from ${low} to ${end - 1n}`;
  return (value, path) => {
    if (value === null) return;
    const given = numberOf(value, path);
    if (base !== "float") expect(isWhole(given) && given >= low && given < end, value, path, wanted);
  };
}

const buffer: Check = (value, path) => {
  const elements = KINDS.filter((kind) => kind.base !== "bool");
  const part: Check = (given, at) => {
    const entries = entriesOf(given, at, 'numbers with their type, such as {"u32": [1, 2]}');
    const types = Object.fromEntries(elements.map((kind) => [kind.name, listOf(element(kind))]));
    fields({ ...types, size: whole(0, 2 ** 31) })(given, at);
    if (entries.filter(([key]) => key !== "size").length > 1)
      throw new InputsError(at, 'must have one type; for several, use a list: [{"f32": […]}, {"u32": […]}]');
  };
  if (!(value instanceof Uint8Array)) (Array.isArray(value) ? listOf(part) : part)(value, path);
};

const varying: Check = (value, path) => {
  const components = listOf(number, 1, 4);
  const someComponents = listOf(numberOrNull, 1, 4);
  if (Array.isArray(value)) (Array.isArray(value[0]) ? listOf(someComponents) : someComponents)(value, path);
  else if (typeof value !== "object" || !value) number(value, path);
  else fields({ value: components, dx: components, dy: components }, "value")(value, path);
};

const texture: Check = (value, path) => {
  if (entriesOf(value, path).some(([key]) => key === "fill"))
    return fields({ fill: listOf(numberOrNull, 1, 4) }, "fill")(value, path);
  const levels = listOf(listOf(numberOrNull), 1, 15);
  fields(
    { size: listOf(whole(1, 65536), 1, 3), layers: whole(1, MAX_SIDE), samples: oneOf(1, 2, 4, 8, 16), levels },
    "size",
  )(value, path);
  const given = value as TextureInput;
  const [width, height = 1, depth = 1] = given.size;
  const perLayer = 4 * width * height * (given.samples ?? 1);
  const layers = given.layers ?? Math.max(Math.floor((given.levels?.[0].length ?? 0) / (perLayer * depth)), 1);
  for (const [level, texels] of given.levels?.entries() ?? []) {
    const side = (length: number): number => Math.max(length >> level, 1);
    const wanted = 4 * side(width) * side(height) * side(depth) * layers * (given.samples ?? 1);
    if (texels.length !== wanted)
      throw new InputsError(
        [...path, "levels", level],
        `must have ${wanted} numbers, four for each texel, not ${texels.length}`,
      );
  }
};

const notBinding = (key: string): string | false =>
  !BINDING.test(key) && 'is not a key like "0.1" (set and binding) or "0.1[2]"';

/** A slot has one key, so another spelling of it would be passed over without a word. */
function notSlot(key: string): string | false {
  if (/^(patch)?(0|[1-9]\d{0,3})$/.test(key)) return false;
  if (!/^[A-Z][A-Z\d_]*$/.test(key)) return 'is not a location like "0" or "patch0", or a slot like "POS"';
  return slotKeyOf(key) !== key && `is spelt ${quote(slotKeyOf(key))} here`;
}

const RAY_SOURCES = ["trace_ray", "execute_callable", "ray_payload_in", "callable_data_in", "ray_hit_attrib"];

const notRaySource = (key: string): string | false =>
  !RAY_SOURCES.includes(key) &&
  !/^(candidate|committed) [a-z_]+$/.test(key) &&
  `is not one of ${RAY_SOURCES.join(", ")}, or a ray query's value like "committed intersection_t"`;

function checkCoverage({ size, coverage }: Inputs): void {
  if (!coverage) return;
  if (!size) throw new InputsError(["coverage"], 'needs "size"');
  listOf(() => {}, size[0] * size[1], size[0] * size[1])(coverage, ["coverage"]);
}

/** Throws an input error that names the first thing that is wrong. */
export function validateInputs(inputs: unknown): asserts inputs is Inputs {
  const filter = oneOf("nearest", "linear");
  const sampler = fields({
    filter,
    mipFilter: filter,
    address: oneOf("repeat", "mirror", "clamp", "border"),
    compare: oneOf(...COMPARISONS),
  });
  const builtIn: Check = (value, path) => (Array.isArray(value) ? listOf(numberOrNull, 1, 4) : number)(value, path);
  fields({
    seed: whole(0, 2 ** 32 - 1),
    subgroupSize: oneOf(4, 8, 16, 32, 64),
    reverse: oneOf(true, false),
    strictShifts: oneOf(true, false),
    workgroups: listOf(whole(0, 2 ** 26), 1, 3),
    firstWorkgroup: listOf(whole(0, 65535), 1, 3),
    vertices: whole(1, 2 ** 24),
    size: listOf(whole(1, MAX_SIDE), 2, 2),
    origin: listOf(evenPosition, 2, 2),
    coverage: listOf(oneOf(true, false)),
    buffers: keyed(buffer, (key) => !/^(0[xX][\da-fA-F]{1,16}|payload|shader record)$/.test(key) && notBinding(key)),
    pushConstants: buffer,
    spec: keyed(number, () => false),
    inputs: keyed(varying, notSlot),
    systemValues: keyed(
      builtIn,
      (key) => !systemValueNames().includes(key) && `is not a system value${suggestion(key, systemValueNames())}`,
    ),
    rays: keyed(listOf(numberOrNull), notRaySource),
    textures: keyed(texture, notBinding),
    samplers: keyed(sampler, notBinding),
  })(inputs, []);
  checkCoverage(inputs as Inputs);
}
