import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { buildSite, launchBrowser, serveSite } from "./site.js";

const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const LAPTOP = { width: 1366, height: 768 };

let site: Awaited<ReturnType<typeof serveSite>>;
let browser: Awaited<ReturnType<typeof launchBrowser>>;

beforeAll(async () => {
  await buildSite();
  site = await serveSite();
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  await site?.close();
});

/** Opens the page. The test fails if a script throws, or if anything is fetched from elsewhere. */
async function open(fragment = "", { url = site.url, ...options } = {}) {
  const context = await browser.newContext({ viewport: LAPTOP, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  context.on(
    "request",
    (request) => /^https?:/.test(request.url()) && !request.url().startsWith(url) && faults.push(request.url()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url + fragment);
  const settled = () => page.waitForSelector('body:is([data-state="done"], [data-state="failed"])');
  await settled();
  return {
    page,
    settled,
    text: (selector) => page.locator(selector).innerText(),
    steps: () => page.locator("#steps span:first-of-type").allInnerTexts(),
    verdict: () => page.locator("#verdict:not(:empty)").innerText(),
    /** Changes a control, and waits for the shader to be compiled again. */
    async choose(label, option) {
      await page.getByLabel(label).selectOption(option);
      await settled();
    },
    async type(source) {
      await page.getByRole("textbox", { name: "Source" }).press("ControlOrMeta+a");
      await page.keyboard.insertText(source);
      await settled();
    },
    view: (name) => page.getByRole("radio", { name, exact: true }).check(),
    screenshot: (name) => page.screenshot({ path: inRepository(`.cache/screenshots/${name}.png`) }),
  };
}

/** Written without the page's own code, so that these tests also hold it to the first version of the format. */
function linkTo(source, passes = []) {
  const document = {
    source,
    stage: "fragment",
    entry: 0,
    passes: passes.map((name) => ({ name, enabled: true, options: {} })),
  };
  return `#v1.${deflateRawSync(JSON.stringify(document)).toString("base64url")}`;
}

const fragment = (body) =>
  `#version 450\nlayout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 color;\nvoid main() {\n${body}\n}`;
const pixels = (page, id) =>
  page.evaluate(
    (canvas) => [...document.getElementById(canvas).getContext("2d").getImageData(0, 0, 112, 112).data],
    id,
  );

test.each([
  ["amd-lower-tex", "strict_wqm_coord_amd"],
  ["opt-tex-skip-helpers", "skip_helpers"],
  ["lower-io-arrays", "VARYING_SLOT_VAR2"],
  ["opt-intrinsics", "quad_vote_all"],
  ["opt-phi-to-bool", "phi"],
])("the example of %s shows it at work, with the same picture before and after", async (name, sign) => {
  const ui = await open();
  await ui.choose("Example", name);
  expect(await ui.text("#steps label:has(:checked)")).toContain(name);
  await expect.poll(async () => (await ui.page.locator(".line-added").allInnerTexts()).join()).toContain(sign);
  expect(await ui.verdict()).toBe("same");
  const [before, after] = [await pixels(ui.page, "before"), await pixels(ui.page, "after")];
  expect(new Set(before).size).toBeGreaterThan(20);
  const wasUndefined = (index) => String(before.slice(index & ~3, (index & ~3) + 4)) === "255,0,255,255";
  const differing = after.filter((value, index) => Math.abs(value - before[index]) > 2 && !wasUndefined(index));
  expect(differing.length).toBeLessThan(before.length / 100);
  await ui.screenshot(name);
});

describe("errors appear on their line", () => {
  test.each([
    ["GLSL", fragment("color = missing;"), 5, "color = missing;"],
    ["NIR", "shader: fragment\nimpl main {\n%a = fmull %b, %c\n}", 3, "fmull"],
  ])("in %s", async (name, source, line, marked) => {
    const ui = await open();
    await ui.type(source);
    expect(await ui.text("#status")).toMatch(new RegExp(`^Line ${line}: `));
    expect(await ui.text("#source .cm-line:has(.cm-lintRange-error)")).toContain(marked);
    await ui.screenshot(`error-${name}`);
    await ui.type(fragment("color = vec4(uv, 0, 1);"));
    expect(await ui.page.locator(".cm-lintRange-error").count()).toBe(0);
  });
});

test("a dropped SPIR-V file becomes NIR, and a damaged one is named", async () => {
  const ui = await open(linkTo(fragment("")));
  const drop = async (bytes) => {
    const dataTransfer = await ui.page.evaluateHandle(
      (data) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(data)], "lit.vert.spv"));
        return transfer;
      },
      [...bytes],
    );
    await ui.page.dispatchEvent("#source .cm-content", "drop", { dataTransfer });
  };
  const spirv = readFileSync(inRepository("examples/lit.vert.spv"));
  await drop(spirv);
  await expect.poll(() => ui.text("#source")).toContain("shader: MESA_SHADER_VERTEX");
  expect(await ui.verdict()).toBe("same");
  await drop(spirv.subarray(0, 1001));
  await expect.poll(() => ui.text("#notice")).toContain("not a multiple of four");
});

