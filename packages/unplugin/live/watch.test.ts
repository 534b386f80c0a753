import { rmSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { test } from "vitest";
import { BUNDLERS } from "../test/bundlers.js";
import { project } from "../test/project.js";
import { FRAGMENT, tint } from "../test/shaders.js";

/** A watcher says that a build has ended before it has begun to watch that build's files. */
const settle = () => setTimeout(1000);

test.concurrent.for(Object.entries(BUNDLERS))(
  "%s follows an include that is missing, made, broken, mended, shadowed and removed",
  async ([, { watch }], context) => {
    const folder = project(
      { "src/fill.frag": FRAGMENT, "main.js": 'export { default } from "./src/fill.frag?define=ALPHA";' },
      context.onTestFinished,
    );
    const builds = [];
    const stop = await watch(folder, { includeFolders: ["shared"] }, (error) =>
      builds.push(error?.message ?? folder.read("out/main.mjs")),
    );
    context.onTestFinished(stop);
    const gives = async (words) => {
      await context.expect.poll(() => builds.at(-1)).toContain(words);
      await settle();
    };

    await gives("src/fill.frag:2:");
    folder.write("shared/lib/tint.glsl", tint(0.125));
    await gives("0.125");
    folder.write("shared/lib/tint.glsl", tint("oops"));
    await gives("shared/lib/tint.glsl:3:15");
    folder.write("shared/lib/tint.glsl", tint(0.375));
    await gives("0.375");
    folder.write("src/lib/tint.glsl", tint(0.625));
    await gives("0.625");
    rmSync(folder.path("src/lib/tint.glsl"));
    await gives("0.375");

    // The declarations that the builds wrote start no more of them.
    const count = builds.length;
    await settle();
    context.expect(builds).toHaveLength(count);
  },
);
