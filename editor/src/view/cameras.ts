// The three ways of moving the view: orbit, fly and walk.
import { Euler, MathUtils, Vector3 } from 'three';
import { OrbitControls } from 'three/examples/jsm/controls/OrbitControls.js';
import type { Area, Input, Vec3 } from 'trueshape';
import { ask } from '../client';
import type { Step } from '../engine/walker';
import type { Ray } from '../protocol';
import type { Stage } from './stage';

export type CameraMode = 'orbit' | 'fly' | 'walk';

const FIELDS_OF_VIEW = { orbit: 40, fly: 60, walk: 70 };
/** Towards the camera that frames a build: above the south-east. */
const OVERVIEW = new Vector3(0.5, 0.52, 0.72).normalize();
const TICK = 50; // milliseconds
const MOST_TICKS_A_FRAME = 10;
const RADIANS_A_PIXEL = 0.004;
const ARROW_PIXELS_A_SECOND = 450;
const FLY_SPEED = 10; // blocks a second
const FLY_SPRINT = 5;

const KEYS = {
  KeyW: 'forward',
  KeyS: 'back',
  KeyA: 'left',
  KeyD: 'right',
  Space: 'jump',
  ShiftLeft: 'sneak',
  ShiftRight: 'sneak',
  KeyQ: 'sprint',
  ArrowLeft: 'turnLeft',
  ArrowRight: 'turnRight',
  ArrowUp: 'lookUp',
  ArrowDown: 'lookDown',
} as const;
type Action = (typeof KEYS)[keyof typeof KEYS];

export class Cameras {
  mode: CameraMode = 'orbit';
  onMove?: () => void;
  onStep?: (step: Step) => void;

  private readonly orbit: OrbitControls;
  private readonly held = new Set<Action>();
  /** Pressed since the last tick, so that a short tap is not lost. */
  private readonly tapped = new Set<Action>();
  /** How far ahead the target lies when not orbiting. */
  private reach = 1;
  private isAnimating = false;
  /** The eye moves from one tick's place to the next's over the time of a tick. */
  private stride?: { from: Vector3; to: Vector3; start: number };
  private lastTick = 0;
  private isTicking = false;

  constructor(private readonly stage: Stage) {
    this.orbit = new OrbitControls(stage.camera, stage.canvas);
    this.orbit.zoomToCursor = true;
    this.orbit.minDistance = 0.5;
    this.orbit.addEventListener('change', () => this.moved());
    addEventListener('keyup', ({ code }) => this.held.delete(KEYS[code as keyof typeof KEYS]));
    addEventListener('blur', () => this.held.clear());
  }

  get eye(): Vec3 {
    return this.stage.flipped(this.stage.camera.position);
  }

  get target(): Vec3 {
    const { camera } = this.stage;
    const ahead = camera.getWorldDirection(new Vector3()).multiplyScalar(this.reach);
    return this.stage.flipped(
      this.mode === 'orbit' ? this.orbit.target : ahead.add(camera.position),
    );
  }

  /** Through a point of the picture, which runs from -1 to 1 rightwards and upwards. */
  ray(x: number, y: number): Ray {
    const { camera } = this.stage;
    const scale = Math.tan(MathUtils.degToRad(camera.fov / 2));
    const end = new Vector3(x * scale * camera.aspect, y * scale, -1)
      .setLength(camera.far)
      .applyQuaternion(camera.quaternion)
      .add(camera.position);
    return { from: this.eye, to: this.stage.flipped(end) };
  }

  setMode(mode: CameraMode): void {
    const { camera } = this.stage;
    if (this.mode === 'orbit') this.reach = camera.position.distanceTo(this.orbit.target);
    else this.orbit.target.copy(this.stage.flipped(this.target));
    this.mode = mode;
    this.orbit.enabled = mode === 'orbit';
    camera.fov = FIELDS_OF_VIEW[mode];
    if (mode !== 'walk') document.exitPointerLock();
    this.moved();
  }

  /** From a position, or from where a ray lands. */
  walkFrom(start: Vec3 | Ray): void {
    // A tick that is under way still answers from the old place.
    void ask('startWalk', start).then(() => (this.stride = undefined));
    if (this.mode !== 'walk') {
      this.setMode('walk');
      this.reach = 6;
      this.setAngles(({ y }) => [0, y]);
    }
    this.stride = undefined;
    this.lastTick = performance.now() - TICK;
    this.animate();
  }

  look(eye: Vec3, target: Vec3): void {
    const { camera } = this.stage;
    camera.position.copy(this.stage.flipped(eye));
    this.orbit.target.copy(this.stage.flipped(target));
    camera.lookAt(this.orbit.target);
    this.reach = camera.position.distanceTo(this.orbit.target);
    this.moved();
  }

