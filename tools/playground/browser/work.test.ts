// Links, drafts, and all that once lost a user's work.
import { readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { expect, test } from "vitest";
import { fragment, GRADIENT, inRepository, linkTo, open } from "./page.js";
import { serveSite } from "./site.js";

const MINE = fragment("color = vec4(uv, 0.25, 1); // façade");
const WORK = [MINE, ["optimize", "opt-dce"]];
const work = async (ui) => [await ui.source(), await ui.passes()];
const sample = (name) => readFileSync(inRepository(`tools/playground/test/fixtures/${name}`), "utf8").trim();

async function withWork() {
  const ui = await open();
  await ui.type(MINE);
  await ui.page.select("#new-pass", "opt-dce");
  await ui.click("#add-pass");
  return ui;
}

async function copyLink(ui) {
  await ui.click("#share");
  await expect.poll(() => ui.text("#notice")).toContain("The link is");
  return ui.page.evaluate(() => location.hash);
}

test("work outlasts a reload, and a link to it opens in another browser", async () => {
  const ui = await withWork();
  await ui.reload();
  expect(await work(ui)).toEqual(WORK);
  expect(await work(await open(await copyLink(ui)))).toEqual(WORK);
  await ui.type(GRADIENT);
  await ui.reload();
  expect(await ui.source()).toBe(GRADIENT);
});

test("whatever replaces work offers a way back, and the menu keeps it", async () => {
  const ui = await withWork();
  for (const replace of [
    () => ui.press("#example", "ArrowDown"),
    () => ui.choose("#preset", "None"),
    () => ui.openFile("other.frag", GRADIENT),
    () => ui.follow(linkTo(GRADIENT)),
    () => ui.click("#delete"),
  ]) {
    await replace();
    expect(await work(ui), String(replace)).not.toEqual(WORK);
    await ui.click('#notice [role="status"] button');
    expect(await work(ui), String(replace)).toEqual(WORK);
  }
  const id = await ui.page.$eval("#example", (menu) => menu.value);
  await ui.choose("#example", "opt-phi-to-bool");
  await ui.type(GRADIENT);
  await ui.choose("#example", id);
  await ui.page.focus("#source .cm-content");
  await ui.withControl("z");
  expect(await work(ui)).toEqual(WORK);
});

test("a file or a link that cannot be read is an error, and changes nothing", async () => {
  const ui = await withWork();
  const spirv = readFileSync(inRepository("examples/lit.vert.spv"));
  for (const [attempt, message] of [
    [() => ui.openFile("notes.txt", "Buy milk."), /^notes.txt was not opened: not a shader/],
    [() => ui.openFile("empty.wgsl", ""), /is empty/],
    [() => ui.openFile("photo.png", readFileSync(inRepository("docs/playground.png"))), /^photo.png was not opened/],
    [() => ui.openFile("cut.spv", spirv.subarray(0, 1001)), /not a multiple of four/],
    [() => ui.openFile("lines.geom", GRADIENT), /geometry/],
    [() => ui.follow(linkTo("x").slice(0, -4)), /damaged/],
    [() => ui.follow(linkTo(null)), /damaged/],
    [() => ui.follow(linkTo("x".repeat(20_000_000))), /damaged/],
    [() => ui.follow("#v2.abc"), /version/],
  ]) {
    await attempt();
    expect(await ui.text('#notice [role="alert"] p')).toMatch(message);
    expect(await work(ui)).toEqual(WORK);
  }
  const colour = () => ui.page.$eval("#notice > div", (it) => getComputedStyle(it).backgroundColor);
  const ofError = await colour();
  await ui.screenshot("link-error");
  await copyLink(ui);
  expect(await colour()).not.toBe(ofError);

  const tab = await open("#v1.abc", { beside: ui });
  expect([await work(tab), await tab.text('[role="alert"] p')]).toEqual([WORK, "This link is damaged or cut short."]);
});

test("two tabs that edit one draft both keep their work", async () => {
  const ui = await withWork();
  const tab = await open("", { beside: ui });
  await tab.type(GRADIENT);
  await ui.page.bringToFront();
  await ui.type(`${MINE}\n// more`);
  await tab.page.bringToFront();
  // Firefox reports an error if a reload cuts off the loading of the check's worker.
  await tab.verdict();
  await tab.reload();
  expect([await tab.source(), (await tab.texts('[label="Your work"] option')).length]).toEqual([GRADIENT, 2]);
});

test("a tab keeps its work when another overwrites or deletes the same draft", async () => {
  const ui = await withWork();
  const tab = await open("", { beside: ui });
  const chosen = (it) => it.page.$eval("#example", (menu) => menu.value);
  const deleteIt = async () => {
    await tab.choose("#example", await chosen(ui));
    await tab.click("#delete");
  };
  for (const harm of [() => tab.type(GRADIENT), deleteIt]) {
    const id = await chosen(ui);
    await tab.page.bringToFront();
    await harm();
    await ui.page.bringToFront();
    await expect.poll(() => chosen(ui)).not.toBe(id);
    await ui.reload();
    expect(await work(ui)).toEqual(WORK);
    expect(await ui.texts('[label="Your work"] option')).toHaveLength(2);
  }
});

test("Back and Forward lead from a link to the work before it and after it", async () => {
  const ui = await withWork();
  const go = async (steps) => {
    await ui.opening(() => ui.page.evaluate((by) => history.go(by), steps));
    return ui.source();
  };
  await ui.follow(linkTo(GRADIENT));
  await ui.type(`${GRADIENT} // more`);
  expect([await go(-1), await go(-1), await go(1), await go(1)]).toEqual([
    GRADIENT,
    MINE,
    GRADIENT,
    `${GRADIENT} // more`,
  ]);
});

test("with storage blocked, the page starts, and says that it cannot store work", async () => {
  const before = () => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
    Object.defineProperty(navigator, "serviceWorker", { get });
  };
  const ui = await open(linkTo(GRADIENT), { before });
  await ui.type(MINE);
  expect(await ui.text('[role="alert"]')).toContain("will not store your work");
});

