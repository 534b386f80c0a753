import { genericIndex, type Shader } from "@nir/core";
import { applySplits, planSplit, type Split } from "./split.js";
import { survey, type Varying } from "./survey.js";

/** What the two sides are matched by. */
function slotOf({ variable: { patch, location, component } }: Varying): string {
  return `${patch} ${location} ${component}`;
}

function staysWhole({ layout, variable }: Varying): boolean {
  return !layout || variable.alwaysActive || genericIndex(variable.location) === undefined;
}

/** Gives an output the elements at the locations of an input's. The two types need not be alike. */
function provide(output: Split, input: Split): void {
  const { lengths, locations } = output.layout;
  const count = lengths.reduce((product, length) => product * length);
  for (const read of input.elements) {
    const element = Math.floor((read * input.layout.locations) / locations);
    if (element < count) output.elements.add(element);
  }
}

/** Splits a producer's outputs and a consumer's inputs so that they agree, and returns whether it split any. */
export function splitLinked(producer: Shader, consumer: Shader): boolean {
  const outputs = survey(producer, ["shader_out"]);
  const inputs = survey(consumer, ["shader_in"]);
  const whole = new Set([...outputs, ...inputs].filter(staysWhole).map(slotOf));
  const plan = (varyings: Varying[]): Split[] =>
    varyings.flatMap((varying) => (whole.has(slotOf(varying)) ? [] : (planSplit(varying) ?? [])));
  const outputSplits = plan(outputs);
  const inputSplits = plan(inputs);

  const outputAt = new Map(outputSplits.map((split) => [slotOf(split.varying), split]));
  for (const input of inputSplits) {
    const output = outputAt.get(slotOf(input.varying));
    if (output) provide(output, input);
  }
  const splitOutputs = applySplits(producer, outputSplits);
  return applySplits(consumer, inputSplits) || splitOutputs;
}
