import type { Annotation, Shader } from "@nir/core";
import { AddressingModel, Capability, Decoration, MemoryModel, Op } from "../../grammar/enums.js";
import { decorationNeeds } from "../../grammar/needs.js";
import { Code, Section } from "../code.js";
import { Constants } from "./constants.js";
import { Features } from "./features.js";
import { type SpvType, Types } from "./types.js";

/** What is known of an id that is a value. */
export class Value {
  /** Bits of `Flag`: those that it is decorated with. */
  flags = 0;
  /** It is a constant that specialisation can change. */
  isSpec = false;
  /** The number, if it is a constant made to be an index; else -1. */
  literal = -1;

  constructor(
    readonly id: number,
    readonly type: SpvType,
    /** The position in its function of the block that defines it; -1 outside functions. */
    readonly home: number,
  ) {}
}

/** The module being written: its sections, and the declarations that its functions share. */
export class Module {
  readonly code = new Code();
  readonly features: Features;
  readonly types: Types;
  readonly constants: Constants;
  readonly imports = new Section();
  readonly entryPoints = new Section();
  readonly modes = new Section();
  readonly strings = new Section();
  readonly names = new Section();
  readonly decorations = new Section();
  readonly globals = new Section();
  readonly functions = new Section();
  private readonly values: (Value | undefined)[] = [];
  private glslId = 0;

  constructor(
    shaders: readonly Shader[],
    target: string | undefined,
    private readonly stripNames: boolean,
  ) {
    this.features = new Features(shaders, target);
    this.types = new Types(this);
    this.constants = new Constants(this);
  }

  /** Closes the open instruction as `Code.share` does, and gives its value. */
  share(section: Section, scope: number, type: SpvType, home: number): Value {
    const { values } = this;
    const id = this.code.share(section, scope);
    if (!this.code.fresh) return values[id]!;
    while (values.length < id) values.push(undefined);
    values[id] = new Value(id, type, home);
    return values[id];
  }

  /** The id of an extended instruction set. */
  import(name: string): number {
    return this.code.declare(Op.ExtInstImport).string(name).share(this.imports, 0);
  }

  glsl(): number {
    this.glslId ||= this.import("GLSL.std.450");
    return this.glslId;
  }

  /** Names an id or, unless `member` is -1, a member of it. */
  name(id: number, member: number, name: string | undefined): void {
    if (!name || this.stripNames) return;
    const { code } = this;
    code.begin(member < 0 ? Op.Name : Op.MemberName).word(id);
    if (member >= 0) code.word(member);
    code.string(name).end(this.names);
  }

  private openDecoration(id: number, member: number, decoration: number, isText: boolean): Code {
    const { code } = this;
    this.features.use(decorationNeeds(decoration));
    if (member < 0) code.begin(isText ? Op.DecorateString : Op.Decorate).word(id);
    else
      code
        .begin(isText ? Op.MemberDecorateString : Op.MemberDecorate)
        .word(id)
        .word(member);
    return code.word(decoration);
  }

  /** Decorates an id or, unless `member` is -1, a member of it. */
  decorate(id: number, member: number, decoration: Decoration, operand?: number): void {
    const code = this.openDecoration(id, member, decoration, false);
    if (operand !== undefined) code.word(operand);
    code.end(this.decorations);
  }

  annotate(id: number, member: number, annotations: readonly Annotation[]): void {
    for (const { decoration, operands } of annotations) {
      const isText = operands.some((operand) => typeof operand === "string");
      if (isText && this.features.version < 4) this.features.extension("SPV_GOOGLE_hlsl_functionality1");
      const code = this.openDecoration(id, member, decoration, isText);
      for (const operand of operands) {
        if (typeof operand === "string") code.string(operand);
        else code.word(operand);
      }
      code.end(this.decorations);
    }
  }

  /** Says how a variable or a parameter that holds device addresses may alias, if its annotations do not. */
  markAddressHolder(id: number, type: SpvType, annotations: readonly Annotation[]): void {
    let held = type;
    while (held.kind === "array") held = held.element!;
    const said = ({ decoration }: Annotation): boolean =>
      decoration === Decoration.AliasedPointer || decoration === Decoration.RestrictPointer;
    if (held.kind === "pointer" && !annotations.some(said)) this.decorate(id, -1, Decoration.AliasedPointer);
  }

  finish(): Uint8Array {
    const { code, features } = this;
    const all = new Section();
    this.types.requireDeclared();
    for (const capability of features.capabilities) code.begin(Op.Capability).word(capability).end(all);
    for (const extension of features.extensions) code.begin(Op.Extension).string(extension).end(all);
    code.append(all, this.imports);
    const hasAddresses = features.has(Capability.PhysicalStorageBufferAddresses);
    code
      .begin(Op.MemoryModel)
      .word(hasAddresses ? AddressingModel.PhysicalStorageBuffer64 : AddressingModel.Logical)
      .word(features.vulkanMemoryModel ? MemoryModel.Vulkan : MemoryModel.GLSL450)
      .end(all);
    const { entryPoints, modes, strings, names, decorations, globals, functions } = this;
    for (const section of [entryPoints, modes, strings, names, decorations, globals, functions]) {
      code.append(all, section);
    }
    return code.finish(features.version, all);
  }
}
