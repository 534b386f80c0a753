// Textures, samplers and buffers cannot be data, and in HLSL they are. So wherever a module treats one as data, it gets a
// token instead: the number of the place where the resource was named, and its indices. Tokens are integers, which can be
// stored, passed, selected and optimised like any other. Where the resource itself is needed, a bridge turns one back.
import { NirError } from "@nir/core";
import { Decoration, Op, StorageClass } from "../../grammar/enums.js";
import { BRIDGE, type Bridge, bridgeOperands, type Site } from "./bridges.js";
import { type Instruction, isAccessChain, type Listing, storageOf } from "./listing.js";
import { parametersByFunction } from "./pointers.js";
import { isArray, isLocalStorage, TokenTypes } from "./token-types.js";

/** An array of more resources than this cannot be copied. */
const MAX_COPIED = 4096;

/** These give whatever they are given, or what memory holds. */
const CARRIERS = [Op.Phi, Op.Select, Op.CompositeExtract, Op.Undef, Op.FunctionCall, Op.FunctionParameter];
const BUILDERS = [Op.CompositeConstruct, Op.CompositeInsert, Op.CopyObject, Op.CopyLogical, Op.Function];

/** A bridge comes after these. */
const PROLOGUE = [Op.FunctionParameter, Op.Label, Op.Phi, Op.Line, Op.NoLine];

/** The positions of an instruction's operands that take data, and so may take a resource as data. */
function dataOperands({ op, operands }: Instruction): number[] {
  const all = operands.map((_, i) => i);
  if (op === Op.Store) return [1];
  if (op === Op.ReturnValue || op === Op.CompositeInsert) return [0];
  if (op === Op.Select || op === Op.FunctionCall) return all.slice(1);
  if (op === Op.Phi) return all.filter((i) => i % 2 === 0);
  return op === Op.CompositeConstruct ? all : [];
}

/** How a resource was named: its variable, the ids of its indices, and the last instruction that they must precede. */
interface Naming {
  readonly variable: number;
  readonly indices: readonly number[];
  readonly last: Instruction;
  readonly nonUniform: boolean;
}

class Tokens {
  /** By the id of the resource. */
  private readonly tokens = new Map<number, number>();
  /** The types that values had. */
  private readonly resourceTypes = new Map<number, number>();
  private readonly sites = new Map<string, Site>();
  private readonly sitesByShape = new Map<number, Site[]>();
  private readonly nonUniform = new Set<number>();
  private readonly dropped = new Set<Instruction>();

  constructor(
    private readonly listing: Listing,
    private readonly types: TokenTypes,
    private readonly bridges: Bridge[],
  ) {
    for (const { op, id, type, operands } of listing.instructions) {
      if (op === Op.Decorate && operands[1] === Decoration.NonUniform) this.nonUniform.add(operands[0]);
      if (op !== Op.Function && types.isResource(type)) this.resourceTypes.set(id, type);
    }
  }

  private refuse({ at }: Instruction, what: string): never {
    throw new NirError("unsupported", `${what} is not supported`, { word: at });
  }

  private sitesOf(type: number): Site[] {
    const shape = this.types.shapeOf(type);
    if (!this.sitesByShape.has(shape)) this.sitesByShape.set(shape, []);
    return this.sitesByShape.get(shape)!;
  }

  private uint(value: number): number {
    return this.listing.declareLast(Op.Constant, this.types.uint, [value]);
  }

  /** Follows a resource back to its variable, or to a token. */
  private trace(id: number, user: Instruction): Naming | number {
    const indices: number[] = [];
    let last: Instruction | undefined;
    let nonUniform = false;
    for (let at = id, limit = Infinity; ; ) {
      const token = this.tokens.get(at);
      if (token)
        return indices.length ? this.refuse(user, "copying an element of an array that was itself chosen") : token;
      const step = this.listing.get(at);
      nonUniform ||= [at, ...indices].some((it) => this.nonUniform.has(it));
      if (step?.op === Op.Variable) return { variable: at, indices, last: last ?? user, nonUniform };
      const passesOn = step && (step.op === Op.Load || step.op === Op.CopyObject || isAccessChain(step.op));
      if (!step || !passesOn || step.at >= limit) this.refuse(user, "keeping an image and a sampler as one value");
      if (isAccessChain(step.op)) {
        indices.unshift(...step.operands.slice(1));
        last ??= step;
      }
      [at, limit] = [step.operands[0], step.at];
    }
  }