  /** Stands just far enough back to see every corner. */
  frame(area: Area): void {
    const { stage } = this;
    const box = stage.boxAround(area);
    const centre = box.getCenter(new Vector3());
    const right = new Vector3(0, 1, 0).cross(OVERVIEW).normalize();
    const up = OVERVIEW.clone().cross(right);
    const scale = 0.95 * Math.tan(MathUtils.degToRad(stage.camera.fov / 2));
    let distance = 8;
    for (let bits = 0; bits < 8; bits++) {
      const end = (bit: number) => (bits & bit ? box.max : box.min);
      const corner = new Vector3(end(1).x, end(2).y, end(4).z).sub(centre);
      const off = Math.max(
        Math.abs(corner.dot(right)) / stage.camera.aspect,
        Math.abs(corner.dot(up)),
      );
      distance = Math.max(distance, corner.dot(OVERVIEW) + off / scale);
    }
    const eye = centre.clone().addScaledVector(OVERVIEW, distance);
    this.look(stage.flipped(eye), stage.flipped(centre));
  }

  /** Turns the head by a movement of the mouse. */
  turn(right: number, down: number): void {
    const limit = Math.PI / 2 - 0.001;
    this.setAngles(({ x, y }) => [
      MathUtils.clamp(x - down * RADIANS_A_PIXEL, -limit, limit),
      y - right * RADIANS_A_PIXEL,
    ]);
  }

  /** Returns whether the key moves the camera. */
  press(code: string): boolean {
    const action = KEYS[code as keyof typeof KEYS];
    if (!action || this.mode === 'orbit') return false;
    this.held.add(action);
    if (this.mode === 'walk') this.tapped.add(action);
    this.animate();
    return true;
  }

  private setAngles(change: (angles: Euler) => [pitch: number, yaw: number]): void {
    const { quaternion } = this.stage.camera;
    const [pitch, yaw] = change(new Euler().setFromQuaternion(quaternion, 'YXZ'));
    quaternion.setFromEuler(new Euler(pitch, yaw, 0, 'YXZ'));
    this.moved();
  }

  private moved(): void {
    this.stage.invalidate();
    this.onMove?.();
  }

  private axis(less: Action, more: Action): number {
    return Number(this.held.has(more)) - Number(this.held.has(less));
  }

  private animate(): void {
    if (this.isAnimating) return;
    this.isAnimating = true;
    let last = performance.now();
    const frame = () => {
      const now = performance.now();
      const seconds = Math.min(now - last, TICK * MOST_TICKS_A_FRAME) / 1000;
      last = now;
      const [right, down] = [this.axis('turnLeft', 'turnRight'), this.axis('lookUp', 'lookDown')];
      const pixels = ARROW_PIXELS_A_SECOND * seconds;
      if (right || down) this.turn(right * pixels, down * pixels);
      if (this.mode === 'fly') this.fly(seconds);
      if (this.mode === 'walk') this.walk(now);
      this.isAnimating = this.mode === 'walk' || (this.mode === 'fly' && this.held.size > 0);
      if (this.isAnimating) requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  }

  private fly(seconds: number): void {
    const { camera } = this.stage;
    const motion = new Vector3(this.axis('left', 'right'), 0, this.axis('forward', 'back'));
    motion.applyQuaternion(camera.quaternion).y += this.axis('sneak', 'jump');
    if (motion.lengthSq() === 0) return;
    const speed = FLY_SPEED * (this.held.has('sprint') ? FLY_SPRINT : 1);
    camera.position.add(motion.setLength(speed * seconds));
    this.moved();
  }

  private walk(now: number): void {
    const due = Math.floor((now - this.lastTick) / TICK);
    if (due > 0 && !this.isTicking) {
      this.lastTick += due * TICK;
      void this.tick(Math.min(due, MOST_TICKS_A_FRAME));
    }
    const { position } = this.stage.camera;
    if (!this.stride || position.equals(this.stride.to)) return;
    const { from, to, start } = this.stride;
    if (now - start >= TICK) position.copy(to);
    else position.lerpVectors(from, to, (now - start) / TICK);
    this.moved();
  }

  private input(): Input {
    const { x, z } = this.stage.flipped(this.stage.camera.getWorldDirection(new Vector3()));
    const input: Input = { yaw: MathUtils.radToDeg(Math.atan2(-x, z)) };
    for (const action of [...this.held, ...this.tapped]) Object.assign(input, { [action]: true });
    this.tapped.clear();
    // The tick's left and right are those of right-handed axes.
    const isMirrored = this.stage.world.scale.z < 0;
    return isMirrored ? { ...input, left: input.right, right: input.left } : input;
  }

  private async tick(ticks: number): Promise<void> {
    this.isTicking = true;
    const step = await ask('walk', this.input(), ticks).finally(() => (this.isTicking = false));
    if (!step || this.mode !== 'walk') return;
    const to = this.stage.flipped(step.player.position);
    to.y += step.eyeHeight;
    const { position } = this.stage.camera;
    if (!this.stride || step.player.outcome !== 'done') {
      position.copy(to);
      this.moved();
    }
    this.stride = { from: position.clone(), to, start: performance.now() };
    this.onStep?.(step);
  }
}
