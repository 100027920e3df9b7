// The scene. A frame is drawn only when something has changed.
import { Box3, Group, Mesh, PerspectiveCamera, PlaneGeometry, Scene, Sphere } from 'three';
import { Vector3 } from 'three';
import type { Area, Vec3 } from 'trueshape';
import { cellBox, keyOf, minus, sizeOf } from '../cells';
import type { SectionMesh, Summary } from '../protocol';
import { COLOURS, Marker } from './markers';
import { Materials } from './materials';
import { LEAST_PATTERN_PIXELS } from './patterns';
import { Resolution } from './resolution';
import { OPAQUE, Sun } from './sun';
import { SectionObject, blankSurface } from './surfaces';

/** While a build is being meshed, frames are this many milliseconds apart, to leave it the time. */
const MESHING_FRAME_INTERVAL = 1000;
/** A frame that only adds sections to the last one costs little, so these come sooner. */
const ADDING_FRAME_INTERVAL = 40;
/**
 * Without a graphics card, putting a frame on screen takes longer than adding sections to it. So a
 * new build is drawn out of sight until it is whole, or for this many milliseconds.
 */
const LONGEST_VEIL = 1500;
/** An edit to a build with more faces is shown first, and its shadows in the next frame. */
const QUICK_SHADOW_FACES = 50_000;

export class Stage {
  readonly camera = new PerspectiveCamera();
  /** In the game's axes. Those of 7 Days to Die are left-handed, so there it is mirrored in z. */
  readonly world = new Group();
  readonly materials: Materials;
  /** Called after a frame that shows all of the build. */
  onComplete?: () => void;