test("passes are switched on, ordered and configured by keyboard", async () => {
  const ui = await open();
  const { page } = ui;
  await ui.choose("Preset", "None");
  await page.getByLabel("Show unchanged").press("Space");
  for (const name of ["amd-lower-tex", "opt-dce"]) {
    await page.getByLabel("Pass to add").selectOption(name);
    await page.getByRole("button", { name: "Add" }).press("Enter");
  }
  await page.getByLabel("Move amd-lower-tex down").press("Enter");
  await expect.poll(ui.steps).toEqual(["as read", "opt-dce", "amd-lower-tex"]);
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("Move amd-lower-tex down");

  await page.getByLabel("Options of amd-lower-tex").press("Enter");
  await page.getByLabel("maxWqmVgprs").fill("-1");
  await page.keyboard.press("Enter");
  await expect.poll(() => ui.text("#status")).toContain("maxWqmVgprs");
  await page.getByRole("checkbox", { name: "amd-lower-tex" }).press("Space");
  await expect.poll(() => ui.text("#status")).toBe("No problems.");
  expect(await ui.steps()).toEqual(["as read", "opt-dce"]);

  await page.locator("#steps input").first().press("ArrowDown");
  expect(await ui.text("#caption")).toMatch(/^opt-dce/);
  await page.getByRole("textbox", { name: "Source" }).press("Tab");
  expect(await page.evaluate(() => document.activeElement.closest("#source"))).toBeNull();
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
  const marked = async (name) => ui.page.locator(`#viewer .value-${name}`).allInnerTexts();
  await ui.page.locator("#viewer .value", { hasText: "%1" }).last().click();
  await expect.poll(() => marked("use")).toEqual(["%1", "%1"]);
  expect([await marked("definition"), await ui.text("#caption")]).toEqual([["%1"], "%1 has 2 uses."]);
  await ui.page.getByLabel("Divergent").check();
  await ui.page.getByLabel("Needed by helpers").check();
  expect(new Set(await marked("divergent"))).toEqual(new Set(["%1", "%2", "%3"]));
  expect(new Set(await marked("helper"))).toEqual(new Set(["%0", "%1"]));
});

test("the graph has a loop's edges, and a block leads to its code", async () => {
  const ui = await open("", { colorScheme: "dark" });
  await ui.choose("Example", "Mandelbrot set, with -O");
  await ui.view("Graph");
  await ui.page.getByLabel("Divergent").check();
  for (const part of [".back", ".exit", ".then", ".divergent"])
    expect(await ui.page.locator(`#graph ${part}`).count()).toBeGreaterThan(0);
  await ui.verdict();
  await ui.screenshot("graph-dark");
  const node = ui.page.locator("#graph .node").nth(4);
  const label = await node.locator("tspan").textContent();
  await node.press("Enter");
  await expect.poll(() => ui.page.evaluate(() => String(getSelection()))).toBe(`block ${label}:`);
});

