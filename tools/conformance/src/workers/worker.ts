// The process that loads the drivers and the product, so that a crash or a hang costs one check.
import { checks } from "../checks/dispatch.js";
import { fail, inconclusive, type Outcome, type Step } from "../checks/finding.js";
import { Subject } from "../checks/subject.js";
import { NotRunnable } from "../scene/textures.js";
import { VulkanError } from "../vulkan/api.js";
import type { Reply, Request } from "./protocol.js";

let subject: Subject | undefined;
let current: Step = "ours";

function reply(message: Reply): void {
  process.send?.(message);
}

function announce(step: Step): void {
  if (step !== current) reply({ step });
  current = step;
}

async function perform({ info, check, unrunnable }: Request): Promise<Outcome | undefined> {
  current = "ours";
  if (info.checks && !info.checks.includes(check)) return undefined;
  try {
    if (subject?.info.name !== info.name) {
      subject?.close();
      subject = new Subject(info, announce, unrunnable);
    }
    return await checks[check](subject);
  } catch (error) {
    if (error instanceof NotRunnable) return inconclusive(`not run: ${error.message}`);
    if (error instanceof VulkanError && current !== "ours") return inconclusive(`the original: ${error.message}`);
    return fail(error instanceof Error ? (error.stack ?? "").split("\n").slice(0, 8).join("\n") : String(error));
  }
}

process.on("message", async (request: Request) => {
  const start = process.cpuUsage();
  const outcome = await perform(request);
  const { user, system } = process.cpuUsage(start);
  reply({ outcome: outcome && { ...outcome, seconds: (user + system) / 1e6 } });
});
process.on("disconnect", () => process.exit());