  private readonly resolution: Resolution;
  private readonly scene = new Scene();
  private readonly sun: Sun;
  private readonly ground: Mesh;
  private readonly sections = new Map<string, SectionObject>();
  private readonly multiBlockCells = new Map<string, Vec3[]>();
  private readonly multiBlocks = new Marker();
  private readonly extent = new Sphere();
  private readonly stale = { picture: false, shadows: false, multiBlocks: false };
  private isScheduled = false;
  private isMeshing = false;
  /** A new build has not been drawn whole yet. */
  private isOpening = false;
  /** While opening: the opaque surfaces that the canvas already holds. */
  private drawn: Mesh[] = [];
  private lastFrame = 0;
  private openedAt = 0;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.resolution = new Resolution(canvas, () => {
      this.drawn = [];
      this.render();
    });
    this.sun = new Sun(this.resolution.renderer);
    this.materials = new Materials(this.sun, this.resolution.isSlow);
    this.ground = new Mesh(undefined, this.materials.ground);
    this.ground.renderOrder = -1;
    this.scene.add(this.world.add(this.ground, this.multiBlocks));
    new ResizeObserver(() => this.resize()).observe(canvas);
    canvas.addEventListener('webglcontextrestored', () => this.invalidate('shadows'));
    this.resize();
    if (this.resolution.isSlow) this.prepareDistant();
  }

  get faces(): number {
    return [...this.sections.values()].reduce((sum, { faces }) => sum + faces, 0);
  }

  get sectionCount(): number {
    return this.sections.size;
  }

  /** Between the game's axes and the view's, either way. */
  flipped({ x, y, z }: Vec3): Vector3 {
    return new Vector3(x, y, z * this.world.scale.z);
  }

  /** In the view's axes. */
  boxAround({ min, max }: Area): Box3 {
    const beyond = { x: max.x + 1, y: max.y + 1, z: max.z + 1 };
    return new Box3().setFromPoints([this.flipped(min), this.flipped(beyond)]);
  }

  /** Empties the scene for another build. */
  begin({ isPrefab }: Summary): void {
    for (const section of this.sections.values()) section.release();
    this.sections.clear();
    this.multiBlockCells.clear();
    this.world.scale.z = isPrefab ? -1 : 1;
    this.materials.define('SHADOWS', false);
    this.resolution.prepare(); // resizing the canvas is slow, and there is nothing to draw yet
    this.resolution.postpone();
    this.stale.picture = this.stale.multiBlocks = this.isMeshing = this.isOpening = true;
    this.stale.shadows = false;
    this.drawn = [];
    this.lastFrame = this.openedAt = performance.now();
    this.canvas.classList.toggle('veiled', this.resolution.isSlow);
  }

  /** Fits the ground and the shadows to the build. */
  fit({ area, groundY, isPrefab }: Summary): void {
    const { x, y, z } = sizeOf(area);
    const margin = Math.ceil(6 + 0.2 * Math.max(x, y, z));
    const { uniforms } = this.materials.ground;
    uniforms.size.value.set(x, z);
    uniforms.margin.value = margin;
    uniforms.isDug.value = groundY > area.min.y;
    uniforms.fill.value.fromArray(isPrefab ? [0.5, 0.62, 0.42, 0.6] : [1, 1, 1, 0.25]);
    this.ground.geometry.dispose();
    this.ground.geometry = new PlaneGeometry(x + 2 * margin, z + 2 * margin)
      .rotateX(-Math.PI / 2)
      .translate(x / 2, 0, z / 2);
    this.ground.position.set(area.min.x, groundY, area.min.z);
    this.boxAround(area).expandByScalar(2).getBoundingSphere(this.extent);
  }

  update(meshes: SectionMesh[], isLast: boolean): void {
    for (const mesh of meshes) {
      const key = keyOf(mesh.origin);
      this.sections.get(key)?.release();
      if (this.sections.delete(key) || !this.isOpening) this.stale.picture = true;
      if (this.multiBlockCells.delete(key)) this.stale.multiBlocks = true;
      if (mesh.multiBlockCells.length > 0) {
        this.multiBlockCells.set(key, mesh.multiBlockCells);
        this.stale.multiBlocks = true;
      }
      if (!mesh.opaque && !mesh.seeThrough) continue;
      const section = new SectionObject(mesh, this.materials.opaque, this.materials.seeThrough);
      this.sections.set(key, section);
      this.world.add(section);
    }
    if (!this.isMeshing) this.lastFrame = performance.now();
    this.isMeshing = !isLast;
    this.resolution.postpone();
    if (isLast) this.invalidate('shadows');
    else if (this.isFrameDue()) this.schedule();
  }

  invalidate(part: 'picture' | 'shadows' = 'picture'): void {
    this.stale[part] = true;
    this.resolution.postpone();
    this.schedule();
  }

  private schedule(): void {
    if (!this.isScheduled) requestAnimationFrame(() => this.drawFrame());
    this.isScheduled = true;
  }

  private isFrameDue(): boolean {
    const isCheap = this.isOpening && (!this.stale.picture || this.drawn.length === 0);
    const interval = isCheap ? ADDING_FRAME_INTERVAL : MESHING_FRAME_INTERVAL;
    return performance.now() - this.lastFrame > interval;
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    this.invalidate();
  }

  /** A frame draws either the shadows or the picture, so never makes three calls for a section. */
  private drawFrame(): void {
    const { stale } = this;
    this.isScheduled = false;
    if (stale.shadows && !this.isOpening && (!stale.picture || this.faces < QUICK_SHADOW_FACES)) {
      stale.shadows = false;
      this.sun.draw(this.scene, this.extent);
      this.materials.define('SHADOWS', true);
      this.invalidate();
    } else if (!this.isOpening || !this.isMeshing || this.isFrameDue()) {
      this.drawPicture();
      if (stale.shadows) this.invalidate('shadows');
    }
  }

  private drawPicture(): void {
    const { camera, extent } = this;
    if (this.stale.multiBlocks) this.markMultiBlocks();
    const distance = camera.position.distanceTo(extent.center);
    camera.near = Math.max(0.05, 0.1 * (distance - extent.radius));
    camera.far = distance + 4 * extent.radius + 64;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.sun.follow(camera);
    if (this.resolution.prepare() || this.stale.picture) this.drawn = [];
    this.stale.picture = false;
    this.isOpening &&= this.isMeshing;
    this.render();
    this.drawn = this.isOpening ? [...this.sections.values()].flatMap((s) => s.opaque ?? []) : [];
    this.lastFrame = performance.now();
    if (!this.isOpening || this.lastFrame - this.openedAt > LONGEST_VEIL)
      this.canvas.classList.remove('veiled');
    if (!this.isMeshing) this.onComplete?.();
  }

  /**
   * A new build is drawn while it is meshed: each frame keeps the last and adds the opaque faces
   * that have come since. Whatever is see-through has to lie on top, so it waits for the end.
   */
  private render(): void {
    const { renderer } = this.resolution;
    if (this.resolution.isSlow) this.dropFarPatterns();
    this.camera.layers.set(this.isOpening ? OPAQUE : 0);
    renderer.autoClear = this.drawn.length === 0;
    for (const surface of this.drawn) surface.visible = false;
    renderer.render(this.scene, this.camera);
    for (const surface of this.drawn) surface.visible = true;
    renderer.autoClear = true;
  }

  /** Compiles it while the worker starts. The demo is too near to need it, and a large build would wait. */
  private prepareDistant(): void {
    const point = blankSurface(this.materials.distant);
    this.resolution.renderer.render(point, this.camera);
    point.geometry.dispose();
  }

  /** Patterns take half of a software renderer's time, even where they are too small to be seen. */
  private dropFarPatterns(): void {
    const { camera, materials } = this;
    const focalLength = (camera.projectionMatrix.elements[5] * this.canvas.height) / 2; // pixels
    for (const section of this.sections.values()) {
      const isFar = section.depthFrom(camera) * LEAST_PATTERN_PIXELS > focalLength;
      if (section.opaque) section.opaque.material = isFar ? materials.distant : materials.opaque;
    }
  }

  private markMultiBlocks(): void {
    const cells = [...this.multiBlockCells.values()].flat();
    const boxes = cells.map((cell) => cellBox(minus(cell, cells[0])));
    this.stale.multiBlocks = false;
    this.multiBlocks.reset(cells[0]);
    this.multiBlocks.frames(boxes, COLOURS.multiBlock, 0.2, false);
    this.multiBlocks.fill(boxes, COLOURS.multiBlock, 0.18);
    this.multiBlocks.frames(boxes, COLOURS.multiBlock, 1);
  }
}
