// Judges the GLSL that we write: for the shaders under some folders, or else for the project's own sets.
import { judgeFolder } from "../to-glsl/folders.js";
import { generatedTrials, ownTrials, roundTrip, transitionTrials } from "../to-glsl/trials.js";
import { Webgl } from "../webgl/browser.js";
import { judgeTrials } from "../webgl/judge.js";
import { ownScenes, threeScenes, transitionScenes } from "../webgl/sets.js";

const [filter, every, seed, programs, ...folders] = process.argv.slice(2);
const [pattern, stride] = [new RegExp(filter), Number(every)];
const webgl = await Webgl.open();

async function judgeSets(): Promise<number> {
  const sample = <Item>(items: Item[]): Item[] => items.filter((_, i) => i % stride === 0);
  const trials = [
    ...ownTrials(webgl),
    ...sample(transitionTrials(webgl)),
    ...sample(generatedTrials(webgl, Number(seed), Number(programs))),
    ...ownScenes().flatMap((scene) => [false, true].map((isLinked) => roundTrip(webgl, scene, isLinked))),
    ...sample([...transitionScenes(), ...(await threeScenes(webgl))]).map((scene, i) =>
      roundTrip(webgl, scene, i % 2 === 1),
    ),
  ].filter(({ name }) => pattern.test(name));
  if (trials.length === 0) throw new Error("there is nothing to draw");
  return judgeTrials("WebGL2 from our GLSL, against Dawn from WGSL or WebGL2 from the source", trials);
}

let failed = 0;
try {
  for (const folder of folders) failed += await judgeFolder(webgl, folder, pattern, stride);
  if (folders.length === 0) failed = await judgeSets();
} finally {
  await webgl.close();
}
// Dawn keeps the process alive.
process.exit(failed ? 1 : 0);
