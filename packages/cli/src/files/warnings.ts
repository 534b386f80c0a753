import { printableName } from "../terminal/streams.js";
import { displayName } from "./read.js";

export function warningLine(path: string, warning: string): string {
  return `warning: ${displayName(path)}: ${printableName(warning)}\n`;
}

/** Makes a function that adds warnings about an input to a log. */
export function warningsInto(target: { log: string }, path: string): (warning: string) => void {
  return (warning) => {
    target.log += warningLine(path, warning);
  };
}
