import { Assembly } from "./assembly.js";

/** Writes a shader of about `size` instructions. */
type Shape = (a: Assembly, size: number) => string;

/** The size of a level of nesting: 200,000 instructions then stay within the depth that SPIR-V allows. */
const NESTING_LEVEL = 200;

function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: Math.floor(count) }, (_, index) => make(index));
}

function workUntil(a: Assembly, size: number, start: string): string {
  let x = start;
  while (a.size < size) x = a.work(x);
  return x;
}

/** Closes an if with the value that came out of it, plus a 0 or 1 that says whether it was taken. */
function merge(a: Assembly, close: () => [string, string], before: string, inside: string): string {
  const [skipped, taken] = close();
  const value = a.value(`OpPhi %float ${before} ${skipped} ${inside} ${taken}`);
  return a.value(`OpFAdd %float ${value} ${a.value(`OpPhi %float %zero ${skipped} %one ${taken}`)}`);
}

const ifs: Shape = (a, size) =>
  a.main(() => {
    let x = a.input(0);
    while (a.size < size) x = merge(a, a.openIf(x), x, a.work(x));
    return x;
  });

const locals: Shape = (a, size) =>
  a.main(() => {
    const variables = times(size / 14, () => a.value("OpVariable %local Function"));
    const x = a.work(a.input(0));
    for (const variable of variables) a.line(`OpStore ${variable} ${a.value(`OpFMul %float ${x} ${a.constant()}`)}`);
    for (const variable of variables) {
      const close = a.openIf(x);
      a.line(`OpStore ${variable} ${a.value(`OpFDiv %float ${a.constant()} ${x}`)}`);
      close();
    }
    const difference = (sum: string, variable: string): string =>
      a.value(`OpFSub %float ${a.value(`OpLoad %float ${variable}`)} ${sum}`);
    return variables.reduce(difference, x);
  });

const nesting: Shape = (a, size) =>
  a.main(() => {
    let x = a.input(0);
    const levels = times(size / NESTING_LEVEL, (level) => {
      const opened = { before: x, close: a.openIf(x) };
      x = workUntil(a, (level + 1) * (NESTING_LEVEL - 10), x);
      return opened;
    });
    return levels.reduceRight((inside, { before, close }) => merge(a, close, before, inside), x);
  });

const hugeSwitch: Shape = (a, size) =>
  a.main(() => {
    const x = a.input(0);
    const selector = a.value(`OpConvertFToS %int ${x}`);
    const [header, end] = [a.block, a.name()];
    const labels = times(size / 13, () => a.name());
    a.line(`OpSelectionMerge ${end} None`);
    a.line(`OpSwitch ${selector} ${end} ${labels.map((label, index) => `${index} ${label}`).join(" ")}`);
    const results = labels.map((label) => {
      a.label(label);
      const result = a.work(x);
      a.line(`OpBranch ${end}`);
      return `${result} ${label}`;
    });
    a.label(end);
    return a.value(`OpPhi %float ${x} ${header} ${results.join(" ")}`);
  });

/** The size is that after inlining. */
const calls: Shape = (a, size) => {
  const callee = a.value("OpFunction %float None %unary");
  const parameter = a.value("OpFunctionParameter %float");
  const [early, late] = [a.name(), a.name()];
  a.label();
  const condition = a.value(`OpFOrdLessThan %bool ${parameter} %zero`);
  a.line(`OpSelectionMerge ${late} None`);
  a.line(`OpBranchConditional ${condition} ${early} ${late}`);
  a.label(early);
  a.line(`OpReturnValue ${a.value(`OpFSub %float %one ${parameter}`)}`);
  a.label(late);
  a.line(`OpReturnValue ${a.work(parameter)}`);
  a.line("OpFunctionEnd");
  const count = times(size / a.size, () => callee);
  return a.main(() => count.reduce((x) => a.value(`OpFunctionCall %float ${callee} ${x}`), a.input(0)));
};

const uses: Shape = (a, size) =>
  a.main(() => {
    const popular = a.work(a.input(0));
    let x = a.input(1);
    while (a.size < size) x = a.value(`OpFAdd %float ${a.value(`OpFMul %float ${x} ${popular}`)} ${a.constant()}`);
    return x;
  });

/** Each phi takes the one before it, so that a fact about the first needs as many rounds as there are phis to spread. */
const loopPhis: Shape = (a, size) =>
  a.main(() => {
    const limit = a.input(0);
    const [entry, header, body, end, counter, next, flag] = [a.block, ...times(6, () => a.name())];
    a.line(`OpBranch ${header}`);
    a.label(header);
    a.value(`OpPhi %float %zero ${entry} ${next} ${body}`, counter);
    const last = times(size, (index) => (index % 2 ? "%one" : "%zero")).reduce(
      (previous, start) => a.value(`OpPhi %float ${start} ${entry} ${previous} ${body}`),
      flag,
    );
    const more = a.value(`OpFOrdLessThan %bool ${counter} ${limit}`);
    a.line(`OpLoopMerge ${end} ${body} None`);
    a.line(`OpBranchConditional ${more} ${body} ${end}`);
    a.label(body);
    a.value(`OpFAdd %float ${counter} %one`, next);
    a.value(`OpSelect %float ${a.value(`OpFOrdLessThan %bool ${a.work(counter)} %one`)} %one %zero`, flag);
    a.line(`OpBranch ${header}`);
    a.label(end);
    return last;
  });

const shapes = {
  block: ((a, size) => a.main(() => workUntil(a, size, a.input(0)))) as Shape,
  ifs,
  locals,
  nesting,
  switch: hugeSwitch,
  calls,
  uses,
  "loop-phis": loopPhis,
};

export type ShapeName = keyof typeof shapes;

export const SHAPE_NAMES = Object.keys(shapes) as ShapeName[];

/** SPIR-V assembly for a huge shader of one shape. */
export function shapeAssembly(name: ShapeName, size: number): string {
  return shapes[name](new Assembly(), size);
}
