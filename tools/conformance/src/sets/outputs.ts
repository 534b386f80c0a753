import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { prefixes, ROOT } from "../toolchain/folders.js";
import type { Case } from "./case.js";

const FOLDER = join(ROOT, "packages/spirv/test/fixtures/expected");

/** The SPIR-V writer's expected outputs, assembled by spirv-as, so that nothing invalid can be recorded as expected. */
export function outputCases(): Case[] {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith(".spvasm"));
  if (names.length === 0) throw new Error(`there are no expected outputs in ${FOLDER}`);
  return names.map((name) => {
    const input = readFileSync(join(FOLDER, name), "utf8");
    const target = `spv${/^; SPIR-V (\S+)/.exec(input)?.[1]}`;
    const args = ["--target-env", target, "-o", "-", "-"];
    const module = new Uint8Array(execFileSync(join(prefixes.spirvTools, "bin/spirv-as"), args, { input }));
    return { set: "outputs", name: `outputs/${name}`, module, own: true, checks: ["spirv-val, expected output"] };
  });
}
