// Meshes stale sections a batch at a time, so that the page's calls are answered in between.
import type { Build, Vec3 } from 'trueshape';
import { SECTION_SIDE, keyOf, plus } from '../cells';
import type { SectionMesh, ViewOptions } from '../protocol';
import { emit } from './events';
import { type FinishOf, bufferOf, finishesOf, plainFinish, sectionMeshOf } from './vertices';

const BATCH_TIME = 20; // milliseconds

export class Mesher {
  private readonly stale = new Map<string, Vec3>();
  private readonly footprints = new Map<number, Vec3[]>();
  /** Unlike a timer, a message to oneself is not delayed. */
  private readonly turns = new MessageChannel();
  private finishOf: FinishOf;
  private isRunning = false;
  private done = 0;

  constructor(
    private readonly build: Build,
    public view: ViewOptions,
  ) {
    this.finishOf = finishesOf(build.registry);
    this.turns.port1.onmessage = () => this.meshBatch();
  }

  request(sections: Vec3[]): void {
    for (const section of sections) this.stale.set(keyOf(section), section);
    if (!this.isRunning) this.turns.port2.postMessage(null);
    this.isRunning = true;
  }

  /** For a new build, or one whose registry has taken a pack. */
  requestAll(): void {
    this.finishOf = finishesOf(this.build.registry);
    this.footprints.clear();
    this.request(this.build.sections());
  }

  setView(view: ViewOptions): void {
    const old = this.view;
    this.view = view;
    const cuts = [old.cutY ?? Infinity, view.cutY ?? Infinity];
    const isCut = ({ y }: Vec3) =>
      SECTION_SIDE * (y + 1) >= Math.min(...cuts) && SECTION_SIDE * y <= Math.max(...cuts) + 1;
    const cutAlone = old.layer === view.layer && old.multiBlocks === view.multiBlocks;
    if (cutAlone && old.cutY === view.cutY) return;
    this.request(this.build.sections().filter((section) => !cutAlone || isCut(section)));
  }

  stop(): void {
    this.stale.clear();
    this.turns.port1.onmessage = null;
    this.turns.port1.close();
  }

  private meshBatch(): void {
    this.isRunning = false;
    const meshes: SectionMesh[] = [];
    const end = performance.now() + BATCH_TIME;
    try {
      for (const [key, section] of this.stale) {
        this.stale.delete(key);
        meshes.push(this.meshSection(section));
        if (performance.now() > end) break;
      }
    } catch (error) {
      // Memory has run out. The page shows the error, with the sections that it has.
      this.stale.clear();
      reportError(error);
    }
    const done = (this.done += meshes.length);
    emit('meshes', { meshes, done, total: done + this.stale.size }, meshes.flatMap(bufferOf));
    if (this.stale.size > 0) this.request([]);
    else this.done = 0;
  }

  private meshSection(section: Vec3): SectionMesh {
    const { layer, cutY, multiBlocks } = this.view;
    const asSeen = layer === 'selection';
    const mesh = this.build.mesh({ section, layer, cutY, fluids: asSeen });
    const made = sectionMeshOf(mesh, asSeen ? this.finishOf : plainFinish);
    if (multiBlocks) made.multiBlockCells = this.multiBlockCells(section, mesh.origin);
    return made;
  }

  private multiBlockCells(section: Vec3, origin: Vec3): Vec3[] {
    const cells: Vec3[] = [];
    this.build.getSection(section).forEach((state, index) => {
      let footprint = this.footprints.get(state);
      if (!footprint)
        this.footprints.set(state, (footprint = this.build.registry.describe(state).footprint));
      if (footprint.length === 0) return;
      const anchor = plus(origin, { x: index & 15, y: index >> 8, z: (index >> 4) & 15 });
      if (anchor.y > (this.view.cutY ?? Infinity)) return;
      cells.push(anchor);
      for (const offset of footprint) cells.push(plus(anchor, offset));
    });
    return cells;
  }
}
