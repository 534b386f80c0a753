import { printableName } from "../terminal/streams.js";
import { displayName } from "./read.js";

export function warningLine(path: string, warning: string): string {
  const name = displayName(path);
  // A warning about source text starts with its own place.
  return `warning: ${warning.startsWith(`${name}:`) ? "" : `${name}: `}${printableName(warning)}\n`;
}

/** Makes a function that adds warnings about an input to a log. */
export function warningsInto(target: { log: string }, path: string): (warning: string) => void {
  return (warning) => {
    target.log += warningLine(path, warning);
  };
}
