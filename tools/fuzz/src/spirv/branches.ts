// Generates compute shaders in SSA form, but for one local, with every kind of structured branch that SPIR-V allows.
import type { Dice } from "../generate/dice.js";

/** The ids that hold two numbers, a struct of two more, and the count of iterations so far. */
type State = readonly [a: string, b: string, pair: string, steps: string];

interface Target {
  readonly label: string;
  readonly edges: [from: string, state: State][];
}

/** Where a statement may branch to, other than the next. */
interface Exits {
  readonly loop: readonly Target[];
  readonly switch: readonly Target[];
  /** Only for a statement that is not nested any deeper. */
  readonly near: readonly Target[];
  readonly mayReturn: boolean;
}

const TYPES = ["%uint", "%uint", "%pair", "%uint"];
const MAX_STEPS = 12;
export const LANES = 32;

const HEADER = `OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %index
OpExecutionMode %main LocalSize ${LANES} 1 1
OpDecorate %index BuiltIn LocalInvocationIndex
OpDecorate %array ArrayStride 4
OpDecorate %block Block
OpMemberDecorate %block 0 Offset 0
OpDecorate %buffer DescriptorSet 0
OpDecorate %buffer Binding 0
%void = OpTypeVoid
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%pair = OpTypeStruct %uint %uint
%signature = OpTypeFunction %void
${Array.from({ length: LANES + 1 }, (_, i) => `%${i} = OpConstant %uint ${i}`).join("\n")}
%array = OpTypeArray %uint %${LANES}
%block = OpTypeStruct %array
%blockPointer = OpTypePointer StorageBuffer %block
%wordPointer = OpTypePointer StorageBuffer %uint
%inputPointer = OpTypePointer Input %uint
%pairPointer = OpTypePointer Function %pair
%memberPointer = OpTypePointer Function %uint
%buffer = OpVariable %blockPointer StorageBuffer
%index = OpVariable %inputPointer Input
%main = OpFunction %void None %signature
%start = OpLabel
%local = OpVariable %pairPointer Function
%member0 = OpAccessChain %memberPointer %local %0
%member1 = OpAccessChain %memberPointer %local %1
%lane = OpLoad %uint %index
%first = OpCompositeConstruct %pair %lane %7
OpStore %local %first`;

class Generator {
  readonly lines: string[] = [];
  private ids = 0;
  private block = "%start";
  private state: State = ["%lane", "%1", "%first", "%0"];

  constructor(
    private readonly dice: Dice,
    private budget: number,
  ) {}

  private value(text: string): string {
    this.lines.push(`%v${++this.ids} = ${text}`);
    return `%v${this.ids}`;
  }

  private target(): Target {
    return { label: `%l${++this.ids}`, edges: [] };
  }

  private end(text: string, ...targets: Target[]): void {
    this.lines.push(text);
    for (const target of new Set(targets)) target.edges.push([this.block, this.state]);
  }

  private jump(target: Target): void {
    this.end(`OpBranch ${target.label}`, target);
  }

  private fork(condition: string, x: Target, y: Target): void {
    this.end(`OpBranchConditional ${condition} ${x.label} ${y.label}`, x, y);
  }

  private phi({ edges }: Target, i: number): string {
    return `OpPhi ${TYPES[i]} ${edges.map(([from, state]) => `${state[i]} ${from}`).join(" ")}`;
  }

  /** Starts a block, and says whether anything leads to it. */
  private enter(target: Target, otherwise = "OpUnreachable"): boolean {
    const { label, edges } = target;
    this.lines.push(`${label} = OpLabel`);
    this.block = label;
    if (!edges.length) {
      this.lines.push(otherwise);
      return false;
    }
    const needsPhi = (id: string, i: number): boolean =>
      edges.some(([, state]) => state[i] !== id) || !this.dice.below(12);
    this.state = edges[0][1].map((id, i) =>
      needsPhi(id, i) ? this.value(this.phi(target, i)) : id,
    ) as unknown as State;
    return true;
  }

