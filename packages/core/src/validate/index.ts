import { locateError, NirError } from "../errors.js";
import type { CallInstr } from "../ir/instr.js";
import { describeOrigin, type Located, type SourceLocation } from "../ir/origin.js";
import type { Shader, ShaderFunction } from "../ir/shader.js";
import { print, type Subject } from "../text/print/shader.js";
import { requireCore } from "../version.js";
import { checkBody } from "./body.js";
import { Context } from "./context.js";
import { checkDeclarations } from "./declarations.js";
import { checkPointers } from "./pointers.js";

/** One broken rule. */
export interface Fault {
  readonly message: string;
  /** Absent when the fault is in the header or in a specialisation constant. */
  readonly subject: Subject | undefined;
}

/** A depth-first search that uses up `calls`; a call to a function that is still open closes a cycle. */
function checkRecursion(c: Context, calls: ReadonlyMap<ShaderFunction, CallInstr[]>): void {
  const open = new Set<ShaderFunction>();
  for (const root of calls.keys()) {
    for (const stack = [root]; stack.length; ) {
      const fn = stack[stack.length - 1];
      const call = calls.get(fn)?.pop();
      open.add(fn);
      c.subject = call;
      if (!call) open.delete(stack.pop()!);
      else if (open.has(call.callee)) c.fault("the call is recursive");
      else stack.push(call.callee);
    }
  }
}

function check(shader: Shader): Context {
  requireCore(shader, "validate");
  const c = new Context(shader);
  const calls = new Map<ShaderFunction, CallInstr[]>();
  const guarded = (part: () => unknown): void => {
    try {
      part();
    } catch (error) {
      // Untyped callers can put anything in any field.
      c.fault(`this is too malformed to check (${error})`);
      c.tangled = true;
    }
  };
  guarded(() => checkDeclarations(c, shader));
  if (!c.tangled) for (const fn of c.functions) guarded(() => calls.set(fn, checkBody(c, fn)));
  if (!c.tangled && c.usesAreSound) guarded(() => checkPointers(c));
  checkRecursion(c, calls);
  return c;
}

/** Every rule of the IR that a shader breaks; none when it is valid. */
export function findFaults(shader: Shader): Fault[] {
  return check(shader).faults;
}

/** The source location of what a fault is in. */
export function faultOrigin({ subject }: Fault): SourceLocation | undefined {
  return (subject as Partial<Located> | undefined)?.origin;
}

function listing(shader: Shader, faults: readonly Fault[]): string {
  const notes = new Map<Subject | undefined, string>();
  for (const { subject, message } of faults) {
    notes.set(subject, `${notes.has(subject) ? `${notes.get(subject)}\n` : ""}error: ${message}`);
  }
  try {
    return `\n\n${print(shader, { annotate: (subject) => notes.get(subject) }).trimEnd()}`;
  } catch {
    // Some faults leave nothing to print, and the list of them is then the whole report.
    return "";
  }
}

/** Throws an input error unless a shader is valid. The error lists every fault, and marks each in the shader's text. */
export function validate(shader: Shader): void {
  const { faults, tangled } = check(shader);
  if (!faults.length) return;
  const origins = faults.map(faultOrigin);
  const list = faults.map(({ message, subject }, i) => {
    const where = faults.length > 1 && origins[i] ? `${describeOrigin(origins[i])}: ` : "";
    return `${where}${subject && "op" in subject ? `${subject.op}: ` : ""}${message}`;
  });
  const summary = faults.length > 1 ? `${faults.length} faults:\n  ${list.join("\n  ")}` : `a fault: ${list[0]}`;
  const error = new NirError("input", `the shader has ${summary}${tangled ? "" : listing(shader, faults)}`);
  throw locateError(error, origins.find(Boolean));
}
