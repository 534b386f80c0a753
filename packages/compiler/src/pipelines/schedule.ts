import { type PassDescriptor, type PassRunner, revision, type Shader, shortlists } from "@nir/core";

export type Runner = Pick<PassRunner, "run">;

/** Only calls each pass. Unlike a `PassRunner`, it brings neither the validator nor the printer into a bundle. */
export const directRunner: Runner = { run: (pass, shader, options) => pass.run!(shader, options!) };

/** A descriptor made on the spot. Taking it from a package's list would put all of that list into a bundle. */
export function step(name: string, run: (shader: Shader) => boolean): PassDescriptor {
  return { name, summary: name, options: {}, run };
}

/** Runs passes on one shader, leaving out a pass when nothing has changed since it last ran. */
export class Schedule {
  /** Whether any pass has changed anything. */
  changed = false;
  /** Grows with every change to the code. */
  revision = 0;
  /** The functions' revisions, added up, after the last pass. */
  private edits = -1;
  /** The passes that have run since the last change. */
  private readonly settled: object[] = [];

  constructor(
    readonly shader: Shader,
    private readonly runner: Runner,
  ) {}

  get hasControlFlow(): boolean {
    return this.shader.functions.some(({ body }) => body.first !== body.last);
  }

  get hasLocals(): boolean {
    return this.shader.functions.some((fn) => fn.locals.length);
  }

  get readsOtherLanes(): boolean {
    return this.shader.functions.some((fn) => shortlists(fn).intrinsics.some(({ info }) => info.readsOtherLanes));
  }

  get hasCalls(): boolean {
    return this.shader.functions.length > 1;
  }

  /** Lets every pass run again, as it must when its options change. */
  forget(): void {
    this.settled.length = 0;
  }

  run<Options extends object>(pass: PassDescriptor<Options>, options?: Options): boolean {
    const { settled, shader } = this;
    if (settled.includes(pass)) return false;
    const { length } = shader.functions;
    const changed = this.runner.run(pass, shader, options);
    const { functions } = shader;
    let edits = 0;
    for (let i = 0; i < functions.length; i++) edits += revision(functions[i]);
    if (edits !== this.edits || length !== functions.length) {
      this.edits = edits;
      this.revision++;
      this.forget();
    }
    settled.push(pass);
    this.changed ||= changed;
    return changed;
  }
}