  private number(below: number): string {
    const mixed = this.value(`OpIAdd %uint ${this.state[this.dice.below(2)]} %${this.dice.below(LANES)}`);
    return this.value(`OpUMod %uint ${mixed} %${below}`);
  }

  private condition(): string {
    return this.value(`OpULessThan %bool ${this.number(7)} %${1 + this.dice.below(6)}`);
  }

  private compute(): boolean {
    const [a, b, pair, steps] = this.state;
    const mixed = this.value(`OpIAdd %uint ${this.value(`OpIMul %uint ${a} %${3 + 2 * this.dice.below(14)}`)} ${b}`);
    const member = this.dice.below(2);
    const choice = this.dice.below(8);
    if (choice < 2) this.state = choice ? [mixed, b, pair, steps] : [b, mixed, pair, steps];
    else if (choice > 3) {
      if (choice < 6) this.state = [mixed, this.value(`OpLoad %uint %member${this.dice.below(2)}`), pair, steps];
      if (choice === 7) this.state = [a, b, this.value("OpLoad %pair %local"), steps];
      if (choice > 4) this.lines.push(choice === 7 ? `OpStore %local ${pair}` : `OpStore %member${member} ${mixed}`);
    } else {
      const old = this.value(`OpCompositeExtract %uint ${pair} ${member}`);
      const next = choice === 2 ? pair : this.value(`OpCompositeInsert %pair ${mixed} ${pair} ${member}`);
      this.state = [mixed, old, next, steps];
    }
    return true;
  }

  finish(): false {
    const [a, b, pair] = this.state;
    const members = [0, 1].map((i) => this.value(`OpCompositeExtract %uint ${pair} ${i}`));
    const hash = [b, ...members, this.value("OpLoad %uint %member1")].reduce(
      (sum, id) => this.value(`OpIAdd %uint ${this.value(`OpIMul %uint ${sum} %31`)} ${id}`),
      a,
    );
    this.lines.push(`OpStore ${this.value("OpAccessChain %wordPointer %buffer %0 %lane")} ${hash}`, "OpReturn");
    return false;
  }

  /** Fills a block that has been branched to, and ends it at `next`. */
  private arm(target: Target, exits: Exits, next: Target): void {
    if (this.enter(target) && this.statements(exits, this.dice.below(4))) this.jump(next);
  }

  private selection(exits: Exits): boolean {
    const merge = this.target();
    const choose = (): Target =>
      this.dice.below(4) ? this.target() : this.dice.pick([merge, merge, ...exits.loop, ...exits.switch]);
    const sides = [this.target(), choose()];
    const condition = this.condition();
    const arms = sides.filter((side) => side !== merge && !exits.loop.includes(side) && !exits.switch.includes(side));
    this.lines.push(`OpSelectionMerge ${merge.label} None`);
    const flipped = this.dice.below(2);
    this.fork(condition, sides[flipped], sides[1 - flipped]);
    for (const arm of arms) this.arm(arm, { ...exits, near: [merge] }, merge);
    return this.enter(merge);
  }

  /** A path that no lane takes, beside one that defines values. */
  private impossible(): boolean {
    const [dead, live, merge] = [this.target(), this.target(), this.target()];
    const never = this.value(`OpULessThan %bool %${LANES} %lane`);
    this.lines.push(`OpSelectionMerge ${merge.label} None`);
    this.fork(never, dead, live);
    this.enter(dead);
    this.lines.push("OpUnreachable");
    this.enter(live);
    this.compute();
    this.jump(merge);
    return this.enter(merge);
  }

