// The strip under the source, and the state that the rest of the page is styled by.
import type { Problem } from "../compile/protocol.js";
import { byId, html } from "./dom.js";

export function showBusy(): void {
  document.body.dataset.state = "busy";
  byId("status").replaceChildren(html("li", {}, "Compiling…"));
}

/** Lists errors and warnings. One that has a line leads to it. */
export function showProblems(problems: readonly Problem[], goTo: (line: number, column?: number) => void): void {
  document.body.dataset.state = problems.some(({ severity }) => severity === "error") ? "failed" : "done";
  const items = problems.map(({ severity, message, line, column }) => {
    const text = `${severity === "error" ? "Error" : "Warning"}${line === undefined ? "" : ` on line ${line}`}: ${message}`;
    const content =
      line === undefined ? text : html("button", { type: "button", onclick: () => goTo(line, column) }, text);
    return html("li", { className: severity }, content);
  });
  byId("status").replaceChildren(...(items.length > 0 ? items : [html("li", {}, "No problems.")]));
}
