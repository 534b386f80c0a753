import type { Snapshot, Step } from "../compile/protocol.js";
import { byId, html, revealIn } from "./dom.js";

/** A step, with the shader as it was then even if the step changed nothing. */
export interface ChosenStep {
  readonly step: Step;
  readonly snapshot: Snapshot;
}

/** The list of the passes that ran. Its rows are radio buttons, so the arrow keys step through them. */
export class StepList {
  private steps: readonly Step[] = [];
  private index = 0;
  /** The pass whose last change is chosen when new steps come; with none, the last change of all. */
  private followed: string | undefined;
  private readonly list = byId("steps");
  private readonly showsUnchanged = byId<HTMLInputElement>("unchanged");

  /** `onChoose` is also called when new steps come, and `onClick` only for the user's own choice. */
  constructor(
    private readonly onChoose: (chosen: ChosenStep | undefined) => void,
    onClick: () => void,
  ) {
    this.list.onclick = ({ target }) => {
      if (target instanceof HTMLInputElement) onClick();
    };
    this.showsUnchanged.onchange = () => this.draw();
  }

  follow(name: string | undefined): void {
    this.followed = name;
  }

  show(steps: readonly Step[]): void {
    this.steps = steps;
    const named = steps.findLastIndex(({ name, snapshot }) => snapshot && name === this.followed);
    this.index = named >= 0 ? named : steps.findLastIndex(({ snapshot }) => snapshot);
    this.draw();
    this.announce();
  }

  /** The chosen step keeps its row even if it changed nothing. */
  private draw(): void {
    let count: number | undefined;
    const rows = this.steps.flatMap((step, index) => {
      const before = count;
      count = step.snapshot?.instructions ?? count;
      return step.snapshot || this.showsUnchanged.checked || index === this.index
        ? this.row(step, index, count!, count! - (before ?? count!))
        : [];
    });
    this.list.replaceChildren(...rows);
    revealIn(this.list, this.list.querySelector("label:has(:checked)"));
  }

  private announce(): void {
    const snapshot = this.steps.findLast((step, index) => index <= this.index && step.snapshot)?.snapshot;
    this.onChoose(snapshot && { step: this.steps[this.index], snapshot });
  }

  private row({ name, snapshot, milliseconds }: Step, index: number, count: number, change: number): HTMLElement {
    const onchange = (): void => {
      this.index = index;
      this.followed = name;
      this.announce();
    };
    return html(
      "label",
      { className: snapshot ? "step" : "step unchanged" },
      html("input", { type: "radio", name: "step", checked: index === this.index, onchange }),
      html("span", { title: name }, name),
      html("span", {}, String(count)),
      html(
        "span",
        { className: change > 0 ? "more" : "fewer" },
        change === 0 ? "" : `${change > 0 ? "+" : "−"}${Math.abs(change)}`,
      ),
      html("span", {}, milliseconds.toFixed(milliseconds < 9.95 ? 1 : 0)),
    );
  }
}
