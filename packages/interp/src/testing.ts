// Assertions for the tests of a pass. They throw plain errors, so they suit any test runner.
import { clone, NirError, type PassDescriptor, PassRunner, parse, print, type Shader, validate } from "@nir/core";
import { type CheckOptions, check, type Subject } from "./check/check.js";
import type { CheckResult } from "./check/result.js";

/** A shader or its text, or a producer and a consumer. */
export type TestSubject = Shader | string | readonly [producer: Shader | string, consumer: Shader | string];

export interface SameOptions extends CheckOptions {
  /** Also throws if code that differs between the two was never reached. The result reports that either way. */
  readonly requireCoverage?: boolean;
}

export interface PassTestOptions<Options extends object> extends SameOptions {
  /** The pass's own. */
  readonly options?: Options;
}

export interface PassTestResult {
  /** What the pass made of a copy of the shader; for a pair, of the producer. */
  readonly shader: Shader;
  /** What it made of the consumer of a pair. */
  readonly consumer?: Shader;
  readonly changed: boolean;
  readonly check: CheckResult;
}

function read(subject: TestSubject): Shader[] {
  const shaders = [subject].flat().map((shader) => (typeof shader === "string" ? parse(shader) : shader));
  for (const shader of shaders) validate(shader);
  return shaders;
}

function subjectOf(shaders: readonly Shader[]): Subject {
  return shaders.length > 1 ? [shaders[0], shaders[1]] : shaders[0];
}

function textOf(shaders: readonly Shader[]): string {
  return shaders.map((shader) => print(shader)).join("\n");
}

function assertVerdict(
  wanted: CheckResult["verdict"],
  accepts: (result: CheckResult) => boolean,
  before: TestSubject,
  after: TestSubject,
  options?: CheckOptions,
): CheckResult {
  const [first, second] = [read(before), read(after)];
  const result = check(subjectOf(first), subjectOf(second), options);
  if (accepts(result)) return result;
  const expected = wanted === result.verdict ? "a conclusive trial" : wanted;
  throw new Error(
    `expected ${expected}, but got ${result.summary}\n\nbefore:\n${textOf(first)}\nafter:\n${textOf(second)}`,
  );
}

/** Throws unless both are valid, and `check` finds no difference in at least one conclusive trial. */
export function assertSame(before: TestSubject, after: TestSubject, options: SameOptions = {}): CheckResult {
  const { requireCoverage, ...checkOptions } = options;
  if (requireCoverage && options.coverage === false)
    throw new NirError("usage", "requireCoverage cannot be met with coverage: false");
  // A test of shaders that write nothing could not have failed, though they are the same.
  const accepts = ({ verdict, conclusive }: CheckResult): boolean =>
    conclusive > 0 && (requireCoverage ? verdict === "same" : verdict !== "different");
  return assertVerdict("same", accepts, before, after, { ...checkOptions, probe: checkOptions.probe ?? false });
}

/** Throws unless both are valid and `check` finds a difference. Use it to show that a test can fail. */
export function assertDifferent(before: TestSubject, after: TestSubject, options?: CheckOptions): CheckResult {
  return assertVerdict("different", ({ verdict }) => verdict === "different", before, after, options);
}

/**
 * Runs a pass on a copy of a shader or pair, and throws unless it keeps the contract of a pass: it leaves valid IR that
 * behaves the same and survives printing, it says truly whether it changed anything, and a second run changes nothing.
 */
export function testPass<Options extends object>(
  pass: PassDescriptor<Options> | ((shader: Shader, options: Options) => boolean),
  subject: TestSubject,
  { options, ...checkOptions }: PassTestOptions<Options> = {},
): PassTestResult {
  const descriptor: PassDescriptor<Options> =
    typeof pass !== "function"
      ? pass
      : { name: pass.name || "under test", summary: "", options: {}, run: (shader) => pass(shader, options!) };
  if (!descriptor?.name) throw new NirError("usage", "testPass takes a pass's descriptor or its function");
  const own = typeof pass === "function" ? undefined : options;
  const before = read(subject);
  const after = before.map((shader) => clone(shader));
  const [shader, consumer] = after;
  const runner = new PassRunner({ validate: true });
  const apply = (): boolean =>
    consumer ? runner.link(descriptor, shader, consumer, own) : runner.run(descriptor, shader, own);
  const demand = (holds: boolean, fault: string): void => {
    if (!holds)
      throw new Error(`the pass ${descriptor.name} ${fault}\n\nbefore:\n${textOf(before)}\nafter:\n${textOf(after)}`);
  };
  const original = textOf(after);
  const changed = apply();
  const text = textOf(after);
  demand(changed || text === original, "changed the shader but returned false");
  demand(!changed || text !== original, "returned true but changed nothing");
  const result = assertSame(subjectOf(before), subjectOf(after), checkOptions);
  const reread = after.map((made) => parse(print(made)));
  demand(textOf(reread) === text, "left a shader that changes when printed and parsed");
  demand(!apply() && textOf(after) === text, "changed the shader again on a second run");
  return { shader, ...(consumer && { consumer }), changed, check: result };
}
