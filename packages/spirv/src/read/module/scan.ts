// The one pass over a whole module. It reads all that is outside functions, and only checks and indexes what is inside.

import { limits } from "@nir/core";
import { AddressingModel, Capability, MemoryModel, Op } from "../../grammar/enums.js";
import {
  HAS_RESULT,
  HAS_TYPE,
  HEADER_WORDS,
  isSupportedCapability,
  NO_WORDS,
  opcodeShapes,
} from "../../grammar/lookup.js";
import { readConstant } from "./constants.js";
import { decoratedMember, readAnnotation } from "./decorations.js";
import { readLine } from "./lines.js";
import { append, type FunctionInfo, type Module } from "./module.js";
import { readForwardPointer, readType } from "./types.js";

const DEBUG_NOTE = "debug information other than source lines was dropped";
/** The capability of OpenCL kernels. The enum has only those that are supported. */
const KERNEL = 6;
const MEMORY_MODELS = [MemoryModel.Simple, MemoryModel.GLSL450, MemoryModel.Vulkan];

/** Checks the instruction at `at`, records the id that it defines, and gives its opcode. */
function index(m: Module, at: number, shapes: Uint8Array): Op {
  const { words, offsets } = m;
  const head = words[at];
  const op = head & 0xffff;
  const length = head >>> 16;
  const shape = shapes[op];
  m.at = at;
  if (at + length > words.length) m.fail("the SPIR-V is truncated within this instruction");
  if (!shape) m.fail("this opcode is unknown, or needs a capability that is not declared");
  const needed = (shape >> 2) - NO_WORDS;
  if (length < needed) m.fail(`the instruction has ${length} words, but needs ${needed}`);
  if (shape & HAS_RESULT) {
    const id = words[at + (shape & HAS_TYPE ? 2 : 1)];
    if (offsets[id] !== 0 || !id) m.fail(`%${m.checkId(id)} is defined twice`);
    offsets[id] = at;
    if (shape & HAS_TYPE) m.typeIds[id] = words[at + 1];
  }
  return op;
}

/** The minor version that a capability needs, where no extension provides it earlier. */
function firstVersion(capability: number): number {
  if (capability === Capability.UniformDecoration) return 6;
  if (capability === Capability.ShaderLayer || capability === Capability.ShaderViewportIndex) return 5;
  return capability >= Capability.GroupNonUniform && capability <= Capability.GroupNonUniformQuad ? 3 : 0;
}

/** Reads the capabilities that open a module, and gives the offset after them. */
function readCapabilities(m: Module, shapes: Uint8Array): number {
  const { words } = m;
  const refused = new Set<number>();
  let first = 0;
  let at = HEADER_WORDS;
  for (; at < words.length && (words[at] & 0xffff) === Op.Capability; at = m.end(at)) {
    index(m, at, shapes);
    const capability = words[at + 1] >>> 0;
    if (capability === Capability.Shader || m.capabilities.includes(capability)) continue;
    if (isSupportedCapability(capability) || m.full?.accepts(capability)) m.capabilities.push(capability);
    else if (refused.size < 8 || capability === KERNEL) refused.add(capability);
    if (refused.size) first ||= at;
    else if (firstVersion(capability) > ((words[1] >> 8) & 0xff)) {
      const name = m.dialect.capabilityName(capability);
      m.fail(`the capability ${name} needs SPIR-V 1.${firstVersion(capability)}, but the module is older`);
    }
  }
  m.at = first;
  if (refused.has(KERNEL)) m.fail("this is an OpenCL kernel (capability Kernel), not a Vulkan shader", "unsupported");
  const names = [...refused].map(m.dialect.capabilityName).join(", ");
  if (refused.size > 1) m.fail(`the capabilities ${names} are not supported`, "unsupported");
  if (names) m.unsupported(`the capability ${names}`);
  return at;
}

function importSet(m: Module, at: number): void {
  const name = m.string(at, at + 2);
  const id = m.words[at + 1];
  const isDebug = name === "DebugInfo" || name === "OpenCL.DebugInfo.100" || name.includes(".Shader.DebugInfo.");
  if (name === "GLSL.std.450") m.sets.set(id, "glsl");
  else if (name === "NonSemantic.DebugPrintf") m.sets.set(id, "printf");
  else if (isDebug || name.startsWith("NonSemantic.")) {
    m.sets.set(id, "ignored");
    if (name.startsWith("NonSemantic.Shader.DebugInfo.")) m.debugSet = id;
    if (!m.dialect.readDebug || !name.startsWith("NonSemantic."))
      m.warn(isDebug ? DEBUG_NOTE : `the instructions of ${JSON.stringify(name)} were dropped`);
  }
}

/** For an opcode from `OpBranch` on. */
function isTerminator(op: Op): boolean {
  return op <= Op.Unreachable || op === Op.TerminateInvocation || op === Op.EmitMeshTasksEXT;
}

