// Interface blocks and buffer references.
import { MODERN } from "../language/dialect.js";
import { INTERPOLATION, MEMORY, PRECISION, Qualifier, qualifierName, STORAGE } from "../language/keywords.js";
import { layOut } from "../language/layout.js";
import { arrayOf, Holds, isUnsized, Type, typeName } from "../language/types.js";
import type { Word } from "../preprocess/words.js";
import type { Checker } from "./checker.js";
import { arraySizes } from "./expressions.js";
import { checkIoType, claimLocations, isVarying } from "./interface.js";
import { findVariable } from "./names.js";
import { IO_QUALIFIERS, type Qualifiers, restrict } from "./qualifiers.js";
import { GLOBAL } from "./scopes.js";
import { readMembers } from "./structs.js";
import { type Storage, Variable } from "./tree.js";
import { leaveSizeOpen, redeclareBuiltin } from "./variables.js";

const IO_BLOCKS = "es320 330 EXT_shader_io_blocks OES_shader_io_blocks";
const PER_VERTEX = ["gl_Position", "gl_PointSize", "gl_ClipDistance", "gl_CullDistance"];

/** The reference type of a name, which may be declared before its block. */
export function referenceType(c: Checker, word: Word, at: number): Type {
  const earlier = word.binding?.type;
  if (earlier?.kind === "reference" && earlier.element.members.length === 0) return earlier;
  const type = new Type("reference", word.text);
  type.element = new Type("struct", word.text);
  c.declare(word, at).type = type;
  return type;
}

/** `out gl_PerVertex { ... };` says which built-in outputs the shader may use, and how. */
function perVertex(c: Checker, qualifiers: Qualifiers, at: number): void {
  if (qualifiers.flags & (Qualifier.uniform | Qualifier.buffer))
    c.report.unsupported(at, 'a "gl_PerVertex" that is no output is not supported');
  if ((qualifiers.flags & STORAGE) !== Qualifier.out) c.error(at, '"gl_PerVertex" must be an output');
  restrict(c, qualifiers, Qualifier.out | Qualifier.invariant, "other", '"gl_PerVertex"');
  c.require(`${IO_BLOCKS} vertex`, at, '"gl_PerVertex"');
  const type = new Type("struct", "");
  readMembers(c, type, (member, own, word) => {
    const builtin = PER_VERTEX.includes(word.text) ? findVariable(c, word, member.at) : undefined;
    if (!builtin) return c.error(member.at, `"gl_PerVertex" has no member "${word.text}"`);
    redeclareBuiltin(c, builtin, member.type, { ...own, flags: own.flags | qualifiers.flags }, member.at);
  });
  c.expectSemicolon();
  if (!c.claim('the block "gl_PerVertex"', at)) return;
  for (const name of PER_VERTEX)
    if (!type.memberIndices!.has(name)) c.scopes.bind(c.input.words.identifier(name), at, GLOBAL);
}

function placeIoMembers(c: Checker, { members }: Type, block: Variable): void {
  const isInput = block.storage === "in";
  const stated = members.filter(({ layout }) => layout.location !== undefined).length;
  let next = block.layout.location;
  if (stated === 0) {
    if (next !== undefined) claimLocations(c, block, isInput);
    return;
  }
  if (next === undefined && stated < members.length) {
    c.error(block.at, "the block needs a location, unless all its members or none of them have one");
    return;
  }
  if (block.type.kind === "array") {
    c.error(block.at, "the members of an array of blocks cannot have locations");
    return;
  }
  for (const member of members) {
    member.layout = { location: next, ...member.layout };
    next = claimLocations(c, member, isInput);
  }
}

/** Checks the offsets that the members of a block in memory state. */
export function checkOffsets(c: Checker, block: Type): void {
  const packing = block.packing!;
  if (!block.members.some(({ layout }) => layout.offset !== undefined)) return;
  const { offsets } = layOut(block, packing);
  const ranges = block.members.map((member, i) => {
    const { size, alignment } = layOut(member.type, packing, member.layout.matrix === "row_major");
    if ((member.layout.offset ?? 0) % alignment)
      c.error(member.at, `the offset of "${member.name}" must be a multiple of ${alignment}`);
    return { member, start: offsets[i], end: isUnsized(member.type) ? Infinity : offsets[i] + size };
  });
  ranges.sort((a, b) => a.start - b.start);
  ranges.forEach(({ member, start }, i) => {
    const before = ranges[i - 1];
    if (before && start < before.end) c.error(member.at, `"${member.name}" overlaps "${before.member.name}"`);
  });
}

