import { TS_ERR_REFUSED, TS_REFUSAL_NONE } from './abi';
import { type Mesh, type MeshOptions, makeMesh, putMeshOptions } from './draw';
import { Registry, type RegistryOptions, checkOptions } from './registry';
import {
  ERROR,
  check,
  errorMessage,
  listOf,
  produce,
  putText,
  refuseArgument,
  scoped,
  temporary,
} from './runtime/call';
import { enrolBlockCallback, progressFields } from './runtime/callbacks';
import { Holding, requireKind } from './runtime/handle';
import { c, heap, textAt } from './runtime/instance';
import { put, putOptions, read } from './runtime/structs';
import {
  cellsAt,
  context,
  indexIn,
  packFile,
  putArea,
  putCell,
  putFiles,
  takeFiles,
  toFile,
  transformFields,
  warningsAt,
} from './runtime/values';
import { Space } from './space';
import { FACES } from './types';
import type {
  Area,
  BlockLike,
  Face,
  FileData,
  FileLike,
  Progress,
  Transform,
  Vec3,
  Vec3Like,
} from './types';

export interface BuildOptions extends RegistryOptions {
  /** A registry to share, in place of opening one. It gains the file's unknown blocks. */
  registry?: Registry;
  /** Of a region file, reads only these cells. */
  area?: Area<Vec3Like>;
  progress?: Progress;
}

/** What an edit did, or in a dry run would do. A refusal changes nothing, and is not an exception. */
export interface Outcome {
  ok: boolean;
  /** `empty`: no block is there, or nothing is left to undo or redo. */
  reason?: 'occupied' | 'rotation' | 'empty' | 'unloaded';
  message?: string;
  /** The block that was placed (once connected), removed, rotated or painted. */
  state: number;
  /** All the cells of that block, its anchor first. */
  cells: Vec3[];
  /** The cells that were wanted and found taken. */
  conflicts: Vec3[];
  /** The sections whose meshes need making again. */
  sections: Vec3[];
  /** How many blocks a paste or a transform wrote. */
  blocks: number;
  warnings: string[];
}

export interface PasteOptions extends Transform {
  /** Removes blocks that are in the way, which otherwise refuse the paste. */
  replace?: boolean;
  /** Writes the piece's air too. */
  withAir?: boolean;
  dryRun?: boolean;
}

export interface SaveOptions {
  /** Of the format. Default: the build's own, else the newest. */
  version?: number;
  area?: Area<Vec3Like>;
}

export interface Saved {
  /** The file that was asked for, then its companions. */
  files: FileData[];
  /** What the format could not carry. */
  warnings: string[];
}

/** Reads the files, or with none makes an empty build. */
function open(files: FileLike[] | undefined, options: BuildOptions): Holding {
  checkOptions(options);
  const { game, registry, definitions, packs = [], progress } = options;
  return scoped(() => {
    const given = putOptions('ts_build_options', {
      game: putText(game),
      registry: registry?.writable,
      definitions: definitions?.pointer ?? registry?.definitionsPointer,
      packs: putFiles(packs.map(packFile)),
      packCount: packs.length,
      area: putArea(options.area),
      ...progressFields(progress),
    });
    const build = produce((result) =>
      files
        ? c.ts_build_read(context, putFiles(files), files.length, given, result, ERROR)
        : c.ts_build_create(context, given, result, ERROR),
    );
    return new Holding(build, c.ts_build_destroy, [registry, definitions]);
  });
}

/** A schematic, structure, region or prefab, with all that its file held and a history of edits. */
export class Build extends Space {
  /** The build's own view of its registry, which lasts as long as the build does. */
  readonly registry: Registry;

  /** An empty build. With `definitions`, or the game `7dtd`, it is a prefab. */
  constructor(options?: string | BuildOptions);
  /** @internal */
  constructor(options: BuildOptions, files: FileLike[]);
  constructor(options: string | BuildOptions = {}, files?: FileLike[]) {
    const given = typeof options === 'string' ? { game: options } : options;
    super(open(files, given));
    this.registry =
      given.registry?.share() ??
      new Registry(given, new Holding(c.ts_build_registry(this.pointer), undefined, [this]));
    this.revision = this.registry.revision;
  }

