// What making a pipeline checks: the constants, and every expression that waited for them.
import { Failure, OverrideEvaluator, overrideKey, type WgslConstants } from "../constants/overrides.js";
import { NOWHERE, quote, type Reporter } from "../report.js";
import type { EntryPoint, Expression, ValueDeclaration, WgslModule } from "../syntax/tree.js";
import { roundUp } from "../types/types.js";
import { inOrderOfUse } from "./dependencies.js";

/** The limits of a device that bear on a compute shader. A `GPUSupportedLimits` is one of these. */
export interface DeviceLimits {
  readonly maxComputeWorkgroupSizeX?: number;
  readonly maxComputeWorkgroupSizeY?: number;
  readonly maxComputeWorkgroupSizeZ?: number;
  readonly maxComputeInvocationsPerWorkgroup?: number;
  readonly maxComputeWorkgroupStorageSize?: number;
}

export interface PipelineOptions {
  /** The values of overrides. With this, `entryPoint` or `limits`, what making a pipeline would refuse is reported too. */
  readonly constants?: WgslConstants;
  /** The entry point of that pipeline. By default, each is checked. */
  readonly entryPoint?: string;
  /** The limits of the device. One that is left out is not checked. */
  readonly limits?: DeviceLimits;
}

function checkKeys(reporter: Reporter, module: WgslModule, constants: WgslConstants): void {
  const overrides = module.declarations.filter((declaration) => declaration.kind === "override") as ValueDeclaration[];
  const keys = new Set(overrides.map(overrideKey));
  for (const key of Object.keys(constants)) {
    if (keys.has(key)) continue;
    const named = overrides.find((override) => override.name === key);
    if (named)
      reporter.error(named, `${quote(key)} has an @id, so the key of its constant must be "${overrideKey(named)}"`);
    else
      reporter.error(
        NOWHERE,
        `there is no override for the constant ${quote(key)}`,
        reporter.suggest(NOWHERE, key, keys),
      );
  }
}

function checkWorkgroup(
  reporter: Reporter,
  entry: EntryPoint,
  evaluator: OverrideEvaluator,
  limits: DeviceLimits,
): void {
  const fn = entry.declaration;
  const { workgroupSize = [], subgroupSize } = fn.settings;
  const numberOf = (e: Expression): number => Number(evaluator.attempt(e));
  const within = (amount: number, limit: keyof DeviceLimits, what: string): void => {
    if (amount > (limits[limit] ?? Infinity))
      reporter.error(fn, `${what} is ${amount}, but ${limit} is ${limits[limit]}`);
  };
  const sizes = workgroupSize.map(numberOf);
  sizes.forEach((size, axis) => {
    within(size, `maxComputeWorkgroupSize${"XYZ"[axis] as "X" | "Y" | "Z"}`, "the size of the workgroup");
  });
  within(
    sizes.reduce((a, b) => a * b, 1),
    "maxComputeInvocationsPerWorkgroup",
    "the number of invocations",
  );

  let bytes = 0;
  for (const used of limits.maxComputeWorkgroupStorageSize === undefined ? [] : entry.uses) {
    if (used.kind !== "var" || used.space !== "workgroup") continue;
    const { countExpression, stride, size } = used.type;
    bytes += roundUp(16, countExpression ? numberOf(countExpression) * (stride || 1) : size);
  }
  within(bytes, "maxComputeWorkgroupStorageSize", "the size of workgroup memory");

  if (!subgroupSize) return;
  const lanes = numberOf(subgroupSize);
  if (lanes < 4 || lanes > 128) reporter.error(subgroupSize, `a subgroup has from 4 to 128 invocations, not ${lanes}`);
  else if (sizes[0] % lanes > 0)
    reporter.error(subgroupSize, `the width of the workgroup, ${sizes[0]}, must be a multiple of ${lanes}`);
}

/** For a module that has no errors. */
export function checkPipeline(reporter: Reporter, module: WgslModule, options: PipelineOptions): void {
  const { constants = {}, entryPoint, limits = {} } = options;
  const entries = module.entryPoints.filter(
    ({ declaration }) => entryPoint === undefined || declaration.name === entryPoint,
  );
  if (entryPoint !== undefined && entries.length === 0) {
    const names = module.entryPoints.map(({ declaration }) => declaration.name);
    reporter.error(
      NOWHERE,
      `there is no entry point ${quote(entryPoint)}`,
      reporter.suggest(NOWHERE, entryPoint, names),
    );
  }
  checkKeys(reporter, module, constants);

  const evaluator = new OverrideEvaluator(module, constants);
  const reported = new Set<unknown>();
  const report = (failure: unknown): void => {
    if (!(failure instanceof Failure) || reported.has(failure.at)) return;
    reported.add(failure.at);
    reporter.error(failure.at, failure.message);
  };
  for (const [override, value] of evaluator.overrides) {
    if (Object.hasOwn(constants, overrideKey(override as ValueDeclaration))) report(value);
  }
  for (const used of inOrderOfUse(entries.map((entry) => entry.declaration))) {
    if (used.kind === "override") {
      const key = overrideKey(used);
      if (!used.initializer && !Object.hasOwn(constants, key)) {
        reporter.error(used, `${quote(used.name)} has no default, so it needs a constant with the key ${quote(key)}`);
      }
      continue;
    }
    for (const { expression, complaint } of used.lateChecks ?? []) {
      const value = evaluator.attempt(expression);
      const message = typeof value === "number" && complaint?.(value);
      report(message ? new Failure(expression, message) : value);
    }
  }
  if (reporter.errors === 0) for (const entry of entries) checkWorkgroup(reporter, entry, evaluator, limits);
}
