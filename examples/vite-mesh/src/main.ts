import { startWebgl } from "./webgl";
import { startWebgpu } from "./webgpu";

const canvas = document.querySelector("canvas")!;
const status = document.querySelector("output")!;
const query = new URLSearchParams(location.search);

try {
  const adapter = query.has("webgl") ? null : await navigator.gpu?.requestAdapter();
  const draw = adapter ? startWebgpu(canvas, await adapter.requestDevice()) : startWebgl(canvas);
  const frame = (now: number): void => {
    draw(Number(query.get("time") ?? now / 1000));
    status.value = adapter ? "WebGPU" : "WebGL2";
    if (!query.has("time")) requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
} catch (error) {
  status.value = String(error);
}
