// The open build: its edits, whether they are saved, and what a ray through it finds.
import { zipSync } from 'fflate';
import type { Area, Build, FileLike, Hit, Outcome, Saved } from 'trueshape';
import type { Ray, Report, Summary, ViewOptions } from '../protocol';
import { emit } from './events';
import { Mesher } from './mesher';
import { nameOf } from './uploads';

const NO_BLOCKS: Area = { min: { x: 0, y: 0, z: 0 }, max: { x: 15, y: 0, z: 15 } };

export class Document {
  readonly mesher: Mesher;
  /** The length of the history when it was last saved; -1 once that state cannot come back. */
  private savedAt = 0;

  constructor(
    readonly build: Build,
    readonly files: FileLike[],
    view: ViewOptions,
  ) {
    this.mesher = new Mesher(build, view);
  }

  get isUntouched(): boolean {
    return this.build.undoCount + this.build.redoCount === 0;
  }

  get area(): Area {
    const { area } = this.build;
    return area.min.x > area.max.x ? NO_BLOCKS : area;
  }

  get groundY(): number {
    return this.build.isPrefab ? -this.build.yOffset : this.area.min.y;
  }

  summary(): Summary {
    const { build, area, groundY } = this;
    return {
      name: nameOf(this.files[0].name),
      format: `${build.format} ${build.formatVersion || ''}`,
      game: build.registry.game,
      isPrefab: build.isPrefab,
      area,
      bounds: build.bounds() ?? area,
      groundY,
      blocks: [...build.counts().values()].reduce((sum, count) => sum + count, 0),
      warnings: [...build.warnings, ...build.registry.warnings],
      canUndo: build.undoCount > 0,
      canRedo: build.redoCount > 0,
      modified: build.undoCount !== this.savedAt,
    };
  }

  /** The nearest block that is drawn. */
  hit({ from, to }: Ray): Hit | null {
    const { layer, cutY } = this.mesher.view;
    return this.build.ray(from, to, {
      layer,
      filter: cutY === undefined ? undefined : (_, cell) => cell.y <= cutY,
    });
  }

  edit(change: (build: Build) => Outcome): Report {
    const dropsSavedState = this.build.undoCount < this.savedAt;
    const outcome = change(this.build);
    if (outcome.ok && dropsSavedState) this.savedAt = -1;
    return this.publish(outcome);
  }

  /** Edits the block that a ray meets, if it meets one. */
  editHit(ray: Ray, change: (build: Build, hit: Hit) => Outcome): Report | undefined {
    const hit = this.hit(ray);
    return hit ? this.edit((build) => change(build, hit)) : undefined;
  }

  retrace(direction: 'undo' | 'redo'): Report {
    return this.publish(this.build[direction]());
  }

  private publish({ ok, message, sections, warnings }: Outcome): Report {
    if (ok) {
      emit('changed', this.summary());
      this.mesher.request(sections);
    }
    return { refusal: message, warnings };
  }

  /** A .zip holds a prefab with its companions. A .glb is no copy of the build, so saves nothing. */
  save(stem: string, extension: string): Saved {
    if (extension === '.glb') {
      const { layer, cutY } = this.mesher.view;
      return this.build.saveGlb(`${stem}.glb`, { layer, cutY });
    }
    const isZip = extension === '.zip';
    const saved = this.build.save(stem + (isZip ? '.tts' : extension));
    if (isZip) {
      const members = Object.fromEntries(saved.files.map(({ name, bytes }) => [name, bytes]));
      saved.files = [{ name: `${stem}.zip`, bytes: new Uint8Array(zipSync(members)) }];
    }
    this.savedAt = this.build.undoCount;
    emit('changed', this.summary());
    return saved;
  }

  close(): void {
    this.mesher.stop();
    this.build.dispose();
  }
}
