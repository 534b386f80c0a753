// The list of passes, their steps, and the views of a step.
import { expect, test } from "vitest";
import { fragment, GRADIENT, linkTo, open } from "./page.js";

test("passes are switched on, ordered and configured by keyboard", async () => {
  const ui = await open(linkTo(GRADIENT));
  const { page } = ui;
  await ui.press("#unchanged", " ");
  for (const name of ["amd-lower-tex", "opt-dce"]) {
    await page.select("#new-pass", name);
    await ui.press("#add-pass", "Enter");
  }
  await ui.press('[aria-label="Move amd-lower-tex down"]', "Enter");
  expect(await ui.steps()).toEqual(["as read", "opt-dce", "amd-lower-tex"]);
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("Move amd-lower-tex down");

  await ui.press('[aria-label="Options of amd-lower-tex"]', "Enter");
  const field = '#passes [type="number"]';
  const enter = async (text) => {
    await page.focus(field);
    await ui.withControl("a");
    await page.keyboard.press("Backspace");
    await page.keyboard.type(text);
    await ui.press(field, "Enter");
  };
  await enter("-1");
  expect(await ui.text("#status")).toContain("maxWqmVgprs");
  await enter("");
  expect([await page.$eval(field, (it) => it.value), await ui.text("#status")]).toEqual(["64", "No problems."]);
  await ui.reload();
  expect(await page.$eval(field, (it) => it.value)).toBe("64");

  await page.$eval("#unchanged", (it) => it.checked || it.click());
  await ui.press("#passes li:last-child > label input", " ");
  expect(await ui.steps()).toEqual(["as read", "opt-dce"]);
  await ui.press("#steps input", "ArrowDown");
  expect(await ui.text("#caption")).toMatch(/^opt-dce/);
  await ui.press("#source .cm-content", "Tab");
  expect(await page.evaluate(() => document.activeElement.closest("#source") === null)).toBe(true);
});

test("Show unchanged keeps the chosen step, even one of several runs of a pass", async () => {
  const ui = await open(linkTo(fragment("float a = uv.x; color = vec4(a * 1.0);"), ["opt-dce", "optimize", "opt-dce"]));
  const chosen = async () => [await ui.text("#steps label:has(:checked)"), await ui.text("#viewer")];
  for (const row of ["label:nth-child(2)", ".unchanged"]) {
    await ui.click(`#steps ${row}`);
    const [before, rows] = [await chosen(), await ui.steps()];
    await ui.click("#unchanged");
    expect(await ui.steps()).not.toEqual(rows);
    expect(await chosen()).toEqual(before);
  }
});

test("Add stays under the pointer, and a pass that is added or moved stays in view", async () => {
  const ui = await open(linkTo(GRADIENT));
  await ui.page.click("#add-pass", { count: 2 });
  expect(await ui.passes()).toHaveLength(2);
  await ui.follow(linkTo(GRADIENT, Array(30).fill("opt-dce")));
  await ui.page.select("#new-pass", "amd-lower-tex");
  await ui.click("#add-pass");
  expect(await ui.isWithin("#passes li:last-child", "#passes")).toBe(true);
  await ui.page.focus('[aria-label="Move amd-lower-tex up"]');
  for (let i = 0; i < 15; i++) await ui.page.keyboard.press("Enter");
  expect(await ui.isWithin("#passes li:nth-child(16):has(details)", "#passes")).toBe(true);
});

test("values are marked by use, by divergence and by what helpers need", async () => {
  const ui = await open(
    linkTo(`shader: fragment
decl_var shader_in vec2 uv (VARYING_SLOT_VAR0)
impl main {
%address = deref_var &uv
%uv = @load_deref (%address)
%slope = @ddx (%uv)
%sum = fadd %uv, %slope
%one = load_const (1.0)
}`),
  );
  const marked = (name) => ui.texts(`#viewer .value-${name}`);
  await ui.show("ir");
  await (await ui.page.$$("#viewer .value"))[(await ui.texts("#viewer .value")).lastIndexOf("%1")].click();
  await expect.poll(() => marked("use")).toEqual(["%1", "%1"]);
  expect([await marked("definition"), await ui.text("#caption")]).toEqual([["%1"], "%1 has 2 uses."]);
  await ui.click("#divergent");
  await ui.click("#helpers");
  expect(new Set(await marked("divergent"))).toEqual(new Set(["%1", "%2", "%3"]));
  expect(new Set(await marked("helper"))).toEqual(new Set(["%0", "%1"]));

  await ui.type(fragment("color = vec4(uv.x != uv.y);"));
  expect(await ui.text("#viewer"), "a float != holds for a NaN").toContain("fneu");
});

test("the graph has a loop's edges, and a block leads to its code", async () => {
  const ui = await open();
  await ui.choose("#example", "Mandelbrot set (GLSL)");
  await ui.choose("#theme", "dark");
  await ui.show("graph");
  await ui.click("#divergent");
  for (const part of [".back", ".exit", ".then", ".divergent"])
    expect(await ui.texts(`#sheet ${part}`)).not.toEqual([]);
  await ui.screenshot("graph-dark");
  const label = (await ui.texts(".node tspan"))[4];
  await (await ui.page.$$(".node"))[4].evaluate((node) => node.focus());
  await ui.page.keyboard.press("Enter");
  await expect.poll(() => ui.page.evaluate(() => String(getSelection()))).toBe(`block ${label}:`);
});
