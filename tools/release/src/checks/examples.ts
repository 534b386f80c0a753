import { chmodSync, cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { transform } from "esbuild";
import { attempt, inTemporaryFolder, writeFiles } from "../process.js";
import { filesUnder, findPackages, ROOT } from "../workspace.js";

/** A fenced block of a Markdown page. `tags` are the words after its language. */
export interface Block {
  readonly language: string;
  readonly tags: readonly string[];
  readonly line: number;
  readonly text: string;
}

/** The fenced blocks of a Markdown page. */
export function blocksOf(page: string): Block[] {
  return [...page.matchAll(/^( *)```(\w+)(.*)\n([\s\S]*?)^\1```$/gm)].map((match) => ({
    language: match[2],
    tags: match[3].trim().split(/ +/),
    line: page.slice(0, match.index).split("\n").length,
    text: match[4],
  }));
}

/** Makes `folder` look like a project that has installed every built package, with the example shaders in it. */
function furnish(folder: string): void {
  mkdirSync(join(folder, "node_modules/@nir"), { recursive: true });
  writeFiles(folder, { "package.json": { type: "module" } });
  for (const { folder: source, manifest } of findPackages()) {
    symlinkSync(source, join(folder, "node_modules", manifest.name), "junction");
    for (const [name, bin] of Object.entries(manifest.bin ?? {})) {
      writeFiles(folder, { [`bin/${name}`]: `#!/bin/sh\nexec "${process.execPath}" "${join(source, bin)}" "$@"\n` });
      chmodSync(join(folder, "bin", name), 0o755);
    }
  }
  for (const shader of filesUnder(join(ROOT, "examples"), /\.(spv|nir|vert|frag|comp)$/)) {
    cpSync(shader, join(folder, relative(ROOT, shader)));
  }
}

/** Runs one block in `folder` and returns what went wrong, if anything. */
async function runBlock({ language, tags, line, text }: Block, folder: string): Promise<string | undefined> {
  const options = { cwd: folder, env: { ...process.env, PATH: join(folder, "bin") + delimiter + process.env.PATH } };
  const saveAs = tags.find((tag) => tag.startsWith("file="))?.slice("file=".length);
  if (saveAs) writeFiles(folder, { [saveAs]: text });
  if (language === "sh" && tags.includes("run")) {
    const { ok, output } = await attempt("sh", ["-ec", text.replace(/^npm start -- /gm, "nir ")], options);
    return ok ? undefined : output;
  }
  if (language !== "js" && language !== "ts") return undefined;
  const script = `example-${line}.js`;
  try {
    writeFiles(folder, { [script]: (await transform(text, { loader: language })).code });
  } catch (error) {
    return String(error);
  }
  if (tags.includes("no-run")) return undefined;
  const { ok, output } = await attempt(process.execPath, [script], options);
  return ok ? undefined : output;
}

/**
 * Runs the examples of a Markdown page in order, in one scratch project, against the built packages, and gives the
 * fault of each that fails, by its line.
 *
 * `js` and `ts` blocks run, or with the tag `no-run` are only parsed. `sh` blocks run if tagged `run`.
 * A block of any language tagged `file=NAME` is saved under that name for the blocks after it.
 */
export function failingExamples(page: string): Promise<Map<number, string>> {
  return inTemporaryFolder(async (folder) => {
    furnish(folder);
    const faults = new Map<number, string>();
    for (const block of blocksOf(readFileSync(page, "utf8"))) {
      const fault = await runBlock(block, folder);
      if (fault !== undefined)
        faults.set(block.line, `${relative(ROOT, page)}:${block.line}: the example fails\n${fault.slice(-2000)}`);
    }
    return faults;
  });
}

/** Finds the examples of a page that fail. */
export async function checkExamples(page: string): Promise<string[]> {
  return [...(await failingExamples(page)).values()];
}
