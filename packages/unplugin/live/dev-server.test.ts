import { setTimeout } from "node:timers/promises";
import nir from "@nir/unplugin/vite";
import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { project } from "../test/project.js";
import { addressOf, LOCAL, pictureOf, useBrowser } from "./browser.js";

const newPage = useBrowser();

const tint = (color) => `// The colour of everything.\nvec3 tint() {\n  return ${color};\n}\n`;
const RED = tint("vec3(1, 0, 0)");
const GREEN = tint("vec3(0, 1, 0)");
const BROKEN = tint("vec3(0, grean, 0)");

const APPLICATION = {
  "app/index.html": '<canvas width="8" height="8"></canvas><script type="module" src="./main.js"></script>',
  "app/cover.wgsl": `@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
  }`,
  "app/fill.frag": `#version 300 es
precision highp float;
#include "parts/tint.glsl"
out vec4 color;
void main() { color = vec4(tint() * LEVEL, 1); }`,
  "app/main.js": `import vertex from "./cover.wgsl?to=glsl";
import fragment from "./fill.frag?to=glsl&define=LEVEL=1.0";
const gl = document.querySelector("canvas").getContext("webgl2", { preserveDrawingBuffer: true });
function draw(fragment) {
  const program = gl.createProgram();
  for (const [stage, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}
draw(fragment);
`,
};

async function serve(files, options = {}) {
  const folder = project({ ...APPLICATION, ...files });
  const server = await createServer({
    root: folder.path("app"),
    configFile: false,
    logLevel: "silent",
    plugins: [nir(options)],
    server: { ...LOCAL, fs: { allow: [folder.root] } },
  });
  onTestFinished(() => server.close());
  await server.listen();
  const page = await newPage();
  await page.goto(addressOf(server));
  const overlay = page.locator("vite-error-overlay");
  return {
    ...folder,
    page,
    // Vite's watcher drops a change that comes within 50 ms of the last one to the same file.
    write: (name, text) => setTimeout(250).then(() => folder.write(name, text)),
    // A reload can come between finding the canvas and looking at it.
    shows: (color) => expect.poll(async () => [...(await pictureOf(page)).data.subarray(0, 3)]).toEqual(color),
    overlay: (part) => expect.poll(() => overlay.locator(part).innerText()),
    hasNoOverlay: () => expect.poll(() => overlay.count()).toBe(0),
  };
}

test("an edit to an included file shows, a fault in it is named in the overlay, and mending it brings the picture back", async () => {
  const app = await serve({ "app/parts/tint.glsl": RED });
  await app.shows([255, 0, 0]);
  await app.write("app/parts/tint.glsl", GREEN);
  await app.shows([0, 255, 0]);

  await app.write("app/parts/tint.glsl", BROKEN);
  await app.overlay(".message-body").toBe('parts/tint.glsl:3:18: "grean" is not declared');
  await app.overlay(".file").toBe(`${app.path("app/parts/tint.glsl")}:3:18`);
  await app.overlay(".frame").toContain("3 |   return vec3(0, grean, 0);\n  |                  ^^^^^");

  await app.write("app/parts/tint.glsl", RED);
  await app.hasNoOverlay();
  await app.shows([255, 0, 0]);
});

test("a page that starts with a missing include draws once it is created, even outside the root", async () => {
  const app = await serve({ "common/other.glsl": "" }, { includeFolders: ["../common"] });
  await app.overlay(".message-body").toMatch(/^fill\.frag:3:\d+: .*parts\/tint\.glsl/);
  await app.write("common/parts/tint.glsl", GREEN);
  await app.hasNoOverlay();
  await app.shows([0, 255, 0]);

  // One beside the shader comes first.
  await app.write("app/parts/tint.glsl", RED);
  await app.shows([255, 0, 0]);
});

test("an application that accepts a shader keeps its state, also across a fault", async () => {
  const accept = 'import.meta.hot.accept("./fill.frag?to=glsl&define=LEVEL=1.0", (it) => it && draw(it.default));';
  const app = await serve({ "app/parts/tint.glsl": RED, "app/main.js": APPLICATION["app/main.js"] + accept });
  await app.shows([255, 0, 0]);
  await app.page.evaluate("window.state = 'kept'");
  await app.write("app/parts/tint.glsl", BROKEN);
  await app.overlay(".message-body").toContain("parts/tint.glsl:3:18");
  await app.write("app/parts/tint.glsl", GREEN);
  await app.hasNoOverlay();
  await app.shows([0, 255, 0]);
  expect(await app.page.evaluate("window.state")).toBe("kept");
});

test("the server gives what a build gives, and reads no file that it may not serve", async () => {
  const outside = project({ "private.glsl": "not for pages" });
  const text = `// </script> \`\${a}\` import.meta.env.MODE import "x" //# sourceMappingURL=x\n${APPLICATION["app/cover.wgsl"]}`;
  const app = await serve({
    "app/a b é/cover.wgsl": text,
    "app/parts/tint.glsl": RED,
    "app/leak.frag": `#version 450\n#include "${outside.path("private.glsl")}"\n`,
    "app/more.js": `export { default as code } from "./a b é/cover.wgsl";
      export { default as raw } from "./parts/tint.glsl?raw";
      export { default as glsl } from "./fill.frag?to=glsl&optimize&define=LEVEL=float(47%2524)";`,
  });
  const { code, raw, glsl } = await app.page.evaluate('import("/more.js").then((it) => ({ ...it }))');
  expect([code, raw]).toEqual([text, RED]);
  expect(glsl).toContain("23.");
  expect(app.read("app/fill.frag.variants.d.ts")).toContain("LEVEL=float(47%2524)");
  await app.page.evaluate('import("/leak.frag?import").catch(() => {})');
  await app.overlay(".message-body").toContain("server.fs.allow");
  await app.overlay(".window").not.toContain("not for pages");
});
