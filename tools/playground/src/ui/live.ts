import type { Results } from "../compile/protocol.js";
import { Painter } from "../live/painter.js";
import { type LiveShader, SIZE } from "../live/scene.js";
import { byId } from "./dom.js";

/** The picture that the browser draws, which moves if the shader has a uniform for the time. */
export class LivePanel {
  private readonly canvas = byId<HTMLCanvasElement>("live");
  private readonly button = byId<HTMLButtonElement>("play");
  private painter: Painter | undefined;
  private shader: Results["live"];
  private isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  private frame = 0;
  private seconds = 0;

  constructor() {
    const { canvas } = this;
    canvas.width = canvas.height = SIZE;
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this, the browser does not restore it.
      event.preventDefault();
      this.stop();
      this.fail("the browser has taken the GPU away");
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.painter = undefined;
      this.show(this.shader);
    });
    this.button.onclick = () => {
      this.isPlaying = !this.isPlaying;
      this.animate();
    };
  }

  /** Holds the picture still, which leaves the processor to the compiler. */
  stop(): void {
    cancelAnimationFrame(this.frame);
  }

  /** Gives the picture at the time 0, if there is one. */
  show(shader: Results["live"]): Uint8Array | undefined {
    this.stop();
    this.shader = shader;
    this.button.hidden = true;
    this.canvas.parentElement!.hidden = !shader;
    byId("live-note").textContent = "";
    if (!shader) return undefined;
    try {
      if ("refusal" in shader) this.fail(shader.refusal);
      else return this.paint(shader);
    } catch (error) {
      this.fail((error as Error).message);
    }
    return undefined;
  }

  private paint(shader: LiveShader): Uint8Array {
    this.painter ??= new Painter(this.context());
    this.painter.load(shader);
    if (shader.isBefore)
      byId("live-note").textContent = "GLSL cannot hold the result, so the browser draws the shader as it was read.";
    this.button.hidden = !this.painter.moves;
    if (this.painter.moves) this.animate();
    return this.painter.pixels();
  }

  private context(): WebGL2RenderingContext {
    // The drawing buffer is kept so that the picture can be saved or copied.
    const gl = this.canvas.getContext("webgl2", {
      antialias: false,
      premultipliedAlpha: false,
      preserveDrawingBuffer: true,
    });
    if (!gl) throw new Error("it has no WebGL2");
    return gl;
  }

  private fail(reason: string): void {
    this.canvas.parentElement!.hidden = true;
    byId("live-note").textContent = `The browser cannot draw this: ${reason}.`;
  }

  private animate(): void {
    this.stop();
    this.button.textContent = this.isPlaying ? "Pause" : "Play";
    let last: number | undefined;
    const next = (now: number): void => {
      this.seconds += (now - (last ?? now)) / 1000;
      last = now;
      this.painter!.draw(this.seconds);
      if (this.isPlaying) this.frame = requestAnimationFrame(next);
    };
    this.frame = requestAnimationFrame(next);
  }
}
