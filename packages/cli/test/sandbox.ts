// Runs the built command, as a user would, in a folder of its own.
import { spawn, spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const BIN = fileURLToPath(new URL("../bin/nir.js", import.meta.url));

const example = (name) => readFileSync(new URL(`../../../examples/${name}.spv`, import.meta.url));
export const FRAG = example("lit.frag");
export const GLOW = example("glow.frag");
export const VERT = example("lit.vert");
export const COMP = example("histogram.comp");

/** The smallest shader, with a name by which an outside pass can tell it from others. */
export const tiny = (name = "main") =>
  `shader: MESA_SHADER_COMPUTE\ndecl_function ${name} (0 params)\n\nimpl ${name} {\n    block b0:\n    block b1:\n}\n`;

/** A valid module but for its first capability, which becomes Linkage. */
export const LIBRARY = Buffer.from(COMP);
LIBRARY.writeUInt32LE(5, 24);

/** An outside pass whose `run` has this body. */
export const passWith = (body) =>
  `export default { name: "mine", summary: "A test", options: {}, run(shader) { ${body} } };`;

export function sandbox(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "nir-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content, { mode: name.startsWith("bin/") ? 0o755 : 0o644 });
  }
  const words = (args) => (typeof args === "string" ? args.split(" ").filter(Boolean) : args);
  const env = { PATH: path("bin") };
  return {
    folder,
    path,
    read: (name) => readFileSync(path(name)),
    text: (name) => readFileSync(path(name), "utf8"),
    /** The files under a folder, hidden ones included. */
    list: (name = ".") =>
      readdirSync(path(name), { recursive: true })
        .filter((file) => statSync(join(path(name), file)).isFile())
        .sort(),
    nir(args, { node = [], ...options } = {}) {
      const { status, signal, stdout, stderr } = spawnSync(process.execPath, [...node, BIN, ...words(args)], {
        cwd: folder,
        env,
        ...options,
      });
      return { status, signal, bytes: stdout, out: String(stdout), err: String(stderr) };
    },
    start: (args) => spawn(process.execPath, [BIN, ...words(args)], { cwd: folder, env }),
  };
}
