// The result in each format. Each is what `compile` gives for the source and the passes, as on the command line.
import { type CompileResult, compile, reflect, writeShaders } from "@nir/compiler";
import { print } from "@nir/core";
import { disassemble } from "@nir/shaders/disassemble";
import { minifyWgsl } from "@nir/wgsl-source";
import { linesOf, linesOfSubject, spansOfMap } from "./origins.js";
import { orRefusal } from "./problems.js";
import type { Refusal, Results, Written } from "./protocol.js";
import { webGlTables, webGpuTables } from "./reflection.js";
import type { Job } from "./source.js";
import { spansOfLines } from "./spans.js";

type Behind = (readonly number[] | undefined)[];

type Traced<To extends "wgsl" | "glsl"> = CompileResult<To> & { readonly behind: Behind };

function traced<To extends "wgsl" | "glsl">(job: Job, to: To): Traced<To> {
  const behind: Behind = [];
  const result = compile(job.text, {
    ...(to === "glsl" ? job.entry : job.module),
    to,
    onLine(line, origins) {
      behind[line - 1] = linesOf(origins);
    },
  });
  return { ...result, behind };
}

function listing(text: string, behind: Behind, warnings: readonly string[], data: Written["data"] = text): Written {
  return { data, text, spans: spansOfLines(text, behind), warnings };
}

/** With no passes, WGSL is minified as it was written, as by `nir minify`. */
function minified({ language, text, module }: Job, wgsl: Traced<"wgsl"> | Refusal): Written | Refusal {
  const from = language === "wgsl" && module.passes?.length === 0 ? undefined : wgsl;
  if (from && "refusal" in from) return from;
  const { code, map } = minifyWgsl(from?.output ?? text);
  const spans = spansOfMap(code, map!, (line) => (from ? (from.behind[line] ?? []) : [line + 1]));
  return { data: code, text: code, spans, warnings: from?.warnings ?? [] };
}

/** The source lines in force at each instruction of a disassembly, other than those that only give them. */
function linesInForce(disassembly: string): Behind {
  let lines: number[] | undefined;
  return disassembly.split("\n").flatMap((text) => {
    const line = /^ *OpLine %\d+ (\d+)/.exec(text)?.[1];
    if (line !== undefined || /^ *OpNoLine/.test(text)) {
      lines = line === undefined ? undefined : [Number(line)];
      return [];
    }
    if (/^[ %\d=]*Op(Label|FunctionEnd)$/.test(text)) lines = undefined;
    return [lines];
  });
}

function spirv({ text, module, isLinked, keepsLocations }: Job): Written {
  const { output, shaders, warnings } = compile(text, { ...module, to: "spirv", stripLocations: !keepsLocations });
  const shown = disassemble(output);
  if (!isLinked) return listing(shown, [], warnings, output);
  // Lines change no code, and add only to the start of a module, so the two forms end alike.
  const located = linesInForce(disassemble(writeShaders(shaders, { to: "spirv" }).output));
  return listing(shown, located.slice(-shown.split("\n").length), warnings, output);
}

function nir({ shader, keepsLocations }: Job): Written {
  const behind: Behind = [];
  const text = print(shader, {
    stripLocations: !keepsLocations,
    onLine(line, subject) {
      behind[line - 1] = linesOfSubject(subject);
    },
  });
  return listing(text, behind, []);
}

/** The job's `shader` must have been through the passes. */
export function writeAll(job: Job): Pick<Results, "outputs" | "reflections"> {
  const wgsl = orRefusal(() => traced(job, "wgsl"));
  const glsl = orRefusal(() => traced(job, "glsl"));
  const shown = (it: Traced<"wgsl" | "glsl"> | Refusal): Written | Refusal =>
    "refusal" in it ? it : listing(it.output, it.behind, it.warnings);
  const webgpu = orRefusal(() => {
    if (!("refusal" in wgsl)) return webGpuTables(wgsl.reflection, []);
    if (wgsl.pass) return wgsl;
    const warnings: string[] = [];
    return webGpuTables(reflect(job.text, { ...job.module, onWarning: (it) => warnings.push(it) }), warnings);
  });
  return {
    outputs: {
      wgsl: shown(wgsl),
      minified: orRefusal(() => minified(job, wgsl)),
      glsl: shown(glsl),
      spirv: orRefusal(() => spirv(job)),
      nir: nir(job),
    },
    reflections: { webgpu, webgl: "refusal" in glsl ? glsl : webGlTables(glsl.reflection) },
  };
}
