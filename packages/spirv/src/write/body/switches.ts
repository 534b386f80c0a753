import { type Def, type If, nextNode, prevNode, recoverSwitch, type Switch, type SwitchCase } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { literalWords } from "../module/value.js";
import { writeBlock } from "./block.js";
import { type ListWriter, makeMerge, selectionHeader, silentEnding } from "./branches.js";
import type { Question } from "./context.js";
import type { FunctionWriter } from "./function-writer.js";
import { Join, passThrough, phisOf } from "./joins.js";
import type { Label } from "./labels.js";

const needsReconvergence: Question<boolean> = (context) => context.needsReconvergence;

/** The switch that starts at an `if`, where one may stand. Its tests are then not written. */
export function findSwitch(f: FunctionWriter, node: If): Switch | undefined {
  const found = f.loop?.barsSwitch ? undefined : recoverSwitch(node, true);
  if (!found || f.ask(needsReconvergence)) return undefined;
  // Mesa turns a switch into ifs in a row, which cost more than one `else if`.
  if (found.cases.length === 3 && found.prelude[0] === node.elseList.first) return undefined;
  for (const test of found.tests) f.absorb(test);
  return found;
}

/** The case that the one before falls into starts with the phis between their two ifs. */
function startCase(f: FunctionWriter, { aliases }: Switch, header: Label, before: SwitchCase | undefined): Label {
  const phis = before?.fallsThrough && f.current ? phisOf(nextNode(before.body.owner as If)) : [];
  const entry = new Join(f, phis);
  entry.arrive(
    header,
    phis.map((phi) => aliases.get(phi)!),
  );
  if (before) entry.jumpFrom(before.body.last);
  entry.enter();
  return entry.label;
}

export function writeSwitch(f: FunctionWriter, recovered: Switch, writeList: ListWriter): void {
  const { selector, cases, prelude, aliases, results } = recovered;
  const { code, operands } = f;
  for (const block of prelude) {
    for (const phi of phisOf(block)) operands.alias(phi, aliases.get(phi)!);
    writeBlock(f, block);
  }
  code.origin = (cases[0].body.owner as If).origin;
  const chosen = operands.integer({ def: selector.def, swizzle: [selector.component] });
  const header = selectionHeader(f);
  const end = new Join(
    f,
    results.map(({ phi }) => phi),
  );
  const words = [chosen.id, 0];
  makeMerge(header, end.label);
  f.terminate(Op.Switch, words);

  /** What the phis get from the cases that are no more than a branch to the end; there is only one such edge. */
  let direct: readonly Def[] | undefined;
  cases.forEach(({ values, isDefault, body, fallsThrough }, i) => {
    const defs = results.map((result) => result.values[i]);
    const before = i ? cases[i - 1] : undefined;
    let target = end.label;
    if (!values.length && !isDefault) {
      if (!f.current) return;
      passThrough(f, prevNode(body.owner as If), before!.body.last);
    } else if (
      f.current ||
      fallsThrough ||
      silentEnding(body) !== "none" ||
      direct?.some((def, j) => def !== defs[j])
    ) {
      target = startCase(f, recovered, header, before);
    } else if (!direct) {
      f.current = header;
      writeBlock(f, body.first);
      f.current = undefined;
      direct = defs;
      end.arrive(header, defs);
    }
    if (isDefault) words[1] = target.id(code);
    else for (const value of values) words.push(...literalWords(chosen.type, value), target.id(code));
    writeList(f, body);
    if (f.current && !fallsThrough) end.jump(defs);
  });
  end.enter();
}
