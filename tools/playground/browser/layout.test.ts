// The page at the widths of a phone, a tablet and a laptop.
import { expect, test } from "vitest";
import { GRADIENT, linkTo, open } from "./page.js";
import { BROWSER } from "./site.js";

/** Those of some elements that overlap another, or stick out of their panel. */
function misplaced(elements) {
  const shown = elements.filter((it) => it.checkVisibility());
  const boxes = shown.map((it) => it.getBoundingClientRect());
  const overlap = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return shown.flatMap((it, i) => {
    const isCovered = shown.some(
      (other, j) => !it.contains(other) && !other.contains(it) && overlap(boxes[i], boxes[j]),
    );
    return isCovered || boxes[i].right > it.closest("section, header").getBoundingClientRect().right
      ? it.textContent
      : [];
  });
}

test.each([390, 800, 1000, 1024, 1440])(
  "at %i px, the page stays where it is, and each panel has room",
  async (width) => {
    const before = () => {
      window.scrolls = [];
      addEventListener("scroll", () => scrolls.push(scrollY));
    };
    const ui = await open("", { width, height: 760, before });
    const { page } = ui;
    await ui.clickText("#source .cm-line", "let sun");
    await ui.verdict();
    await page.keyboard.type("?");
    await expect.poll(() => ui.text("#status")).toMatch(/^Error/);
    await page.keyboard.press("Backspace");
    await ui.verdict();
    await ui.choose("#example", "lower-io-arrays");
    await ui.choose("#preset", "The five passes");
    await ui.verdict();
    expect(await page.evaluate(() => [scrolls, document.documentElement.scrollWidth <= innerWidth])).toEqual([
      [],
      true,
    ]);
    const cramped = await page.$$eval("#source, #viewer, #check, #passes, #steps", (panels) =>
      panels.filter((it) => it.clientWidth < 240 || it.clientHeight < 110).map((it) => it.id),
    );
    expect(cramped).toEqual([]);
    for (const view of ["output", "diff"]) {
      await ui.show(view);
      expect(await page.$$eval(":is(header, .bar, #formats) :is(label, button, select), figure", misplaced)).toEqual(
        [],
      );
    }
    if (width >= 1000) expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(760);
    await ui.screenshot(`width-${width}`);
  },
);

test("on a phone, every control is large enough to touch, and lighting a line moves only a panel", async () => {
  const ui = await open("", { width: 390, height: 760 });
  const small = () =>
    ui.page.$$eval("button, select, input, summary, .node", (controls) =>
      controls.flatMap((control) => {
        const target = control.type === "checkbox" ? control.closest("label") : control;
        const { width, height } = target.getBoundingClientRect();
        return control.checkVisibility() && Math.min(width, height) < 43.5 ? control.outerHTML : [];
      }),
    );
  await ui.page.$eval("#viewer .cm-scroller", (it) => it.scrollTo(0, 1e6));
  await expect.poll(() => ui.text("#viewer")).toContain("out.result");
  await ui.page.$eval("#result", (it) => it.scrollIntoView());
  const scrollY = await ui.page.evaluate(() => window.scrollY);
  await ui.clickText("#viewer .cm-line", "let glow");
  await expect.poll(() => ui.text("#source .lit")).toContain("max(dot(");
  expect(await ui.page.evaluate(() => window.scrollY)).toBe(scrollY);
  expect(await small()).toEqual([]);

  await ui.type(GRADIENT);
  await ui.choose("#example", "amd-lower-tex");
  await ui.page.$$eval("details", (all) => all.map((it) => it.toggleAttribute("open")));
  await ui.show("graph");
  expect(await small()).toEqual([]);
});

test("the theme is the system's unless another is chosen", async () => {
  const ui = await open(linkTo(GRADIENT));
  const isDark = () => ui.page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 60);
  // Firefox cannot be told to pretend, so there the system's theme is the real one.
  if (BROWSER === "chromium") await ui.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  expect(await isDark()).toBe(await ui.page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches));
  for (const theme of ["light", "dark"]) {
    await ui.choose("#theme", theme);
    expect(await isDark()).toBe(theme === "dark");
  }
});
