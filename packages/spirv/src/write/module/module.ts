import type { Annotation, Shader } from "@nir/core";
import { AddressingModel, Capability, Decoration, MemoryModel, Op } from "../../grammar/enums.js";
import { decorationNeeds } from "../../grammar/needs.js";
import { isForm } from "../../mapping/forms.js";
import { Code, Section } from "../code.js";
import { DebugWriter, hasDebugInfo } from "../debug/writer.js";
import { Constants } from "./constants.js";
import { Features } from "./features.js";
import { addWritten, Forms } from "./forms.js";
import { withLines } from "./lines.js";
import { type SpvType, Types } from "./types.js";
import { Value } from "./value.js";

function saysAliasing({ decoration }: Annotation): boolean {
  return decoration === Decoration.AliasedPointer || decoration === Decoration.RestrictPointer;
}

function isForReflection(decoration: number): boolean {
  return decoration === Decoration.UserSemantic || decoration === Decoration.UserTypeGOOGLE;
}

/** Which of the things that have no meaning are written. */
export interface Keeps {
  readonly names: boolean;
  /** Source text and lines, scopes, and the values of variables. */
  readonly source: boolean;
  readonly nonSemantic: boolean;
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
  readonly debug: DebugWriter | undefined;
  /** What has been shared, by id. */
  private readonly values: (Value | undefined)[] = [undefined];
  private added: Set<string> | undefined = undefined;
  private glslId = 0;
  private madeForms: Forms | undefined = undefined;

  constructor(
    shaders: readonly Shader[],
    target: string | undefined,
    readonly keeps: Keeps,
  ) {
    this.features = new Features(shaders, target);
    this.types = new Types(this);
    this.constants = new Constants(this);
    this.debug = shaders.some(hasDebugInfo) ? new DebugWriter(this, shaders) : undefined;
  }

  get forms(): Forms {
    this.madeForms ??= new Forms(this);
    return this.madeForms;
  }

  /** Closes the open instruction as `Code.share` does, and gives its value. */
  share(section: Section, scope: number, type: SpvType, home: number): Value {
    const { code, values } = this;
    const id = code.share(section, scope);
    if (!code.fresh) return values[id]!;
    const value = new Value(id, type, home);
    while (values.length < id) values.push(undefined);
    values[id] = value;
    return value;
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
    if (!name || !this.keeps.names) return;
    const { code } = this;
    if (member < 0) code.begin(Op.Name, id);
    else code.begin(Op.MemberName, id, member);
    code.string(name).end(this.names);
  }

  /** Decorates an id or, unless `member` is -1, a member of it. */
  decorate(id: number, member: number, decoration: Decoration, operand?: number): void {
    const needs = decorationNeeds(decoration);
    if (needs) this.features.use(needs);
    if (member < 0) this.code.emit(this.decorations, Op.Decorate, id, decoration, operand);
    else this.code.emit(this.decorations, Op.MemberDecorate, id, member, decoration, operand);
  }

  /** Gives a declaration a decoration that any number of its uses may ask for. */
  decorateOnce(id: number, decoration: Decoration): void {
    const key = `${id} ${decoration}`;
    this.added ??= new Set();
    if (!this.added.has(key)) this.decorate(id, -1, decoration);
    this.added.add(key);
  }

  /** Declares what the operands of annotations name, which must come before their target. */
  declareOperands(annotations: readonly Annotation[] = []): void {
    for (const { operands } of annotations)
      for (const operand of operands) if (isForm(operand)) this.forms.written(operand);
  }

  annotate(id: number, member: number, annotations: readonly Annotation[]): void {
    const { code } = this;
    for (const { decoration, operands } of annotations) {
      if (isForReflection(decoration) && !this.keeps.nonSemantic) continue;
      const isText = operands.some((operand) => typeof operand === "string");
      if (isText && this.features.version < 4) this.features.extension("SPV_GOOGLE_hlsl_functionality1");
      this.features.use(decorationNeeds(decoration));
      const hasIds = operands.some(isForm);
      const written = operands.map((operand) => (isForm(operand) ? this.forms.written(operand) : operand));
      if (member < 0) code.begin(isText ? Op.DecorateString : hasIds ? Op.DecorateId : Op.Decorate, id);
      else
        code.begin(isText ? Op.MemberDecorateString : hasIds ? Op.MemberDecorateIdEXT : Op.MemberDecorate, id, member);
      addWritten(code.word(decoration), written).end(this.decorations);
    }
  }

  /** Says how a variable or a parameter that holds device addresses may alias, if its annotations do not. */
  markAddressHolder(id: number, type: SpvType, annotations: readonly Annotation[]): void {
    let held = type;
    while (held.kind === "array") held = held.element!;
    if (held.kind === "pointer" && !annotations.some(saysAliasing)) this.decorate(id, -1, Decoration.AliasedPointer);
  }

  finish(): Uint8Array {
    const { code, features, debug } = this;
    const all = new Section();
    debug?.finish();
    // The addressing model stays, even if no address does.
    if (features.declares(Capability.PhysicalStorageBufferAddresses))
      features.require(Capability.PhysicalStorageBufferAddresses);
    if (!features.keepsDeclared || !features.hasSource) this.types.requireDeclared();
    const { capabilities, extensions } = features;
    for (let i = 0; i < capabilities.length; i++) code.emit(all, Op.Capability, capabilities[i]);
    for (let i = 0; i < extensions.length; i++) code.begin(Op.Extension).string(extensions[i]).end(all);
    code.append(all, this.imports);
    const hasAddresses = features.has(Capability.PhysicalStorageBufferAddresses);
    const addressing = hasAddresses ? AddressingModel.PhysicalStorageBuffer64 : AddressingModel.Logical;
    code.emit(all, Op.MemoryModel, addressing, features.vulkanMemoryModel ? MemoryModel.Vulkan : MemoryModel.GLSL450);
    const { strings, globals, functions } = this;
    const located = this.keeps.source && code.origins && withLines(code, strings, globals, functions);
    code.append(all, this.entryPoints);
    code.append(all, this.modes);
    code.append(all, strings);
    if (debug) code.append(all, debug.sources);
    code.append(all, this.names);
    if (debug) code.append(all, debug.processes);
    code.append(all, this.decorations);
    code.append(all, located || globals);
    if (!located) code.append(all, functions);
    return code.finish(features.version, all);
  }
}
