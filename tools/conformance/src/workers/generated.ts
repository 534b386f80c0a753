// The process that builds and judges generated programs, so that a crash or a hang costs one check.
import { fail, inconclusive, type Outcome } from "../checks/finding.js";
import { checks, Generated } from "../generated/checks.js";
import type { GeneratedCheck, Program } from "../generated/program.js";
import { NotRunnable } from "../scene/textures.js";
import { spirvTools } from "../toolchain/spirv-tools.js";
import type { Reply, Request } from "./protocol.js";

// Dawn's loader brings in another SPIRV-Tools, so ours must be first.
spirvTools();

let current: Generated | undefined;

function open(program: Program, portable: boolean): Generated {
  current?.close();
  current = new Generated(program, portable);
  return current;
}

async function perform({ info, check }: Request<Program, GeneratedCheck>): Promise<Outcome> {
  const judge = (generated: Generated): Promise<Outcome> =>
    generated.judge((shader) => checks[check](shader, generated));
  try {
    const outcome = await judge(current?.program.name === info.name ? current : open(info, false));
    // Most programs have something that WGSL lacks, so Dawn, whose checks come last, then gets a portable one.
    return outcome.status === "refused" && check.startsWith("Dawn") ? await judge(open(info, true)) : outcome;
  } catch (error) {
    if (error instanceof NotRunnable) return inconclusive(`not run: ${error.message}`);
    return fail(error instanceof Error ? (error.stack ?? "").split("\n").slice(0, 8).join("\n") : String(error));
  }
}

process.on("message", async (request: Request<Program, GeneratedCheck>) => {
  const start = process.cpuUsage();
  const outcome = await perform(request);
  const { user, system } = process.cpuUsage(start);
  process.send?.({ outcome: { ...outcome, seconds: (user + system) / 1e6 } } satisfies Reply);
});
process.on("disconnect", () => process.exit());
