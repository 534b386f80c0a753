import type { SourceLocation } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { type Code, Section } from "../code.js";

/** A block of the output. Its ending is kept as fields until the function is complete, so that it can be changed. */
export class Label {
  /** Its position in the function; a block comes after all that dominate it. */
  index = -1;
  readonly phis = new Section();
  readonly body = new Section();
  terminator: Op = Op.Unreachable;
  /** The source location of its merge instruction and its terminator. */
  origin: SourceLocation | undefined = undefined;
  /** The terminator's words before its targets. */
  operands: readonly number[] | undefined = undefined;
  first: Label | undefined = undefined;
  second: Label | undefined = undefined;
  merge: Label | undefined = undefined;
  continueTarget: Label | undefined = undefined;
  /** The selection or loop control. */
  control = 0;
  isLoopHeader = false;
  isMerge = false;
  /** While nothing keeps it from being dropped, the block whose conditional branch is the only way here. */
  from: Label | undefined = undefined;
  private number = 0;

  id(code: Code): number {
    this.number ||= code.id();
    return this.number;
  }

  /** The block that could branch past this one, if this one has nothing in it. */
  skippableFrom(): Label | undefined {
    return this.body.head ? undefined : this.from;
  }

  /** The target of its conditional branch that is not `target`. */
  otherTarget(target: Label): Label | undefined {
    return this.first === target ? this.second : this.first;
  }

  retarget(old: Label, target: Label): void {
    if (this.first === old) this.first = target;
    else this.second = target;
  }

  /** Adds the block to a section, with `start` between its label and its body. */
  write(code: Code, section: Section, start: Section): void {
    const { merge, continueTarget, operands, first, second } = this;
    code.emit(section, Op.Label, this.id(code));
    if (start.head) code.append(section, start);
    code.append(section, this.body);
    code.origin = this.origin;
    if (merge && continueTarget)
      code.emit(section, Op.LoopMerge, merge.id(code), continueTarget.id(code), this.control);
    else if (merge) code.emit(section, Op.SelectionMerge, merge.id(code), this.control);
    code.begin(this.terminator);
    if (operands) code.all(operands);
    if (first) code.word(first.id(code));
    if (second) code.word(second.id(code));
    code.end(section);
  }
}
