import type { Shader, Stage } from "@nir/core";
import { ExecutionMode, MemoryModel, StorageClass } from "../grammar/enums.js";
import { EXECUTION_MODELS, FLOAT_MODES, hasWorkgroups, setMode } from "../mapping/modes.js";
import type { Dialect } from "./dialect.js";
import { type Entry, globalVariable } from "./entry.js";
import { readFunction } from "./flow/function.js";
import { afterString } from "./module/binary.js";
import { builtInWorkgroupSize } from "./module/constants.js";
import type { FunctionInfo, Module } from "./module/module.js";
import { readLength } from "./module/types.js";

const FLOAT_SIZES = [16, 32, 64] as const;
const COMMON_STAGES: readonly Stage[] = ["vertex", "fragment", "compute"];

export function versionOf(m: Module): `1.${number}` {
  return `1.${(m.words[1] >> 8) & 0xff}`;
}

function functionOf(m: Module, id: number): FunctionInfo {
  return m.functions.get(id) ?? m.expected(id, "a function");
}

/** Refuses recursion, and counts the instructions that an entry point reaches. */
function walkCalls(m: Module, root: FunctionInfo): void {
  m.spend(root.instructions + m.specConstants.length);
  if (!root.calls.length) return;
  /** How many calls of each function have been followed; one more than it has when it is finished. */
  const progress = new Map([[root, 0]]);
  for (const stack = [root]; stack.length; ) {
    const caller = stack[stack.length - 1];
    const done = progress.get(caller)!;
    progress.set(caller, done + 1);
    if (done === caller.calls.length) {
      stack.pop();
      continue;
    }
    m.at = caller.calls[done];
    const callee = functionOf(m, m.words[m.at + 3]);
    const seen = progress.get(callee);
    if (seen === undefined) {
      m.spend(callee.instructions);
      progress.set(callee, 0);
      stack.push(callee);
    } else if (seen <= callee.calls.length) m.fail("the call is recursive");
  }
}

function readModes(entry: Entry, id: number): void {
  const { m, shader } = entry;
  const { info } = shader;
  const { features } = m.dialect;
  for (m.at of m.modes.get(id) ?? []) {
    const { at } = m;
    const mode: ExecutionMode = m.words[at + 2];
    m.spend(1);
    if (mode === ExecutionMode.LocalSize || mode === ExecutionMode.LocalSizeId) {
      const lengths = [m.operand(at + 3), m.operand(at + 4), m.operand(at + 5)];
      info.workgroupSize = lengths.map((word) => (mode === ExecutionMode.LocalSize ? word >>> 0 : readLength(m, word)));
      continue;
    }
    const operand = m.end(at) > at + 3 ? m.words[at + 3] >>> 0 : 0;
    if (setMode(shader, mode, operand) || features.some((feature) => feature.mode?.(shader, mode, operand, m)))
      continue;
    const [, control] =
      FLOAT_MODES.find(([known]) => known === mode) ?? m.unsupported(`the execution mode ${mode >>> 0}`);
    const size = FLOAT_SIZES.find((bits) => bits === operand) ?? m.fail(`there are no floats of ${operand} bits`);
    info.floatControls[control] = FLOAT_SIZES.filter(
      (bits) => bits === size || info.floatControls[control]?.includes(bits),
    );
    if (mode !== ExecutionMode.RoundingModeRTE) entry.exactSizes |= operand;
  }
  if (!hasWorkgroups(shader)) info.workgroupSize = undefined;
  else if (m.workgroupSize) info.workgroupSize = builtInWorkgroupSize(m);
  else if (!info.workgroupSize && !m.full?.isSizedByMode(shader)) m.fail("the entry point has no workgroup size");
}

function hasStage({ features }: Dialect, stage: Stage): boolean {
  return COMMON_STAGES.includes(stage) || features.some(({ stages }) => stages?.includes(stage));
}

function declareEntry(m: Module, at: number): Entry {
  const { words } = m;
  m.at = at;
  const known = Object.entries(EXECUTION_MODELS).find(([, model]) => model === words[at + 1]);
  const stage = (known?.[0] as Stage | undefined) ?? m.full?.stage(words[at + 1]);
  const source = functionOf(m, words[at + 2]);
  const shader = m.dialect.createShader(
    stage ?? m.unsupported(`the execution model ${words[at + 1] >>> 0}`),
    m.string(at, at + 3),
  );
  const entry: Entry = {
    m,
    called: new Set(),
    shader,
    variables: new Map(),
    tables: new Map(),
    functions: new Map(),
    waiting: [],
    exactSizes: 0,
  };
  // Of a stage that the dialect lacks, there is only the name. Another entry point may be the one that is wanted.
  if (!hasStage(m.dialect, shader.stage)) return entry;
  entry.waiting.push({ source, fn: shader.entryPoint, args: [] });
  if (!known) shader.info.spirv.executionModel = hasWorkgroups(shader) ? words[at + 1] : undefined;
  for (let next = afterString(words, at + 3); next < m.end(at); next++) globalVariable(entry, words[next]);
  readModes(entry, words[at + 2]);
  const { spirv } = shader.info;
  spirv.version = versionOf(m);
  if (m.memoryModel === MemoryModel.Vulkan) spirv.memoryModel = "vulkan";
  for (const feature of m.dialect.features) feature.declare?.(entry);
  walkCalls(m, source);
  return entry;
}

/** What no entry point lists or uses stays with the first, unless it is an input or an output, which nothing can see. */
function adoptUnused(m: Module, entries: readonly Entry[]): void {
  const used =
    entries.length > 1 ? new Set(entries.flatMap((entry) => [...entry.variables.keys()])) : entries[0].variables;
  for (const id of m.variables) {
    if (used.has(id)) continue;
    m.at = m.offsets[id];
    const storage = m.words[m.at + 3];
    if (storage !== StorageClass.Input && storage !== StorageClass.Output) globalVariable(entries[0], id);
    else m.warn("inputs and outputs that belong to no entry point were dropped");
  }
}

/** One shader for each entry point of a module that has been scanned. */
export function readEntryPoints(m: Module): Shader[] {
  const names = new Set<string>();
  const entries = m.entryPoints.map((at) => {
    const entry = declareEntry(m, at);
    const name = `${entry.shader.stage} ${entry.shader.entryPoint.name}`;
    m.at = at;
    if (names.has(name)) m.fail("another entry point has the same stage and name");
    names.add(name);
    return entry;
  });
  // Reading a function adds those that it calls to the list.
  for (const entry of entries) for (const waiting of entry.waiting) readFunction(entry, waiting);
  if (entries.every(({ waiting }) => waiting.length)) adoptUnused(m, entries);
  return entries.map(({ shader, variables, tables }) => {
    const ids = entries.length > 1 ? [...variables.keys()].sort((a, b) => m.offsets[a] - m.offsets[b]) : m.variables;
    for (const id of ids) if (variables.has(id)) shader.variables.push(variables.get(id)!);
    for (const table of tables.values()) shader.variables.push(table);
    m.debug?.adopt(variables);
    shader.specConstants = m.specConstants.slice();
    return shader;
  });
}