  /** The token of a site. `more` are further indices, which stay in the token so that an array needs only one site. */
  private named({ variable, indices, last, nonUniform }: Naming, type: number, more: readonly number[] = []): number {
    const { listing, types } = this;
    const fixed = indices.map((id) => (listing.get(id)?.op === Op.Constant ? listing.get(id)!.operands[0] : undefined));
    const key = [variable, ...fixed.map((index, i) => index ?? `%${indices[i]}`), more.length].join();
    if (indices.length + more.length >= types.width) this.refuse(last, "an array of resources with so many levels");
    if (!this.sites.has(key)) {
      const site = { number: this.sites.size, variable, indices: [...fixed, ...more.map(() => undefined)], nonUniform };
      this.sites.set(key, site);
      this.sitesOf(type).push(site);
    }
    const site = this.sites.get(key)!;
    site.nonUniform ||= nonUniform;
    const parts = [site.number, ...fixed.map((index) => index && 0), ...more].map((value, i) =>
      value === undefined ? listing.addAfter(last, Op.UConvert, types.uint, [indices[i - 1]]) : this.uint(value),
    );
    while (parts.length < types.width) parts.push(this.uint(0));
    if (types.width === 1) return parts[0];
    return fixed.includes(undefined)
      ? listing.addAfter(last, Op.CompositeConstruct, types.token, parts)
      : listing.declareLast(Op.ConstantComposite, types.token, parts);
  }

  private tokenOf(id: number, user: Instruction): number {
    const found = this.trace(id, user);
    const token = typeof found === "number" ? found : this.named(found, this.resourceTypes.get(id)!);
    this.tokens.set(id, token);
    return token;
  }

  /** Replaces the load of a whole array of handles with an array of their tokens. */
  private copyArray(load: Instruction): void {
    const { listing, types } = this;
    const naming = this.trace(load.operands[0], load);
    let count = 0;
    const build = (typeId: number, path: readonly number[], id?: number): number => {
      const type = listing.get(typeId);
      if (typeof naming === "number" || ++count > MAX_COPIED) this.refuse(load, "copying this array of resources");
      if (!isArray(type)) return this.named(naming, typeId, path);
      const length = listing.get(type.operands[1]);
      if (length?.op !== Op.Constant) this.refuse(load, "copying an array of resources that has no fixed length");
      const parts: number[] = [];
      for (let i = 0; i < length.operands[0]; i++) parts.push(build(type.operands[0], [...path, i]));
      return listing.addBefore(load, Op.CompositeConstruct, types.asData(typeId), parts, id);
    };
    build(load.type, [], load.id);
    this.dropped.add(load);
  }

  private toResource(type: number, token: number): number[] {
    return bridgeOperands(this.bridges, { kind: "resource", sites: this.sitesOf(type) }, token);
  }

  private isLocal(pointer: number): boolean {
    return isLocalStorage(storageOf(this.listing.typeOf(pointer)));
  }

  /** Makes the instructions that give resources as data give tokens. Gives the ids that they had, and their types. */
  private retype(): Map<Instruction, [id: number, type: number]> {
    const { listing, types } = this;
    const carriers = new Map<Instruction, [number, number]>();
    for (const instruction of listing.instructions) {
      const { op, id, type, operands } = instruction;
      if (op === Op.Variable && types.pointees.has(type)) operands.length = 1;
      if (!types.holdsResources(type)) continue;
      const carries = CARRIERS.includes(op) || (op === Op.Load && this.isLocal(operands[0]));
      if (types.isResource(type) && op !== Op.Function) {
        if (!carries) continue;
        carriers.set(instruction, [id, type]);
        listing.rename(instruction, listing.newId());
        this.tokens.set(id, instruction.id);
      } else if (!carries && !BUILDERS.includes(op)) continue;
      instruction.type = types.asData(type);
    }
    return carriers;
  }