  /** Reads a file, whose content tells its format. In a list, the rest are its companions. */
  static load(
    source: Uint8Array | ArrayBuffer | FileLike | readonly FileLike[],
    options: BuildOptions = {},
  ): Build {
    if (typeof source === 'string') refuseArgument("Build.load takes a file's bytes, not its path");
    return new Build(
      options,
      Array.isArray(source) ? source : [toFile(source as FileLike, 'build')],
    );
  }

  /** @internal */
  protected worldPointer(): number {
    return c.ts_build_world(this.pointer);
  }

  /** The C build, with its shapes up to date. */
  private get current(): number {
    this.refresh();
    return this.pointer;
  }

  /** Such as `sponge`, `litematic` or `prefab`. */
  get format(): string {
    return textAt(c.ts_format_name(c.ts_build_format(this.pointer)));
  }

  get formatVersion(): number {
    return c.ts_build_format_version(this.pointer);
  }

  /** The cells that the file spans, air included, grown to hold later edits. */
  get area(): Area {
    return scoped(() => {
      const area = put('ts_area');
      c.ts_build_area(area, this.pointer);
      return read('ts_area', area);
    });
  }

  get warnings(): string[] {
    return warningsAt(c.ts_build_warnings(this.pointer));
  }

  /** How many cells hold each block, by name. Air is not counted. */
  counts(): Map<string, number> {
    return scoped(() => {
      const registry = this.registry.pointer;
      const blocks = c.ts_registry_block_count(registry);
      const array = temporary(8 * blocks);
      c.ts_build_count_blocks(this.pointer, array, blocks);
      const counts = new Map<string, number>();
      listOf(blocks, (block) => Number(heap().getBigUint64(array + 8 * block, true))).forEach(
        (count, block) => {
          if (count === 0) return;
          const name = textAt(c.ts_block_name(registry, block));
          counts.set(name, count + (counts.get(name) ?? 0));
        },
      );
      return counts;
    });
  }

  /** Calls `visit` for each stored cell that is not air, until it returns false. */
  forEach(visit: (state: number, cell: Vec3) => unknown): void {
    scoped(() => {
      const user = enrolBlockCallback((state, cell) => visit(state, cell) !== false);
      c.ts_build_visit(this.pointer, c.tsjs_visit(), user);
    });
  }

  private edit(change: (build: number) => number): Outcome {
    return scoped(() => {
      this.refresh();
      const status = change(this.writable);
      const done = read('ts_outcome', c.ts_build_outcome(this.pointer));
      if (status !== TS_ERR_REFUSED || done.refusal === TS_REFUSAL_NONE) check(status);
      return {
        ok: status === 0,
        ...(status !== 0 && {
          reason: textAt(c.ts_refusal_name(done.refusal)) as Outcome['reason'],
          message: errorMessage(),
        }),
        state: done.state,
        cells: cellsAt(done.cells, done.cellCount),
        conflicts: cellsAt(done.conflicts, done.conflictCount),
        sections: cellsAt(done.sections, done.sectionCount),
        blocks: done.blocks,
        warnings: warningsAt(done.warnings),
      };
    });
  }

  /** Stores exactly this state, whatever was there, and connects nothing. */
  set(cell: Vec3Like, block: BlockLike): Outcome {
    return this.edit((build) =>
      c.ts_build_set(build, putCell(cell), this.registry.state(block), ERROR),
    );
  }

  /** Both corners are included. */
  fill(from: Vec3Like, to: Vec3Like, block: BlockLike): Outcome {
    return this.edit((build) =>
      c.ts_build_fill(build, putArea({ min: from, max: to }), this.registry.state(block), ERROR),
    );
  }

  /** Places a block as a player would: whole or not at all, and connected to its neighbours. */
  place(
    cell: Vec3Like,
    block: BlockLike,
    { rotation, dryRun }: { rotation?: number; dryRun?: boolean } = {},
  ): Outcome {
    return this.edit((build) => {
      const state = this.registry.state(block, rotation);
      const options = putOptions('ts_place_options', { dryRun });
      return c.ts_build_place(build, putCell(cell), state, options, ERROR);
    });
  }

