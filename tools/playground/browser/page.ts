// Drives the playground as a user does. Importing this starts a server and a browser for the file's tests.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import type { Browser, BrowserContext, Page } from "puppeteer-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { BROWSER, launchBrowser, serveSite } from "./site.js";

export const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const fragment = (body) =>
  `#version 450\nlayout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 color;\nvoid main() {\n${body}\n}`;

export const GRADIENT = fragment("color = vec4(uv, 0, 1);");

/** Written without the page's own code, so that these tests also hold it to the first version of the format. */
export function linkTo(source, names = [], stage = "fragment") {
  const passes = names.map((name) => ({ name, enabled: true, options: {} }));
  return `#v1.${deflateRawSync(JSON.stringify({ source, stage, entry: 0, passes })).toString("base64url")}`;
}

let site: Awaited<ReturnType<typeof serveSite>>;
let browser: Browser;
/** Holds the files that are opened and saved. */
let folder: string;
/** A file's tests take turns in one profile, since a new one costs a window, an empty cache and a service worker. */
let profile: BrowserContext;
/** Keeps the profile's window open, and clears its storage. It shows a file of the site, and runs nothing. */
let keeper: Page;
let isProfileTaken = false;

function newProfile() {
  return browser.createBrowserContext({
    downloadBehavior: { policy: "allow", downloadPath: join(folder, "downloads") },
  });
}

beforeAll(async () => {
  site = await serveSite();
  browser = await launchBrowser();
  folder = mkdtempSync(join(tmpdir(), "nir-playground-"));
  profile = await newProfile();
  keeper = await profile.newPage();
  await keeper.goto(`${site.url}offline.js`);
});

afterAll(async () => {
  await browser?.close();
  await site?.close();
  if (folder) rmSync(folder, { recursive: true });
});

class Playground {
  constructor(readonly page: Page) {}

  /** Waits for the compiler. */
  async settled() {
    await this.page.waitForSelector('body:is([data-state="done"], [data-state="failed"])');
  }

  /** Waits for the check and the interpreter's pictures. */
  async verdict() {
    await this.page.waitForSelector('[data-pictures="new"] #verdict:not(:empty)');
    return this.text("#verdict");
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((it) => it.textContent));
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  source = () => this.text("#source .cm-line");
  steps = () => this.texts("#steps span:first-of-type");
  passes = () => this.texts("#passes li > label:has(:checked) span");

  async click(selector) {
    await this.page.click(selector);
    await this.settled();
  }

  /** Clicks the start of the first element that holds some text. */
  async clickText(selector, text) {
    const index = (await this.texts(selector)).findIndex((it) => it.includes(text));
    expect(index, `${text} in ${selector}`).toBeGreaterThanOrEqual(0);
    await (await this.page.$$(selector))[index].click({ offset: { x: 40, y: 8 } });
    await this.settled();
  }

  async press(selector, key) {
    await this.page.focus(selector);
    await this.page.keyboard.press(key);
    await this.settled();
  }

  async withControl(key) {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  async choose(menu, option) {
    expect(await this.page.select(menu, option)).toEqual([option]);
    await this.settled();
  }

  /** Chooses a view, or a format. */
  show(tab) {
    return this.click(`.tabs [value="${tab}"]`);
  }

  /** Pastes over all the source. */
  async type(source) {
    await this.page.focus("#source .cm-content");
    await this.withControl("a");
    if (source === "") await this.page.keyboard.press("Backspace");
    else
      await this.page.evaluate((text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        document.activeElement.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
      }, source);
    await this.settled();
  }

  /** Follows a link from the open page, and waits until it has been compiled or refused. */
  follow(link) {
    return this.opening(() => this.page.evaluate((hash) => void location.assign(hash), link));
  }

  async openFile(name, content) {
    const path = join(folder, name);
    writeFileSync(path, content);
    await this.opening(async () => (await this.page.$("#file")).uploadFile(path));
  }

  /** Does what opens a document some time later, or else shows an error. */
  async opening(action) {
    await this.page.evaluate(() => {
      document.querySelector('#notice [aria-label="Dismiss"]')?.click();
      window.opened = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (document.querySelector('[data-state="busy"], #notice [role="alert"]')) resolve();
        });
        observer.observe(document.body, { attributes: true, childList: true, subtree: true });
      });
    });
    await action();
    await this.page.evaluate(() => window.opened);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Clicks Save, and gives the file that the browser writes. */
  async save() {
    const downloads = join(folder, "downloads");
    rmSync(downloads, { recursive: true, force: true });
    mkdirSync(downloads);
    await this.page.click("#save");
    const isWhole = (name) => /^(shader|reflection)[.a-z]*(?<!\.part|\.crdownload)$/.test(name);
    const finished = () => {
      const names = readdirSync(downloads);
      return names.length === 1 && isWhole(names[0]) && statSync(join(downloads, names[0])).size > 0;
    };
    await expect.poll(finished).toBe(true);
    const [name] = readdirSync(downloads);
    return { name, bytes: readFileSync(join(downloads, name)) };
  }

  /** The bytes of RGBA in one of the three pictures. */
  async pixels(id) {
    const text = await this.page.$eval(`#${id}`, (canvas) => {
      if (!canvas.checkVisibility())
        throw new Error(`there is no picture: ${document.querySelector("#check").textContent}`);
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      return copy.getImageData(0, 0, canvas.width, canvas.height).data.join();
    });
    return text.split(",").map(Number);
  }

  /** Whether an element lies, from top to bottom, within the panel that scrolls it. */
  isWithin(selector, panel) {
    return this.page.evaluate(
      (...selectors) => {
        const [inner, outer] = selectors.map((it) => document.querySelector(it)?.getBoundingClientRect());
        return inner !== undefined && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
      },
      selector,
      panel,
    );
  }

  /** How many changed lines of the diff can be seen. */
  changesInView() {
    return this.page.$$eval(".line-added, .line-removed", (lines) => {
      const { top, bottom } = document.getElementById("viewer").getBoundingClientRect();
      return lines.map((it) => it.getBoundingClientRect()).filter((it) => it.top >= top && it.bottom <= bottom).length;
    });
  }

  async screenshot(name) {
    const screenshots = inRepository(`.cache/screenshots/${BROWSER}`);
    mkdirSync(screenshots, { recursive: true });
    await this.page.screenshot({ path: join(screenshots, `${name}.png`), fullPage: true });
  }
}

/**
 * Opens the page with empty storage, or in another tab `beside` one. The test fails if a script throws, or if anything
 * is fetched from elsewhere.
 */
export async function open(link = "", { url = site.url, width = 1440, height = 860, beside, before } = {}) {
  const context = beside?.page.browserContext() ?? (isProfileTaken ? await newProfile() : profile);
  isProfileTaken = true;
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (it) => /^https?:/.test(it.url()) && !it.url().startsWith(url) && faults.push(it.url()));
  onTestFinished(async () => {
    if (beside) await page.close();
    else if (context !== profile) await context.close();
    else {
      await page.close();
      await keeper.evaluate(() => localStorage.clear());
      isProfileTaken = false;
    }
    expect(faults).toEqual([]);
  });
  await page.setViewport({ width, height });
  if (before) await page.evaluateOnNewDocument(before);
  await page.goto(url + link);
  const playground = new Playground(page);
  await playground.settled();
  return playground;
}
