import { statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FRAG, sandbox } from "./sandbox.js";

function cached(files = {}) {
  const box = sandbox({ "a.spv": FRAG, ...files });
  const run = (args, env = {}) => box.nir(args, { env: { NIR_CACHE_DIR: box.path("cache"), ...env } });
  const file = () => box.path(`cache/${box.list("cache").find((name) => name.endsWith("-opt.v8"))}`);
  return { box, run, file };
}

test("the cache changes no output, and is written again only for a new option", () => {
  const { box, run, file } = cached();
  const plain = box.nir("opt a.spv -O");
  expect(run("opt a.spv -O")).toEqual(plain);
  const first = statSync(file());
  expect(run("opt a.spv -O")).toEqual(plain);
  expect(statSync(file()).mtimeMs).toBe(first.mtimeMs);
  expect(run("opt a.spv -O --to spirv").status).toBe(0);
  expect(statSync(file()).size).toBeGreaterThan(first.size);
  expect(box.list("cache")).toHaveLength(1);
});

test.each([
  ["empty", (path) => truncateSync(path, 0)],
  ["cut short", (path) => truncateSync(path, 5000)],
  ["something else", (path) => writeFileSync(path, "-O\nnot code")],
])("a cache file that is %s is replaced", (_, damage) => {
  const { run, file } = cached();
  const good = run("opt a.spv -O");
  damage(file());
  expect(run("opt a.spv -O")).toEqual(good);
  expect(statSync(file()).size).toBeGreaterThan(100_000);
});

test("the command works where the cache cannot be written, and an empty setting turns it off", () => {
  const { box, run } = cached({ cache: "a file" });
  expect(run("opt a.spv -O")).toMatchObject({ status: 0, err: "" });
  expect(run("opt a.spv -O", { NIR_CACHE_DIR: "", HOME: box.folder }).status).toBe(0);
  expect(box.list()).toEqual(["a.spv", "cache"]);
  expect(box.nir("opt a.spv -O", { env: { HOME: box.folder } }).status).toBe(0);
  expect(box.list(".cache/nir")).toHaveLength(1);
});

test("old cache files are removed, and no others", () => {
  const old = Array.from({ length: 40 }, (_, i) => `cache/nir-${i}.v8`);
  const { box, run, file } = cached(Object.fromEntries([...old, "cache/mine"].map((name) => [name, "x"])));
  for (const name of [...old, "cache/mine"]) utimesSync(box.path(name), 1, 1);
  run("opt a.spv");
  expect(statSync(file()).size).toBeGreaterThan(100_000);
  expect(box.list("cache")).toContain("mine");
  expect(box.list("cache")).toHaveLength(25);
});
