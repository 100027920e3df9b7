import { TS_SECTION_CELLS } from './abi';
import { Registry, type RegistryOptions, checkOptions } from './registry';
import { ERROR, check, produce, putBytes, refuseArgument, scoped } from './runtime/call';
import { Holding } from './runtime/handle';
import { c } from './runtime/instance';
import { putNumbers, putOptions } from './runtime/structs';
import { putArea, putCell } from './runtime/values';
import { Space } from './space';
import type { BlockLike, Vec3Like } from './types';

export interface WorldOptions extends RegistryOptions {
  /** A registry to share, in place of opening one from the options above. */
  registry?: Registry;
  /** Sections are missing until they are set, and answers say when they touch one. */
  streamed?: boolean;
  /** In a streamed world, only heights from `minY` up to but not including `maxY` can be missing. */
  minY?: number;
  maxY?: number;
}

function create(registry: Registry, { streamed, minY, maxY }: WorldOptions): Holding {
  return scoped(() => {
    const options = putOptions('ts_world_options', { streamed, minY, maxY });
    const world = produce((result) => c.ts_world_create(registry.pointer, options, result, ERROR));
    return new Holding(world, c.ts_world_destroy, [registry]);
  });
}

/** Blocks that a program sets itself, as a bot or a server does. It keeps no history. */
export class World extends Space {
  /** The world's own view of its registry, which lasts as long as the world does. */
  readonly registry: Registry;

  constructor(options: string | WorldOptions = {}) {
    const given = typeof options === 'string' ? { game: options } : options;
    checkOptions(given);
    const source = given.registry ?? new Registry(given);
    try {
      super(create(source, given));
      this.registry = source.share();
    } finally {
      if (!given.registry) source.dispose();
    }
    this.revision = this.registry.revision;
  }

  /** @internal */
  protected worldPointer(): number {
    return this.pointer;
  }

  /** Stores exactly this state, and connects nothing. */
  set(cell: Vec3Like, block: BlockLike): void {
    scoped(() =>
      check(c.ts_world_set(this.writable, putCell(cell), this.registry.state(block), ERROR)),
    );
  }

  /** Both corners are included. */
  fill(from: Vec3Like, to: Vec3Like, block: BlockLike): void {
    scoped(() => {
      const area = putArea({ min: from, max: to });
      check(c.ts_world_fill(this.writable, area, this.registry.state(block), ERROR));
    });
  }

  /** Cell i of the section becomes `palette[indices[i]]`, or `palette[0]` with no indices. */
  setSection(section: Vec3Like, palette: ArrayLike<BlockLike>, indices?: ArrayLike<number>): void {
    if (indices && indices.length !== TS_SECTION_CELLS)
      refuseArgument(`a section has ${TS_SECTION_CELLS} indices, not ${indices.length}`);
    scoped(() => {
      const states = Array.from(palette, (block) => this.registry.state(block));
      const list = putNumbers('palette', 'u32', states);
      const cells =
        indices instanceof Uint16Array ? putBytes(indices) : putNumbers('an index', 'u16', indices);
      check(
        c.ts_world_set_section(this.writable, putCell(section), list, states.length, cells, ERROR),
      );
    });
  }

  /** In a streamed world the section is missing again; otherwise it is air. */
  unloadSection(section: Vec3Like): void {
    scoped(() => check(c.ts_world_unload_section(this.writable, putCell(section), ERROR)));
  }

  override dispose(): void {
    super.dispose();
    this.registry.dispose();
  }
}
