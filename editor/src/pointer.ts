// The mouse over the picture: a click uses the tool, and a drag moves the camera.
import type { Ray } from './protocol';
import type { Cameras } from './view/cameras';

/** A press that travels further than this many pixels is a drag. */
const CLICK_TRAVEL = 4;
const [LEFT, MIDDLE] = [0, 1];

interface Listeners {
  move(): unknown;
  use(ray: Ray): unknown;
  pick(ray: Ray): unknown;
}

export class Pointer {
  private position?: { clientX: number; clientY: number };
  /** How far the pointer has moved since a button went down. */
  private travel?: number;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly cameras: Cameras,
  ) {}

  /** Through the pointer, or in walk mode through the crosshair. */
  ray(): Ray | undefined {
    if (this.cameras.mode === 'walk') return this.cameras.ray(0, 0);
    if (!this.position || (this.travel ?? 0) > CLICK_TRAVEL) return undefined;
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const { clientX, clientY } = this.position;
    return this.cameras.ray((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  }

  listen(listeners: Listeners): void {
    const { canvas, cameras } = this;
    const isLocked = () => document.pointerLockElement === canvas;
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('pointerdown', (event) => {
      (document.activeElement as HTMLElement | null)?.blur();
      if (!isLocked()) canvas.setPointerCapture(event.pointerId);
      this.position = event;
      this.travel = 0;
    });
    canvas.addEventListener('pointermove', (event) => {
      const { movementX, movementY } = event;
      const isDragging = this.travel !== undefined;
      this.position = event;
      if (this.travel !== undefined && !isLocked()) this.travel += Math.hypot(movementX, movementY);
      if (cameras.mode !== 'orbit' && (isDragging || isLocked()))
        cameras.turn(movementX, movementY);
      listeners.move();
    });
    canvas.addEventListener('pointerup', ({ button }) => {
      const ray = this.travel === undefined ? undefined : this.ray();
      const isClick = (this.travel ?? 0) <= CLICK_TRAVEL;
      this.travel = undefined;
      if (!ray || !isClick) listeners.move();
      else if (cameras.mode === 'walk' && !isLocked()) void this.lock();
      else if (button === LEFT) listeners.use(ray);
      else if (button === MIDDLE) listeners.pick(ray);
    });
    for (const name of ['pointerleave', 'pointercancel']) {
      canvas.addEventListener(name, () => {
        this.position = this.travel = undefined;
        listeners.move();
      });
    }
  }

  private async lock(): Promise<void> {
    try {
      await this.canvas.requestPointerLock();
    } catch {
      // Browsers refuse for a moment after Escape. Dragging still turns the head.
    }
  }
}
