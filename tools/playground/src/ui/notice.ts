// The one message about files, links and drafts. It floats, so that it is seen wherever the page is scrolled to.
import { byId, html } from "./dom.js";

/** A button in a message. */
export interface Action {
  readonly label: string;
  run(): void;
}

export function clearNotice(): void {
  byId("notice").replaceChildren();
}

function show(role: "status" | "alert", message: string, action?: Action): void {
  const button = action ? [html("button", { type: "button", onclick: () => action.run() }, action.label)] : [];
  const close = html("button", { type: "button", className: "plain", ariaLabel: "Dismiss", onclick: clearNotice }, "×");
  byId("notice").replaceChildren(html("div", { role }, html("p", {}, message), ...button, close));
}

export function notify(message: string, action?: Action): void {
  show("status", message, action);
}

export function notifyError(message: string): void {
  show("alert", message);
}