test.each([
  ["NIR", "shader.nir", "shader: MESA_SHADER_FRAGMENT", "shader: MESA_SHADER_FRAGMENT"],
  ["SPIR-V", "shader.spv", "OpEntryPoint Fragment", "\u0003\u0002#\u0007"],
  ["WGSL", "shader.wgsl", "@fragment", "@fragment"],
])("the output is viewed and saved as %s", async (format, file, shown, saved) => {
  const ui = await open(linkTo(fragment("color = vec4(uv, 0, 1);"), ["optimize"]));
  await ui.view("Output");
  await ui.choose("Format", { label: format });
  expect(await ui.text("#viewer")).toContain(shown);
  const [download] = await Promise.all([
    ui.page.waitForEvent("download"),
    ui.page.getByRole("button", { name: "Save" }).click(),
  ]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), "latin1")]).toEqual([
    file,
    expect.stringContaining(saved),
  ]);
  await ui.screenshot(`output-${format}`);
});

describe("a link", () => {
  test("brings back the source and the passes", async () => {
    const first = await open();
    await first.type(fragment("color = vec4(uv, 0.25, 1); // façade"));
    await first.choose("Preset", "AMD driver");
    await first.page.getByRole("button", { name: "Copy link" }).click();
    await first.page.waitForURL(/#v1\./);
    const second = await open(new URL(first.page.url()).hash);
    expect(await second.text("#source")).toContain("// façade");
    expect(await second.steps()).toEqual(await first.steps());
  });

  test.each([
    [linkTo("x").slice(0, -4), "damaged"],
    [linkTo(null), "damaged"],
    [linkTo("x".repeat(20_000_000)), "damaged"],
    ["#v2.abc", "version"],
  ])("that cannot be read says so (%#)", async (link, message) => {
    expect(await (await open(link)).text("#notice")).toContain(message);
  });

  test("is never treated as HTML", async () => {
    const markup = "<b id=injected>x</b>";
    const ui = await open(
      linkTo(`shader: fragment\ndecl_var shader_in vec2 "${markup}" (VARYING_SLOT_VAR0)\nimpl main {\n}`, [markup]),
    );
    for (const part of ["#source", "#passes", "#status", "#viewer"]) expect(await ui.text(part)).toContain(markup);
    expect(await ui.page.locator("#injected").count()).toBe(0);
  });
});

test("a float != in GLSL holds for a NaN", async () => {
  const ui = await open(linkTo(fragment("color = vec4(uv.x != uv.y);")));
  expect(await ui.text("#viewer")).toContain("fneu");
});

test("a shader that never ends leaves the page working", async () => {
  const ui = await open(linkTo(fragment("color = vec4(0); while (uv.x < 1e30) color += uv.y;")));
  await ui.type(fragment("color = vec4(uv, 0, 1);"));
  expect(await ui.verdict()).toBe("same");
  await ui.type(fragment("while (true) color = vec4(uv, 0, 1);"));
  expect(await ui.verdict()).toBe("undecided");
});

test("it follows the system's theme unless told otherwise, and fits a laptop", async () => {
  const { page } = await open("", { colorScheme: "dark", viewport: { width: 1280, height: 640 } });
  const brightness = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
  expect(await brightness()).toBeLessThan(60);
  await page.getByLabel("Theme").selectOption("Light");
  expect(await brightness()).toBeGreaterThan(200);
  expect(
    await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
  ).toEqual([1280, 640]);
});

test("it loads and compiles once its server has gone", async () => {
  const own = await serveSite();
  const ui = await open("", { url: own.url });
  await ui.page.waitForFunction(() => navigator.serviceWorker.controller);
  await own.close();
  await ui.page.reload();
  expect(await ui.verdict()).toBe("same");
});
