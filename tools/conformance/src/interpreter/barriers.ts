import { clone, type Def, rewriteIntrinsics, type Shader } from "@nir/core";
import { type Inputs, run } from "@nir/interp";

/** Whether, on these inputs, the invocations of some workgroup reach a barrier unequally often. Vulkan forbids that. */
export function missesBarrier(original: Shader, inputs: Inputs): boolean {
  const shader = clone(original);
  // The interpreter reports only values, so one is made in front of each barrier: the size of the workgroup.
  const markers = new Map<Def, Map<number, number>>();
  rewriteIntrinsics(shader, (b, instr) => {
    if (instr.op !== "barrier" || instr.indices.executionScope !== "workgroup") return false;
    markers.set(b.loadWorkgroupSize(), new Map());
    return true;
  });
  let size = 1;
  run(shader, inputs, {
    observe({ def, lanes, firstInvocation, values }) {
      const visits = markers.get(def);
      if (!visits) return;
      size = values[0].reduce((product: number, side) => product * Number(side), 1);
      for (const lane of lanes) visits.set(firstInvocation + lane, (visits.get(firstInvocation + lane) ?? 0) + 1);
    },
  });
  const next = (invocation: number): number => invocation - (invocation % size) + ((invocation + 1) % size);
  return [...markers.values()].some((visits) =>
    [...visits].some(([invocation, count]) => visits.get(next(invocation)) !== count),
  );
}