  private switch(exits: Exits): boolean {
    const merge = this.target();
    const cases = Array.from({ length: this.dice.below(2) ? 1 : 1 + this.dice.below(5) }, () => this.target());
    const fallback = cases.length === 1 && this.dice.below(4) ? cases[0] : this.dice.pick([merge, ...cases]);
    const listed = cases.flatMap((target) =>
      target === fallback && this.dice.below(4) ? [] : Array(1 + this.dice.below(2)).fill(target),
    );
    if (!this.dice.below(5)) listed.push(merge);
    const selector = this.number(listed.length + 2);
    this.lines.push(`OpSelectionMerge ${merge.label} None`);
    this.end(
      `OpSwitch ${selector} ${fallback.label} ${listed.map(({ label }, i) => `${i} ${label}`).join(" ")}`,
      fallback,
      ...listed,
    );
    cases.forEach((target, i) => {
      const next = (this.dice.below(2) && cases[i + 1]) || merge;
      this.arm(target, { ...exits, switch: [merge], near: [next] }, next);
    });
    return this.enter(merge);
  }

  private loop(exits: Exits): boolean {
    const [header, body, latch, merge] = [this.target(), this.target(), this.target(), this.target()];
    this.jump(header);
    this.block = header.label;
    const phis = this.lines.push(`${header.label} = OpLabel`);
    const [a, b, pair, count] = TYPES.map(() => this.value("")) as unknown as State;
    const steps = this.value(`OpIAdd %uint ${count} %1`);
    const goesOn = this.value(`OpULessThan %bool ${steps} %${MAX_STEPS}`);
    const form = this.dice.below(4);
    this.state = [a, b, pair, steps];
    if (!form) this.compute();
    this.lines.push(`OpLoopMerge ${merge.label} ${(form ? latch : header).label} None`);
    if (!form) this.fork(goesOn, header, merge);
    else {
      if (form === 1) this.jump(body);
      else this.fork(goesOn, body, merge);
      this.arm(body, { loop: [merge, latch], switch: [], near: [], mayReturn: exits.mayReturn }, latch);
      if (this.enter(latch, `OpBranch ${header.label}`)) {
        this.statements({ loop: [], switch: [], near: [], mayReturn: false }, this.dice.below(3));
        if (form === 2) this.jump(header);
        else this.fork(goesOn, header, merge);
      } else header.edges.push([latch.label, header.edges[0][1]]);
    }
    for (let i = 0; i < TYPES.length; i++) this.lines[phis + i] += this.phi(header, i);
    return this.enter(merge);
  }

  /** A branch with no merge instruction, which leaves on one side or on both. */
  private leave(exits: Exits): boolean {
    const all = [...exits.loop, ...exits.switch, ...exits.switch, ...exits.near];
    const form = this.dice.below(6);
    if (!all.length) return this.compute();
    const target = this.dice.pick(all);
    const other = form === 1 ? this.dice.pick(all) : this.target();
    if (!form) this.jump(target);
    else if (this.dice.below(2)) this.fork(this.condition(), target, other);
    else this.fork(this.condition(), other, target);
    return form > 1 && this.enter(other);
  }

  /** Says whether control comes out at the end. */
  statements(exits: Exits, count: number): boolean {
    for (let i = 0; i < count; i++) {
      const kind = this.budget-- > 0 ? this.dice.below(20) : 0;
      let goesOn: boolean;
      if (kind < 5) goesOn = this.compute();
      else if (kind < 9) goesOn = this.selection(exits);
      else if (kind < 12) goesOn = this.switch(exits);
      else if (kind < 14) goesOn = this.loop(exits);
      else if (kind < 18) goesOn = this.leave(exits);
      else if (kind === 18 && exits.mayReturn) goesOn = this.impossible();
      else goesOn = exits.mayReturn && exits.near.length ? this.finish() : this.compute();
      if (!goesOn) return false;
    }
    return true;
  }
}

/** The assembly of a shader that writes one word for each of its lanes to the buffer 0.0. */
export function generateBranches(dice: Dice): string {
  const generator = new Generator(dice, 5 + dice.below(60));
  if (generator.statements({ loop: [], switch: [], near: [], mayReturn: true }, 2 + dice.below(6))) generator.finish();
  return `${HEADER}\n${generator.lines.join("\n")}\nOpFunctionEnd\n`;
}
