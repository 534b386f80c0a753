// The examples, the check, and the pictures of the browser and of the interpreter.
import { expect, test } from "vitest";
import { fragment, GRADIENT, linkTo, open } from "./page.js";

/** The share of bytes that differ by more than rounding and filtering explain, where `expected` is defined. */
function difference(actual, expected, tolerance) {
  const isUndefined = (at) => String(expected.slice(at & ~3, (at & ~3) + 4)) === "255,0,255,255";
  return (
    actual.filter((byte, at) => Math.abs(byte - expected[at]) > tolerance && !isUndefined(at)).length / actual.length
  );
}

test("the example of each pass opens at its change, with the same picture before and after", async () => {
  const ui = await open(linkTo(GRADIENT), { width: 1024, height: 640 });
  for (const [name, sign] of [
    ["amd-lower-tex", "strict_wqm_coord_amd"],
    ["opt-tex-skip-helpers", "skip_helpers"],
    ["lower-io-arrays", "VARYING_SLOT_VAR2"],
    ["opt-intrinsics", "quad_vote_all"],
    ["opt-phi-to-bool", "phi"],
  ]) {
    await ui.choose("#example", name);
    expect(await ui.text("#steps label:has(:checked)")).toContain(name);
    expect(await ui.verdict()).toBe("same");
    expect(await ui.text(".line-added")).toContain(sign);
    expect(await ui.changesInView(), name).toBeGreaterThan(1);
    expect(await ui.isWithin("#steps label:has(:checked)", "#steps"), name).toBe(true);
    const before = await ui.pixels("before");
    expect(new Set(before).size).toBeGreaterThan(20);
    expect(difference(await ui.pixels("after"), before, 2), name).toBeLessThan(0.01);
    await ui.screenshot(name);
  }
});

test("the browser draws the examples as the interpreter does", async () => {
  // At the time 0, which is the interpreter's.
  const before = () => {
    window.matchMedia = (
      (real) => (query) =>
        real(query.includes("reduced-motion") ? "all" : query)
    )(matchMedia);
  };
  const ui = await open(linkTo(GRADIENT), { before });
  const corners = await ui.pixels("live");
  expect([...corners.slice(0, 4), ...corners.slice(127 * 4, 128 * 4)]).toEqual([1, 1, 0, 255, 254, 1, 0, 255]);
  for (const name of ["Planet (WGSL)", "Mandelbrot set (GLSL)", "Lit material (GLSL)", "Plasma (WebGL, moving)"]) {
    await ui.choose("#example", name);
    expect([await ui.verdict(), await ui.text("#status"), await ui.text("#live-note")]).toEqual([
      "same",
      "No problems.",
      "",
    ]);
    const live = await ui.pixels("live");
    expect(new Set(live).size, name).toBeGreaterThan(20);
    expect(difference(live, await ui.pixels("after"), 4), name).toBeLessThan(0.01);
  }
  const still = await ui.pixels("live");
  await ui.click("#play");
  await expect.poll(async () => difference(await ui.pixels("live"), still, 4)).toBeGreaterThan(0.2);
  await ui.click("#play");

  await ui.choose("#example", "Histogram (compute)");
  expect([await ui.verdict(), await ui.texts("figure:not([hidden])")]).toEqual(["same", []]);
  await ui.follow(linkTo(fragment("color = stored;").replace("void", "buffer Store { vec4 stored; };\nvoid")));
  expect(await ui.text("#live-note")).toMatch(/^The browser cannot draw this: .*storage/i);
  await ui.follow(linkTo(GRADIENT, ["preset-amd"]));
  expect([await ui.pixels("live"), await ui.text("#live-note")]).toEqual([
    corners,
    expect.stringContaining("as it was read"),
  ]);
});

test("the browser draws an output that is partly written, narrow or of integers as the interpreter does", async () => {
  const ui = await open(linkTo(GRADIENT));
  for (const [type, body] of [
    ["vec4", "color.rgb = uv.xyx;"],
    ["float", "color = 0.0; for (int i = 0; i < int(uv.y * 9.0); i++) color += uv.x / 8.0;"],
    ["vec4", "color = vec4(gl_FragCoord.y / 128.0, gl_FragCoord.zw, 1);"],
    ["uvec2", "color = uvec2(uv * 200.0);"],
  ]) {
    await ui.type(fragment(body).replace("out vec4", `out ${type}`));
    await ui.verdict();
    expect(difference(await ui.pixels("live"), await ui.pixels("after"), 2), body).toBeLessThan(0.01);
    expect(await ui.text("#picture-note"), body).toBe("");
  }
});

test("where the browser's picture is not the interpreter's, the page says so", async () => {
  const body = "color = vec4(1); if (uv.x < 0.04 && uv.y < 0.5) while (color.x < uv.x + 10100.0) color.x++;";
  const ui = await open(linkTo(fragment(body), ["optimize"]));
  await ui.verdict();
  expect(await ui.text("#picture-note")).toMatch(/^The browser differs from the interpreter in 320 pixels/);
});

test("lines that the check did not reach are marked, until the source changes", async () => {
  const ui = await open(linkTo(GRADIENT));
  await ui.choose("#example", "Code that the check misses");
  await ui.verdict();
  expect(await ui.text("#source .unreached")).toBe("    color = sqrt(color) * uv.x;");
  await ui.click("#unreached button");
  expect(await ui.text("#viewer .lit")).toContain("sqrt");
  await ui.screenshot("unreached");
  await ui.type(GRADIENT);
  expect([await ui.verdict(), await ui.texts(".unreached")]).toEqual(["same", []]);
});

test("a shader that never ends leaves the page working", async () => {
  const ui = await open(linkTo(fragment("color = vec4(1); while (uv.x < 1e30) color += uv.y;")));
  expect(new Set(await ui.pixels("live"))).toEqual(new Set([0]));
  await ui.type(GRADIENT);
  expect(await ui.verdict()).toBe("same");
  await ui.type(fragment("while (true) color = vec4(uv, 0, 1);"));
  await expect.poll(() => ui.text("#verdict")).toBe("undecided");
});
