import { cpSync, readdirSync } from "node:fs";
import nir from "@nir/unplugin/vite";
import { build, preview } from "vite";
import { expect, onTestFinished, test, vi } from "vitest";
import { project } from "../test/project.js";
import { addressOf, LOCAL, pictureOf, useBrowser } from "./browser.js";
import example from "./example.config.js";

const newPage = useBrowser();

async function draw(url, { hasWebgpu }) {
  const page = await newPage();
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => /error|warn/.test(message.type()) && complaints.push(message.text()));
  if (!hasWebgpu) await page.addInitScript("delete Navigator.prototype.gpu");
  await page.goto(`${url}?time=1`);
  await expect.poll(() => page.locator("output").innerText()).toBe(hasWebgpu ? "WebGPU" : "WebGL2");
  const picture = await pictureOf(page);
  expect(complaints.filter((text) => !text.includes("GPU stall"))).toEqual([]);
  return picture;
}

const pixelsOf = ({ data }) => Array.from({ length: data.length / 4 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);

test.each([
  ["minified", {}],
  ["optimised", { optimize: true }],
])("the example draws the same picture on Dawn and on WebGL2, %s", async (name, options) => {
  const { root, path, read } = project();
  cpSync(example.root, root, { recursive: true, filter: (file) => !file.endsWith("node_modules") });
  vi.stubEnv("NODE_ENV", "production");
  const config = { root, configFile: false, logLevel: "warn", plugins: [nir(options)], preview: LOCAL };
  await build(config);
  const [script] = readdirSync(path("dist/assets"));
  expect(read(`dist/assets/${script}`)).not.toContain("AMBIENT");
  expect(read(`dist/assets/${script}`).length).toBeLessThan(20_000);
  const server = await preview(config);
  onTestFinished(() => server.close());

  const pictures = [
    await draw(addressOf(server), { hasWebgpu: true }),
    await draw(addressOf(server), { hasWebgpu: false }),
  ];
  const [dawn, webgl] = pictures.map(pixelsOf);
  const share = (holds) => dawn.filter(holds).length / dawn.length;
  // The background, the pale tiles, and both ends of the coloured ones.
  expect(share(([r, g, b]) => r < 30 && g < 30 && b < 40)).toBeGreaterThan(0.3);
  expect(share(([r, g, b]) => r > 170 && g > 170 && b > 150)).toBeGreaterThan(0.03);
  expect(share(([r, , b]) => r > b + 60)).toBeGreaterThan(0.01);
  expect(share(([r, , b]) => b > r + 30)).toBeGreaterThan(0.01);
  // The APIs may give a pixel that lies exactly on an edge to different triangles.
  const differing = share((pixel, i) => pixel.some((value, channel) => Math.abs(value - webgl[i][channel]) > 2));
  console.log(`${name}: ${differing * dawn.length} of ${dawn.length} pixels differ by more than 2 in 255`);
  expect(differing).toBeLessThan(0.0005);
});
