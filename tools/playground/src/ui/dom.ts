// The page is built only through these and `textContent`, so no text from a shader or a link is ever parsed as HTML.

type Child = Node | string;

/** The element of the page with this id. */
export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Makes an HTML element. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Makes an SVG element. */
export function svg(
  tag: keyof SVGElementTagNameMap,
  attributes: Record<string, string | number>,
  ...children: Child[]
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Gives a menu these choices, after one that cannot be chosen if there is a `placeholder`. */
export function fillMenu(menu: HTMLSelectElement, choices: readonly string[], placeholder?: string): void {
  menu.replaceChildren(...choices.map((choice) => new Option(choice)));
  if (placeholder !== undefined) menu.prepend(html("option", { value: "", disabled: true, hidden: true }, placeholder));
}

/** Scrolls a panel until one of its parts shows. Unlike `scrollIntoView`, it leaves the page where it is. */
export function revealIn(panel: HTMLElement, part: Element | null | undefined): void {
  if (!part) return;
  const [outer, inner] = [panel.getBoundingClientRect(), part.getBoundingClientRect()];
  panel.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
}
