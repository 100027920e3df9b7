// How many pixels a frame has, and how its edges are smoothed.
import { WebGLRenderer } from 'three';

/** A picture that has stood still for this many milliseconds is worth drawing finely. */
const REST = 700;
const FINEST = 2;

function isSoftware(): boolean {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) throw new Error('The editor needs WebGL 2, which this browser does not offer.');
  const info = gl.getExtension('WEBGL_debug_renderer_info');
  const name = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

/**
 * A graphics card smooths every frame. Without one that doubles a frame's time, so frames are
 * plain, and one with four times the pixels follows when nothing moves.
 */
export class Resolution {
  readonly renderer: WebGLRenderer;
  readonly isSlow = isSoftware();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly redraw: () => void,
  ) {
    const antialias = !this.isSlow;
    this.renderer = new WebGLRenderer({
      canvas,
      antialias,
      alpha: true,
      preserveDrawingBuffer: true,
    });
  }

  /** Call it before each frame that shows a change. Returns whether it has wiped the canvas. */
  prepare(): boolean {
    const isWiped = this.setScale(this.isSlow ? 1 : Math.min(devicePixelRatio, FINEST));
    if (!this.isSlow) return isWiped;
    this.postpone();
    this.timer = setTimeout(() => {
      this.setScale(FINEST);
      this.redraw();
    }, REST);
    return isWiped;
  }

  /** Drops the fine frame until another plain one has been drawn. */
  postpone(): void {
    clearTimeout(this.timer);
  }

  private setScale(scale: number): boolean {
    const { clientWidth, clientHeight, width, height } = this.canvas;
    if (width === Math.floor(scale * clientWidth) && height === Math.floor(scale * clientHeight))
      return false;
    this.renderer.setDrawingBufferSize(clientWidth, clientHeight, scale);
    return true;
  }
}
