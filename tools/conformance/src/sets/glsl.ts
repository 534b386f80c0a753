import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { projectShaders } from "@nir/shaders";
import { ROOT } from "../toolchain/folders.js";
import { glslang } from "../toolchain/glslang.js";
import type { Case } from "./case.js";

/** GLSL for glslang to build. */
export interface Source {
  readonly name: string;
  /** Where it is, for its includes. */
  readonly fileName: string;
  readonly glsl: string;
  readonly stage: string;
  readonly flags: readonly string[];
  /** It is one of the project's own, all of which must be supported. */
  readonly own: boolean;
}

const GLSL_FILE = /\.(vert|tesc|tese|geom|frag|comp|task|mesh)$/;

function folderSources(path: string): Source[] {
  const root = resolve(process.env.INIT_CWD ?? "", path);
  const names = statSync(root).isFile() ? [""] : readdirSync(root, { recursive: true, encoding: "utf8" }).sort();
  return names
    .filter((name) => GLSL_FILE.test(join(root, name)))
    .map((name) => {
      const file = join(root, name);
      const stage = extname(file).slice(1);
      const target = stage === "task" || stage === "mesh" ? ["--target-env", "spirv1.4"] : [];
      const flags = [`-I${dirname(file)}`, ...target];
      return {
        name: join(basename(root), name),
        fileName: file,
        glsl: readFileSync(file, "utf8"),
        stage,
        flags,
        own: false,
      };
    });
}

/** The GLSL under some folders, or with none the project's own. */
export function glslSources(folders: readonly string[]): Source[] {
  if (folders.length) return folders.flatMap(folderSources);
  return projectShaders().map(({ name, glsl, stage }) => ({ name, fileName: name, glsl, stage, flags: [], own: true }));
}

/** Finds an included file beside the one that names it. */
export function includeFile(name: string, from = ""): { file: string; source: string } | undefined {
  const file = join(dirname(from), name);
  return existsSync(file) ? { file, source: readFileSync(file, "utf8") } : undefined;
}

/** The shaders that are written for the GLSL reader, and those of the project that are most like real ones. */
function ownSources(): Source[] {
  const written = folderSources(join(ROOT, "packages/glsl/test/fixtures/vulkan"));
  const real = glslSources([]).filter(({ name }) => /^(realistic|traps|functions)\//.test(name));
  return [...written, ...real].map((source) => ({ ...source, own: true }));
}

/** Vertex, fragment and compute shaders, each with glslang's build. In a folder, what glslang refuses is left out. */
export function glslCases(folders: readonly string[], choose: (sources: Source[]) => Source[]): Case[] {
  const sources = (folders.length > 0 ? glslSources(folders) : ownSources()).filter(({ stage }) =>
    /vert|frag|comp/.test(stage),
  );
  return choose(sources).flatMap(({ name, fileName, glsl, stage, flags, own }): Case[] => {
    try {
      return [
        {
          set: own ? "glsl" : name.split("/")[0],
          name,
          module: glslang(glsl, stage, flags),
          source: { glsl, fileName },
          ...(glsl.includes("buffer_reference") && {
            checks: ["GLSL: spirv-val, interface", "GLSL: nir check"] as const,
          }),
          own,
        },
      ];
    } catch (error) {
      if (own) throw error;
      console.log(`Left out, since glslang refuses it: ${name}`);
      return [];
    }
  });
}