test("with storage full, the page says so, and keeps work while it is open", async () => {
  const before = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const ui = await open(linkTo(GRADIENT), { before });
  await ui.type(MINE);
  expect(await ui.text('[role="alert"]')).toContain("will not store your work");
  expect(await ui.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })))).toBe(false);
  await ui.choose("#example", "opt-phi-to-bool");
  await ui.click('#notice [role="status"] button');
  expect(await ui.source()).toBe(MINE);
});

test("the links of earlier releases open whole, and Back leads to a link again", async () => {
  const ui = await open(`#${sample("0.1/glsl.link")}`);
  for (const name of ["0.1/every-pass", "0.1/glsl"]) {
    await ui.follow(`#${sample(`${name}.link`)}`);
    const expected = JSON.parse(sample(`${name}.json`));
    expect([await ui.source(), await ui.text("#status")]).toEqual([expected.source, "No problems."]);
    expect(await ui.texts("#passes li > label span")).toEqual(expected.passes.map((pass) => pass.name));
    expect(await ui.page.$eval("#entry", (menu) => menu.selectedIndex)).toBe(expected.entry);
    const copied = inflateRawSync(Buffer.from((await copyLink(ui)).slice("#v1.".length), "base64url"));
    expect(JSON.parse(copied)).toEqual(expected);
  }
  await ui.choose("#example", "opt-phi-to-bool");
  await ui.opening(() => ui.page.evaluate(() => history.back()));
  expect(await ui.source()).toContain("façade → ≠");
});

test("it loads and compiles once its server has gone", async () => {
  const own = await serveSite();
  const ui = await open("", { url: own.url });
  await ui.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  await own.close();
  await ui.reload();
  expect(await ui.verdict()).toBe("same");
});
