// Draws the WebGL programs whose names match a pattern: all of the project's own, and one in so many of the others.
import { Webgl } from "../webgl/browser.js";
import { judgeScenes } from "../webgl/judge.js";
import { ownScenes, threeScenes, transitionScenes } from "../webgl/sets.js";

const [pattern, stride] = process.argv.slice(2);
const webgl = await Webgl.open();
let failed = 1;
try {
  const others = [...transitionScenes(), ...(await threeScenes(webgl))].filter((_, i) => i % Number(stride) === 0);
  const scenes = [...ownScenes(), ...others].filter(({ name }) => new RegExp(pattern).test(name));
  if (scenes.length === 0) throw new Error("there is nothing to draw");
  failed = await judgeScenes(webgl, scenes);
} finally {
  await webgl.close();
}
// Dawn keeps the process alive.
process.exit(failed ? 1 : 0);
