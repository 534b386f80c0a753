import { bitsToFloat, type ConstValue, floatToBits } from "@nir/core";
import type { NumberInput, PlaneInput, VaryingInput } from "../inputs/format.js";
import { mix, type Profile, profileOf, seededBits, seededFloat, unit } from "../inputs/seeded.js";
import type { Execution } from "../machine/execution.js";
import { encode, type Kind, readNumber } from "../memory/kinds.js";
import type { Resource } from "../memory/resources.js";
import type { Launch } from "./launch.js";
import { isBuiltIn, isPerPatch, SLOT_BYTES, slotKey } from "./slots.js";

/** One component of an input. */
export interface Component {
  readonly resource: Resource;
  /** Bytes from the start of the family. */
  readonly offset: number;
  readonly kind: Kind;
}

/** A float input over one primitive: its values at the three vertices, or `value`, `dx` and `dy` if `isPlane`. */
export interface Corners {
  readonly values: readonly number[];
  readonly isPlane: boolean;
}

function isPlane(given: VaryingInput | undefined): given is PlaneInput {
  return typeof given === "object" && "value" in given;
}

/** A shader's inputs. Each comes from the first of these to have it: the caller, the stage before, and the seed. */
export class Varyings {
  private readonly profile: Profile;
  private readonly producerRows: readonly number[];

  constructor(
    private readonly launch: Launch,
    private readonly given: Readonly<Record<string, VaryingInput>> | undefined,
    private readonly producer: Execution | undefined,
  ) {
    this.profile = profileOf(launch.seed);
    this.producerRows = producer?.vertexRows() ?? [];
  }

  /** The value that one vertex has. Vertices are numbered through all primitives. */
  atVertex(component: Component, vertex: number): ConstValue | undefined {
    const { resource, offset, kind } = component;
    const given = this.givenAt(component, vertex);
    if (given !== undefined) return encode(kind, readNumber(given)!);
    const { producer, producerRows } = this;
    if (producer && (producer.outputs.has(resource.name) || !isBuiltIn(resource.name))) {
      const row = isPerPatch(resource.name) ? 0 : producerRows[vertex % producerRows.length];
      return row === undefined ? undefined : producer.outputs.get(resource.name)?.read(row, offset, kind);
    }
    return seededBits(this.profile, mix(this.hashOf(component), vertex), kind);
  }

  /** A float input over a fragment's primitive; `undefined` if it is not defined at every vertex. */
  corners(component: Component, primitive: number): Corners | undefined {
    const given = this.givenFor(component);
    const position = this.position(component);
    if (isPlane(given) && position < given.value.length) {
      const values = [given.value, given.dx, given.dy].map((row) => Number(readNumber(row?.[position] ?? 0)));
      return { values, isPlane: true };
    }
    const isSeeded =
      !this.producer &&
      (given === undefined || [0, 1, 2].every((i) => this.givenAt(component, primitive * 3 + i) === undefined));
    if (isSeeded && !this.launch.scattered && position < 2)
      return { values: [0, 1 - position, position], isPlane: false };
    const hash = this.hashOf(component);
    const isConstant = isSeeded && unit(mix(~hash, primitive)) < this.profile.round;
    const values: number[] = [];
    for (let corner = 0; corner < 3; corner++) {
      const vertex = primitive * 3 + (isConstant ? 0 : corner);
      if (isSeeded && component.kind.bitSize === 32)
        values.push(Math.fround(seededFloat(this.profile, mix(hash, vertex))));
      else {
        const bits = this.atVertex(component, vertex);
        if (bits === undefined) return undefined;
        values.push(bitsToFloat(bits, component.kind.bitSize));
      }
    }
    return { values, isPlane: false };
  }

  /**
   * The weight of a primitive's second or third vertex, at (`dx`, `dy`) from a pixel's centre. A scattered quad is
   * somewhere on its primitive, at a scale from 1/256 to 1/2 of it for each pixel, and turned.
   */
  weight(invocation: number, vertex: 1 | 2, dx: number, dy: number, noPerspective: boolean): number {
    const { launch } = this;
    if (!launch.scattered)
      return vertex === 1
        ? (launch.pixelX(invocation) + 0.5 + dx) / launch.width
        : (launch.pixelY(invocation) + 0.5 + dy) / launch.height;
    const hash = mix(mix(launch.seed, 4), invocation >> 2);
    const step = 1 / (2 << ((hash >>> 8) & 7));
    const x = (invocation & 1) + dx;
    const y = ((invocation >> 1) & 1) + dy;
    const along = vertex === 1 ? 0.75 * x + 0.25 * y : 0.625 * y - 0.125 * x + 0.125;
    const start = unit(mix(hash, vertex)) * (0.5 - step * 0.75);
    return (start + along * step * 0.625) * (noPerspective ? 0.875 : 1);
  }

  interpolate(
    { values, isPlane }: Corners,
    invocation: number,
    dx: number,
    dy: number,
    noPerspective: boolean,
  ): number {
    const { launch } = this;
    const first = values[0];
    if (isPlane) {
      const x = launch.origin[0] + launch.pixelX(invocation) + 0.5 + dx;
      return first + values[1] * x + values[2] * (launch.origin[1] + launch.pixelY(invocation) + 0.5 + dy);
    }
    // A constant must come through untouched, since a link may put it in the input's place.
    if (first === values[1] && first === values[2]) return first;
    const i = this.weight(invocation, 1, dx, dy, noPerspective);
    return first + i * (values[1] - first) + this.weight(invocation, 2, dx, dy, noPerspective) * (values[2] - first);
  }

  /** A seeded float in [0, 1) that varies smoothly over a primitive, such as depth. */
  ramp(salt: number, invocation: number): ConstValue {
    const hash = mix(mix(this.launch.seed, salt), this.launch.primitive(invocation));
    const values = [0, 1, 2].map((corner) => 0.25 + 0.5 * unit(mix(hash, corner)));
    return floatToBits(this.interpolate({ values, isPlane: false }, invocation, 0, 0, true), 32);
  }

  private givenFor({ resource, offset }: Component): VaryingInput | undefined {
    const { given } = this;
    const key = given && slotKey(resource.name, Math.floor(offset / SLOT_BYTES));
    return key && Object.hasOwn(given, key) ? given[key] : undefined;
  }

  private givenAt(component: Component, vertex: number): NumberInput | undefined {
    const given = this.givenFor(component);
    if (given === undefined) return undefined;
    const rows = isPlane(given) ? given.value : Array.isArray(given) ? given : [given];
    const row = Array.isArray(rows[0]) ? rows[vertex % rows.length] : rows;
    return row[this.position(component)] ?? undefined;
  }

  /** The place of a component among those given for its slot. */
  private position({ offset, kind }: Component): number {
    return (offset % SLOT_BYTES) / Math.max(kind.bytes, 4);
  }

  private hashOf({ resource, offset }: Component): number {
    return mix(mix(this.launch.seed, resource.hash), offset);
  }
}
