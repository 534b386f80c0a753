import { findPass, listPasses } from "@nir/compiler";
import type { OptionDescriptor, OptionValue } from "@nir/core";
import { PRESETS } from "../examples/presets.js";
import { type PassEntry, passEntry } from "../state/document.js";
import { byId, fillMenu, html } from "./dom.js";

/** The control for one option, made from its descriptor. */
function optionControl(
  option: OptionDescriptor,
  value: OptionValue | undefined,
  set: (value: OptionValue) => void,
): HTMLElement {
  if (option.type === "boolean") {
    const box = html("input", { type: "checkbox", checked: value === true, onchange: () => set(box.checked) });
    return box;
  }
  if (option.type === "choice") {
    const menu = html("select", { onchange: () => set(option.values[menu.selectedIndex]) });
    fillMenu(menu, option.values.map(String));
    menu.value = String(value);
    return menu;
  }
  const [min, max] = [option.min, option.max].map((limit) => String(limit ?? ""));
  const field = html("input", {
    type: "number",
    min,
    max,
    value: String(value),
    onchange: () => set(Number(field.value)),
  });
  return field;
}

/** A new row for a pass, with a value for each option that it requires. */
function newEntry(name: string): PassEntry {
  const entry = passEntry(name);
  for (const [key, option] of Object.entries(findPass(name)!.options)) {
    if (option.default !== undefined) continue;
    entry.options[key] =
      option.type === "choice" ? option.values.at(-1)! : option.type === "integer" ? (option.min ?? 0) : false;
  }
  return entry;
}

/** The list in which passes are switched on, ordered and configured. */
export class PassList {
  entries: PassEntry[] = [];
  private readonly list = byId("passes");
  private readonly preset = byId<HTMLSelectElement>("preset");
  private readonly expanded = new WeakSet<PassEntry>();

  constructor(private readonly onChange: () => void) {
    fillMenu(this.preset, Object.keys(PRESETS), "Custom");
    this.preset.onchange = () => this.replace(structuredClone(PRESETS[this.preset.value]));
    const menu = byId<HTMLSelectElement>("new-pass");
    menu.append(
      ...listPasses().flatMap(({ name, summary, run }) => (run ? html("option", { title: summary }, name) : [])),
    );
    byId("add-pass").onclick = () => this.replace([...this.entries, newEntry(menu.value)]);
  }

  /** Shows a list without reporting a change. */
  show(entries: PassEntry[]): void {
    this.entries = entries;
    this.list.replaceChildren(...entries.map((entry, index) => this.row(entry, index)));
    this.namePreset();
  }

  private namePreset(): void {
    const same = (name: string): boolean => JSON.stringify(PRESETS[name]) === JSON.stringify(this.entries);
    this.preset.value = Object.keys(PRESETS).find(same) ?? "";
  }

  private replace(entries: PassEntry[]): void {
    this.show(entries);
    this.onChange();
  }

  private edit(entry: PassEntry, change: Partial<PassEntry>): void {
    Object.assign(entry, change);
    this.namePreset();
    this.onChange();
  }

  /** Moves a row, or with no `to` removes it. The rows are made anew, so the focus has to be put back. */
  private move(from: number, to: number | undefined, button: string): void {
    if (to !== undefined && !this.entries[to]) return;
    const entries = this.entries.toSpliced(from, 1);
    this.replace(to === undefined ? entries : entries.toSpliced(to, 0, this.entries[from]));
    const row = this.list.children[to ?? Math.min(from, entries.length - 1)];
    (row?.querySelector<HTMLElement>(`[name="${button}"]`) ?? byId("new-pass")).focus();
  }

  private row(entry: PassEntry, index: number): HTMLElement {
    const { name } = entry;
    const pass = findPass(name);
    const box = html("input", {
      type: "checkbox",
      checked: entry.enabled,
      onchange: () => this.edit(entry, { enabled: box.checked }),
    });
    const button = (action: string, symbol: string, label: string, to?: number): HTMLElement =>
      html(
        "button",
        { type: "button", name: action, ariaLabel: label, title: label, onclick: () => this.move(index, to, action) },
        symbol,
      );
    const controls = Object.entries(pass?.options ?? {}).map(([key, option]) => {
      const set = (value: OptionValue): void => this.edit(entry, { options: { ...entry.options, [key]: value } });
      return html(
        "label",
        { title: option.summary },
        html("span", {}, key),
        optionControl(option, entry.options[key] ?? option.default, set),
      );
    });
    const options = html(
      "details",
      { open: this.expanded.has(entry) },
      html("summary", { ariaLabel: `Options of ${name}` }, "Options"),
      ...controls,
    );
    options.ontoggle = () => (options.open ? this.expanded.add(entry) : this.expanded.delete(entry));
    return html(
      "li",
      {},
      html("label", { title: pass?.summary ?? "" }, box, html("span", {}, name)),
      button("up", "↑", `Move ${name} up`, index - 1),
      button("down", "↓", `Move ${name} down`, index + 1),
      button("remove", "×", `Remove ${name}`),
      ...(controls.length > 0 ? [options] : []),
    );
  }
}