/** Indexes the function that starts at `start`, and gives the offset of its end. */
function scanFunction(m: Module, start: number, shapes: Uint8Array): number {
  const { words } = m;
  const info: FunctionInfo = { at: start, end: 0, instructions: 0, calls: [] };
  /** The open block; 0 before the first, and -1 between two. */
  let label = 0;
  for (let at = m.end(start); at < words.length; at += words[at] >>> 16) {
    const op = index(m, at, shapes);
    if (op === Op.Label || op === Op.FunctionEnd) {
      if (label > 0 && !m.full?.ends(label)) m.fail("the block before this has no terminator");
      if (op === Op.Label) label = words[at + 1];
      else {
        if (!label) m.fail("the function has no body");
        info.end = at;
        m.functions.set(words[start + 2], info);
        return at;
      }
    } else if ((op <= Op.ExtInst || op >= Op.NoLine) && m.isIgnored(at)) {
      readLine(m, at);
    } else if (label > 0) {
      if (++info.instructions > limits.instructions) m.spend(info.instructions);
      if (shapes[op] & HAS_TYPE) m.homes[words[at + 2]] = label;
      if (op >= Op.Branch && isTerminator(op)) {
        m.terminators[label] = at;
        m.lines?.start(m.end(at));
        label = -1;
      } else if (m.merges[label]) m.fail("only a branch may follow a merge instruction");
      else if (op === Op.FunctionCall) info.calls.push(at);
      else if (op === Op.LoopMerge || op === Op.SelectionMerge) m.merges[label] = at;
    } else if (label || op !== Op.FunctionParameter) m.fail("this instruction must be inside a block");
  }
  m.at = start;
  m.fail("the SPIR-V is truncated: this function has no end");
}

function readMemoryModel(m: Module, at: number): void {
  const addressing = m.words[at + 1];
  m.memoryModel = m.words[at + 2];
  const isLogical = addressing === AddressingModel.Logical || addressing === AddressingModel.PhysicalStorageBuffer64;
  if (!isLogical || !MEMORY_MODELS.includes(m.memoryModel))
    m.fail("the addressing or memory model is not one for shaders");
}

function readGlobal(m: Module, op: Op, at: number): void {
  const { words } = m;
  switch (op) {
    case Op.Name:
      m.names[m.checkId(words[at + 1])] = at;
      break;
    case Op.MemberName:
      decoratedMember(m, words[at + 1], words[at + 2]).nameAt = at;
      break;
    case Op.Variable:
      m.variables.push(words[at + 2]);
      break;
    case Op.EntryPoint:
      m.entryPoints.push(at);
      break;
    case Op.ExecutionMode:
    case Op.ExecutionModeId:
      append(m.modes, words[at + 1], at);
      break;
    case Op.MemoryModel:
      readMemoryModel(m, at);
      break;
    case Op.Extension: {
      const name = m.string(at, at + 1);
      if (!/^\w+$/.test(name)) m.fail("the extension's name is not valid");
      m.extensions.push(name);
      break;
    }
    case Op.ExtInstImport:
      importSet(m, at);
      break;
    case Op.TypeForwardPointer:
      readForwardPointer(m, at);
      break;
    case Op.Source:
      if (m.end(at) > at + 4 && !m.dialect.readDebug) m.warn(DEBUG_NOTE);
      break;
    case Op.SourceContinued:
    case Op.SourceExtension:
    case Op.String:
    case Op.ModuleProcessed:
    case Op.DecorationGroup:
    case Op.Undef:
      break;
    default:
      if (!m.isIgnored(at)) m.fail("this instruction is out of place");
      readLine(m, at);
  }
}

function isAnnotation(op: Op): boolean {
  if (op <= Op.GroupMemberDecorate) return op >= Op.Decorate && op !== Op.DecorationGroup;
  return op === Op.DecorateId || op === Op.DecorateString || op === Op.MemberDecorateString;
}

function isConstant(op: Op): boolean {
  if (op <= Op.SpecConstantOp) return op >= Op.ConstantTrue;
  return op === Op.ConstantCompositeReplicateEXT || op === Op.SpecConstantCompositeReplicateEXT;
}

export function scanModule(m: Module): void {
  const { words } = m;
  const shapes = m.full?.shapes ?? opcodeShapes();
  /** Types and constants take their decorations as they are read, so none may follow them. */
  let declaring = false;
  for (let at = readCapabilities(m, shapes); at < words.length; at += words[at] >>> 16) {
    const op = index(m, at, shapes);
    if (m.full?.global(op, at)) continue;
    if (op >= Op.TypeVoid && op <= Op.TypeFunction) {
      declaring = true;
      readType(m, op, at);
    } else if (isAnnotation(op)) {
      if (declaring) m.fail("decorations must come before types");
      readAnnotation(m, op, at);
    } else if (isConstant(op)) readConstant(m, op, at);
    else if (op === Op.Function) at = scanFunction(m, at, shapes);
    else readGlobal(m, op, at);
  }
  for (m.at of m.forwardPointers) if (!m.type(m.words[m.at + 1]).parts.length) m.fail("this pointer is never defined");
  m.at = 0;
  if (m.memoryModel < 0 || !m.functions.size) m.fail("the SPIR-V is truncated, or has no memory model or no function");
  if (!m.entryPoints.length) m.fail("the module has no entry point");
}
