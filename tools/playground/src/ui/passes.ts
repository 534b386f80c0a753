import { findPass, listPasses } from "@nir/compiler";
import type { OptionDescriptor, OptionValue } from "@nir/core";
import { PRESETS } from "../examples/presets.js";
import { type PassEntry, passEntry } from "../state/document.js";
import { byId, fillMenu, html, revealIn } from "./dom.js";

/** What an option starts as, if it has no default. */
function firstValue(option: OptionDescriptor): OptionValue {
  return option.type === "choice" ? option.values.at(-1)! : option.type === "integer" ? (option.min ?? 0) : false;
}

/** The control for one option, made from its descriptor. `set` is given nothing for the default. */
function optionControl(
  option: OptionDescriptor,
  value: OptionValue | undefined,
  set: (value: OptionValue | undefined) => void,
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
    value: String(value ?? ""),
    onchange() {
      const isCleared = field.value === "";
      if (isCleared) field.value = String(option.default ?? firstValue(option));
      set(isCleared && option.default !== undefined ? undefined : Number(field.value));
    },
  });
  return field;
}

/** A new row for a pass, with a value for each option that it requires. */
function newEntry(name: string): PassEntry {
  const entry = passEntry(name);
  for (const [key, option] of Object.entries(findPass(name)!.options)) {
    if (option.default === undefined) entry.options[key] = firstValue(option);
  }
  return entry;
}

/** The list in which passes are switched on, ordered and configured. */
export class PassList {
  entries: PassEntry[] = [];
  private readonly list = byId("passes");
  private readonly preset = byId<HTMLSelectElement>("preset");
  private readonly expanded = new WeakSet<PassEntry>();

  /** `onChange` is told the preset, if one has replaced a list of the user's own. */
  constructor(private readonly onChange: (preset?: string) => void) {
    fillMenu(this.preset, Object.keys(PRESETS), "Custom");
    this.preset.onchange = () => {
      const [isOwn, name] = [this.presetName === undefined, this.preset.value];
      this.show(structuredClone(PRESETS[name]));
      this.onChange(isOwn ? name : undefined);
    };
    const menu = byId<HTMLSelectElement>("new-pass");
    menu.append(
      ...listPasses().flatMap(({ name, summary, run }) => (run ? html("option", { title: summary }, name) : [])),
    );
    byId("add-pass").onclick = () => {
      this.replace([...this.entries, newEntry(menu.value)]);
      revealIn(this.list, this.list.lastElementChild);
    };
  }

  /** Shows a list without reporting a change. */
  show(entries: PassEntry[]): void {
    this.entries = entries;
    this.list.replaceChildren(...entries.map((entry, index) => this.row(entry, index)));
    this.namePreset();
  }

  /** Switches off the passes from one on, which is counted among those that are on. */
  switchOffFrom(index: number): void {
    for (const entry of this.entries.filter(({ enabled }) => enabled).slice(index)) entry.enabled = false;
    this.replace(this.entries);
  }

  private get presetName(): string | undefined {
    return Object.keys(PRESETS).find((name) => JSON.stringify(PRESETS[name]) === JSON.stringify(this.entries));
  }

  private namePreset(): void {
    this.preset.value = this.presetName ?? "";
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
    (row?.querySelector<HTMLElement>(`[name="${button}"]`) ?? byId("new-pass")).focus({ preventScroll: true });
    revealIn(this.list, row);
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
        {
          type: "button",
          className: "plain",
          name: action,
          ariaLabel: label,
          title: label,
          onclick: () => this.move(index, to, action),
        },
        symbol,
      );
    const controls = Object.entries(pass?.options ?? {}).map(([key, option]) => {
      const set = (value: OptionValue | undefined): void => {
        const { [key]: _, ...others } = entry.options;
        this.edit(entry, { options: value === undefined ? others : { ...entry.options, [key]: value } });
      };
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
    options.ontoggle = () => {
      if (options.open && !this.expanded.has(entry)) revealIn(this.list, options.parentElement);
      if (options.open) this.expanded.add(entry);
      else this.expanded.delete(entry);
    };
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