  /** Removes all of the block that occupies a cell. */
  remove(cell: Vec3Like): Outcome {
    return this.edit((build) => c.ts_build_remove(build, putCell(cell), ERROR));
  }

  /** Gives the block that occupies a cell the next of its rotations that fits. */
  rotateBlock(cell: Vec3Like): Outcome {
    return this.edit((build) => c.ts_build_rotate_block(build, putCell(cell), ERROR));
  }

  /** Paints a face of a prefab's block; 0 removes the paint. */
  paint(cell: Vec3Like, face: Face, paint: number): Outcome {
    if ((paint & 255) !== paint) refuseArgument(`paint must be from 0 to 255, not ${paint}`);
    const side = indexIn(FACES, face, 'face');
    return this.edit((build) => c.ts_build_paint(build, putCell(cell), side, paint, ERROR));
  }

  paintAt(cell: Vec3Like, face: Face): number {
    return scoped(() =>
      c.ts_build_paint_at(this.pointer, putCell(cell), indexIn(FACES, face, 'face')),
    );
  }

  /** Mirrors and turns the whole build. Its low corner stays where it is. */
  transform(transform: Transform): Outcome {
    const { mirror, quarterTurns } = transformFields(transform);
    return this.edit((build) => c.ts_build_transform(build, mirror, quarterTurns, ERROR));
  }

  /** Copies another build so that its low corner lands on `at`. */
  paste(piece: Build, at: Vec3Like, options: PasteOptions = {}): Outcome {
    const { replace, withAir, dryRun } = options;
    requireKind(piece ?? null, Build, 'the piece must be a Build');
    return this.edit((build) => {
      const given = putOptions('ts_paste_options', {
        ...transformFields(options),
        replace,
        withAir,
        dryRun,
      });
      return c.ts_build_paste(build, piece.pointer, putCell(at), given, ERROR);
    });
  }

  undo(): Outcome {
    return this.edit((build) => c.ts_build_undo(build, ERROR));
  }

  redo(): Outcome {
    return this.edit((build) => c.ts_build_redo(build, ERROR));
  }

  get undoCount(): number {
    return c.ts_build_undo_count(this.pointer);
  }

  get redoCount(): number {
    return c.ts_build_redo_count(this.pointer);
  }

  /** Frees the history, which otherwise grows with every edit. */
  clearHistory(): void {
    c.ts_build_clear_history(this.writable);
  }

  get isPrefab(): boolean {
    return c.ts_build_is_prefab(this.pointer) !== 0;
  }

  /** Of a prefab: -3 means that its lowest three layers are below the ground. */
  get yOffset(): number {
    return c.ts_prefab_y_offset(this.pointer);
  }

  /** A top-level property of a prefab's .xml, such as `Tags`. */
  property(name: string): string | undefined {
    const value = scoped(() => c.ts_prefab_property(this.pointer, putText(name)));
    return value ? textAt(value) : undefined;
  }

  /** This is not part of the history. */
  setProperty(name: string, value: string): void {
    scoped(() =>
      check(c.ts_prefab_set_property(this.writable, putText(name), putText(value), ERROR)),
    );
  }

  /** With a prefab's paint. */
  override mesh(options: MeshOptions = {}): Mesh {
    return makeMesh(options, (given, mesh) => c.ts_build_mesh(this.current, given, mesh, ERROR));
  }

  /** Makes the file in the format that the name's extension stands for. */
  save(name: string, { version, area }: SaveOptions = {}): Saved {
    return scoped(() => {
      const options = putOptions('ts_write_options', { version, area: putArea(area) });
      return takeFiles(
        produce((files) => c.ts_build_write(this.pointer, putText(name), options, files, ERROR)),
      );
    });
  }

  /** Makes a binary glTF file of the surface. */
  saveGlb(name: string, options: MeshOptions = {}): Saved {
    return scoped(() => {
      const given = putMeshOptions(options);
      return takeFiles(
        produce((files) => c.ts_build_write_glb(this.current, putText(name), given, files, ERROR)),
      );
    });
  }

  override dispose(): void {
    super.dispose();
    this.registry.dispose();
  }
}