  /** A global's own pointer, passed where a pointer to a local is expected, is copied to one. */
  private spill(call: Instruction, parameters: readonly Instruction[]): void {
    const { listing } = this;
    parameters.forEach(({ type }, i) => {
      const given = call.operands[i + 1];
      if (!this.types.pointees.has(type) || !this.resourceTypes.has(given)) return;
      const local = listing.addBefore(call, Op.Variable, type, [StorageClass.Function]);
      listing.addBefore(call, Op.Store, 0, [local, this.tokenOf(given, call)], 0);
      call.operands[i + 1] = local;
    });
  }

  private rewriteUses(instruction: Instruction): void {
    const { listing, types } = this;
    const { op, operands } = instruction;
    for (const i of dataOperands(instruction))
      if (this.resourceTypes.has(operands[i])) operands[i] = this.tokenOf(operands[i], instruction);
    const pointer = listing.get(operands[0])?.type ?? 0;
    if (op === Op.Load && isArray(listing.get(instruction.type)) && types.isResource(pointer))
      this.copyArray(instruction);
    else if (op === Op.ImageTexelPointer && types.pointees.has(pointer)) {
      const token = listing.addBefore(instruction, Op.Load, types.token, [operands[0]]);
      operands[0] = listing.addBefore(
        instruction,
        BRIDGE,
        pointer,
        this.toResource(types.pointees.get(pointer)!, token),
      );
    } else if (op === Op.ExtInst && types.pointees.has(listing.get(operands[3])?.type ?? 0)) {
      // It is a `DebugDeclare`, and a token would mean nothing to a debugger.
      this.dropped.add(instruction);
    }
  }

  run(): void {
    const { listing } = this;
    const parameters = parametersByFunction(listing);
    const carriers = this.retype();
    for (const instruction of listing.instructions) {
      if (instruction.op === Op.FunctionCall) this.spill(instruction, parameters.get(instruction.operands[0]) ?? []);
      this.rewriteUses(instruction);
    }
    const body = listing.instructions.slice(listing.instructions.findIndex(({ op }) => op === Op.Function));
    // A number that looks like an id costs only a bridge that nothing uses.
    const used = new Set(body.flatMap(({ op, operands }) => (op === Op.Line ? [] : operands)));
    const waiting: Instruction[] = [];
    for (const instruction of body) {
      const { op } = instruction;
      const isRemark = op === Op.ExtInst && listing.get(instruction.type)?.op === Op.TypeVoid;
      const isPrologue = isRemark || PROLOGUE.includes(op);
      for (const carrier of isPrologue ? [] : waiting.splice(0)) {
        const [id, type] = carriers.get(carrier)!;
        if (used.has(id)) listing.addBefore(instruction, BRIDGE, type, this.toResource(type, carrier.id), id);
      }
      if (carriers.has(instruction)) waiting.push(instruction);
    }
    listing.commit((instruction) => !this.dropped.has(instruction));
  }
}

/** Whether a module treats a resource as data in a way that Vulkan forbids. Passing one to a function is allowed. */
function hasResourcesAsData(listing: Listing, types: TokenTypes): boolean {
  const holders = new Set<number>();
  const holds = (type: number): boolean => types.isResource(type) || holders.has(type);
  return listing.instructions.some((instruction) => {
    const { op, id, type, operands } = instruction;
    if (op === Op.TypeArray && holds(operands[0])) holders.add(id);
    if (op === Op.TypeStruct) return operands.some(holds);
    if (op === Op.TypePointer) return isLocalStorage(operands[0]) && holds(operands[1]);
    return [Op.Phi, Op.Select, Op.Function, Op.CompositeConstruct].includes(op) && holds(type);
  });
}

export function useTokens(listing: Listing, bridges: Bridge[]): void {
  const types = new TokenTypes(listing);
  if (!hasResourcesAsData(listing, types)) return;
  const tokens = new Tokens(listing, types, bridges);
  types.rewrite();
  tokens.run();
}
