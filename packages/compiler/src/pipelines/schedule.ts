import { definePass, type PassDescriptor, type PassRunner, revision, type Shader } from "@nir/core";

export type Runner = Pick<PassRunner, "run">;

/** Only calls each pass. Unlike a `PassRunner`, it brings neither the validator nor the printer into a bundle. */
export const directRunner: Runner = { run: (pass, shader, options) => pass.run!(shader, options!) };

/** A descriptor made on the spot. Taking it from a package's list would put all of that list into a bundle. */
export function step(name: string, run: (shader: Shader) => boolean): PassDescriptor {
  return definePass({ name, summary: name, run });
}

/** Runs passes on one shader, leaving out a pass when nothing has changed since it last ran. */
export class Schedule {
  /** Whether any pass has changed anything. */
  changed = false;
  /** The passes that have run since the last change, as of `settledAt`. */
  private readonly settled: object[] = [];
  private settledAt = -1;

  constructor(
    readonly shader: Shader,
    private readonly runner: Runner,
  ) {}

  get hasControlFlow(): boolean {
    const { body } = this.shader.entryPoint;
    return body.first !== body.last;
  }

  get hasLocals(): boolean {
    return this.shader.entryPoint.locals.length > 0;
  }

  /** Grows with every change. Calls are inlined first, so only the entry point counts. */
  get revision(): number {
    return revision(this.shader.entryPoint);
  }

  /** Lets every pass run again, as it must when its options change. */
  forget(): void {
    this.settledAt = -1;
  }

  run<Options extends object>(pass: PassDescriptor<Options>, options?: Options): boolean {
    const { settled } = this;
    if (this.settledAt === this.revision && settled.includes(pass)) return false;
    const changed = this.runner.run(pass, this.shader, options);
    if (this.settledAt !== this.revision) settled.length = 0;
    this.settledAt = this.revision;
    settled.push(pass);
    this.changed ||= changed;
    return changed;
  }
}
