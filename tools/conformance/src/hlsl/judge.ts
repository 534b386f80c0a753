import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { optimizeSpirv } from "@nir/compiler";
import { ROOT } from "../toolchain/folders.js";
import { glslang } from "../toolchain/glslang.js";
import { spirvTools } from "../toolchain/spirv-tools.js";

const FOLDER = join(ROOT, "tools/integration/test/fixtures/hlsl");
const FLAGS = ["-D", "-e", "main", "-Od"];

function builds(name: string): [label: string, module: Uint8Array][] {
  const text = readFileSync(join(FOLDER, name), "utf8");
  if (name.endsWith(".spvasm")) return [[name, spirvTools().assemble(text)]];
  return [[], ["-gVS"]].map((more) => [[name, ...more].join(" "), glslang(text, "frag", [...FLAGS, ...more])]);
}

/** Has spirv-val judge what becomes of modules that are not yet legal. Prints each fault, and returns whether there is none. */
export function judgeHlsl(): boolean {
  const modules = readdirSync(FOLDER)
    .filter((name) => /\.(hlsl|spvasm)$/.test(name))
    .flatMap(builds);
  const faults = modules.flatMap(([label, module]) =>
    ([true, "size"] as const).flatMap((optimize) => {
      const complaint = spirvTools().validate(optimizeSpirv(module, { optimize }).output);
      return complaint === undefined ? [] : `FAIL hlsl: ${label}\n     spirv-val: ${complaint}`;
    }),
  );
  const illegal = modules.filter(([, module]) => spirvTools().validate(module) !== undefined).length;
  console.log(
    [...faults, `\nHLSL: ${modules.length} modules, ${illegal} illegal at first; ${faults.length} faults`].join("\n"),
  );
  return !faults.length && illegal > 0;
}