function checkHeading(c: Checker, qualifiers: Qualifiers, storage: Storage, at: number): void {
  const { layout } = qualifiers;
  const isInput = storage === "in";
  if (isInput || storage === "out") {
    if (c.dialect.stage === "compute" || !isVarying(c, isInput))
      c.error(at, `a ${c.dialect.stage} shader cannot have an "${storage}" block`);
    c.require(IO_BLOCKS, at, `an "${storage}" block`);
    const allowed = STORAGE | Qualifier.precise | (isInput ? Qualifier.pervertexEXT : 0);
    restrict(c, qualifiers, allowed, isInput ? "input" : "output", "a block");
    if ((layout.component ?? layout.index) !== undefined) c.error(at, "a block has no component or index");
    return;
  }
  const isBuffer = storage === "buffer";
  c.require(MODERN, at, "a block");
  restrict(c, qualifiers, STORAGE | MEMORY, isBuffer ? "bufferBlock" : "uniformBlock", `a ${storage} block`);
  if (storage === "uniform" && layout.packing === "std430")
    c.require("EXT_scalar_block_layout", at, "a uniform block with std430");
  if (storage === "push_constant") {
    c.claim('"push_constant"', at);
    if ((layout.set ?? layout.binding) !== undefined) c.error(at, "push constants have no set or binding");
  }
}

function readBlockMembers(c: Checker, type: Type, heading: Qualifiers, storage: Storage): Word[] {
  const isIo = storage === "in" || storage === "out";
  const storageBits = heading.flags & STORAGE;
  const inherited = { ...c.defaults.get(storageBits), ...heading.layout };
  const allowed = storageBits | (isIo ? IO_QUALIFIERS : PRECISION | Qualifier.precise | MEMORY);
  const words: Word[] = [];
  type.isBlock = true;
  if (!isIo) {
    const stated = storage === "push_constant" ? heading.layout.packing : inherited.packing;
    type.packing = stated ?? (storage === "uniform" ? "std140" : "std430");
    c.blocks.push(type);
  }
  readMembers(c, type, (member, qualifiers, word) => {
    words.push(word);
    c.checkName(word, member.at);
    restrict(c, qualifiers, allowed, isIo ? "ioMember" : "member", "this member");
    member.flags |= heading.flags & (MEMORY | INTERPOLATION | Qualifier.precise);
    if (isIo) return checkIoType(c, member, storage === "in");
    member.layout = { matrix: inherited.matrix, align: inherited.align, ...member.layout };
    if (member.type.holds & Holds.opaque) c.error(member.at, `a block cannot hold ${typeName(member.type)}`);
  });
  type.members.forEach((member, i) => {
    leaveSizeOpen(c, member, storage === "buffer" && i === type.members.length - 1);
  });
  return words;
}

/** Each interface has its own names for blocks, which nothing else can have. */
function declareBlockName(c: Checker, word: Word, storageBits: number, at: number): void {
  const earlier = word.binding;
  const binding = earlier?.interfaces && !(earlier.interfaces & storageBits) ? earlier : c.declare(word, at);
  binding.interfaces |= storageBits;
}

/** Reads a block from its name on. */
export function block(c: Checker, qualifiers: Qualifiers): void {
  const { at } = c;
  const word = c.advance();
  const { flags, layout } = qualifiers;
  const storageBits = flags & STORAGE;
  const declared = storageBits === Qualifier.in + Qualifier.out ? "" : qualifierName(storageBits);
  if (c.scopes.level > GLOBAL) c.abandon(at, "a block cannot be declared in a function");
  if (!/^(in|out|uniform|buffer)$/.test(declared)) c.abandon(at, 'a block must be "in", "out", "uniform" or "buffer"');
  if (word.text === "gl_PerVertex") {
    perVertex(c, qualifiers, at);
    return;
  }
  const storage = declared === "uniform" && layout.push_constant ? "push_constant" : (declared as Storage);
  checkHeading(c, qualifiers, storage, at);

  const reference = layout.buffer_reference ? referenceType(c, word, at) : undefined;
  if (reference) reference.alignment = layout.buffer_reference_align ?? reference.alignment;
  else declareBlockName(c, word, storageBits, at);
  const type = reference?.element ?? new Type("struct", word.text);
  const memberWords = readBlockMembers(c, type, qualifiers, storage);
  if (reference && c.accept(";")) return;

  const instance = c.sees("name") ? c.advance() : undefined;
  const instanceAt = instance ? c.previousAt : at;
  const variable = new Variable(instance?.text ?? "", instance ? arraySizes(c, type) : type, storage, instanceAt);
  variable.flags = flags;
  variable.layout = layout;
  if (flags & Qualifier.pervertexEXT && isUnsized(variable.type)) variable.type = arrayOf(type, 3);
  leaveSizeOpen(c, variable);
  if (storage === "push_constant" && variable.type !== type) c.error(instanceAt, "push constants cannot be an array");
  if (!type.packing) placeIoMembers(c, type, variable);
  c.variables.push(variable);
  if (instance) c.declare(instance, instanceAt).variable = variable;
  else {
    for (const each of new Set(memberWords)) {
      const index = type.memberIndices!.get(each.text)!;
      const binding = c.declare(each, type.members[index].at);
      binding.variable = variable;
      binding.member = index;
    }
  }
  c.expectSemicolon();
}
