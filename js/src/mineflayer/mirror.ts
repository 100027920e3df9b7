import { type PackLike, type Vec3, World } from 'trueshape';
import type { Block, Column, Emitter, GameData, SyncWorld } from './prismarine';
import { States } from './states';

const SIDE = 16;
const DEFAULT_HEIGHT = 256;

/** A column that at least one source has loaded. */
interface Held {
  x: number;
  z: number;
  /** The heights of the sections that have been written. */
  sections: Set<number>;
  sources: Set<SyncWorld>;
}

const keyOf = (x: number, z: number) => `${x},${z}`;

/** Keeps a `World` equal to one prismarine-world, or to the union of several views of one place. */
export class Mirror {
  readonly world: World;
  /** @internal Counts the events of its sources. */
  changes = 0;
  private readonly states: States;
  private readonly columns = new Map<string, Held>();
  private readonly followed = new Map<SyncWorld, () => void>();
  private readonly indices = new Uint16Array(SIDE ** 3);

  /** `data` is a prismarine-registry, such as `bot.registry` or flying-squid's `serv.registry`. */
  constructor(data: GameData, options?: { packs?: readonly PackLike[] });
  /** @internal */
  constructor(states: States);
  constructor(data: GameData | States, { packs }: { packs?: readonly PackLike[] } = {}) {
    this.states = data instanceof States ? data : new States(data, packs);
    this.world = new World({ registry: this.states.registry });
  }

  get sourceCount(): number {
    return this.followed.size;
  }

  /** Copies a prismarine-world, synchronous or not, and follows its events from now on. */
  follow(world: object): void {
    const source = syncView(world);
    if (this.followed.has(source)) return;
    const update = (_old: Block, { position }: Block) =>
      this.setBlock(position, source.getBlockStateId(position));
    // Columns are announced by the asynchronous world whichever is used, but blocks are not.
    const listeners: [Emitter, string, (...values: never[]) => void][] = [
      [source.async, 'chunkColumnLoad', ({ x, z }: Vec3) => this.load(source, x / SIDE, z / SIDE)],
      [
        source.async,
        'chunkColumnUnload',
        ({ x, z }: Vec3) => this.unload(source, keyOf(x / SIDE, z / SIDE)),
      ],
      [source.async, 'blockUpdate', update],
      [source, 'blockUpdate', update],
    ];
    // They go first, so that the user's listeners find the change already made.
    for (const [emitter, event, listener] of listeners) emitter.prependListener(event, listener);
    this.followed.set(source, () => {
      for (const [emitter, event, listener] of listeners) emitter.off(event, listener);
    });
    for (const { chunkX, chunkZ } of source.getColumns())
      this.load(source, Number(chunkX), Number(chunkZ));
  }

  /** Drops the columns that no other source has. */
  unfollow(world: object): void {
    const source = syncView(world);
    this.followed.get(source)?.();
    this.followed.delete(source);
    for (const key of this.columns.keys()) this.unload(source, key);
  }

  dispose(): void {
    for (const stop of this.followed.values()) stop();
    this.followed.clear();
    this.columns.clear();
    this.world.dispose();
  }

  /** @internal The block as prismarine-world gives it, from the first source that has it. */
  blockAt(position: Block['position'], state: number, first: SyncWorld): Block | null {
    for (const source of [first, ...this.followed.keys()]) {
      const block = source.getBlock(position);
      if (block && this.states.translate(block.stateId) === state) return block;
    }
    return first.getBlock(position);
  }

  private setBlock(cell: Vec3, id: number): void {
    this.changes++;
    const held = this.columns.get(keyOf(cell.x >> 4, cell.z >> 4));
    if (!held) return;
    held.sections.add(cell.y >> 4);
    this.world.set(cell, this.states.translate(id));
  }

  private load(source: SyncWorld, x: number, z: number): void {
    this.changes++;
    const column = source.getColumn(x, z);
    if (!column) return;
    const key = keyOf(x, z);
    const held: Held = this.columns.get(key) ?? { x, z, sections: new Set(), sources: new Set() };
    this.columns.set(key, held);
    const { minY = 0, worldHeight = DEFAULT_HEIGHT } = column;
    const heights = Array.from({ length: worldHeight / SIDE }, (_, i) => minY / SIDE + i);
    const isJoining = !held.sources.has(source);
    held.sources.add(source);
    // A light packet can announce an empty column, which must not wipe what another source holds.
    if (isJoining && heights.every((y) => uniformState(column, y) === 0)) return;
    for (const y of heights) this.copySection(held, column, y);
  }

  private copySection({ x, z, sections }: Held, column: Column, y: number): void {
    const uniform = uniformState(column, y);
    if (uniform === 0 && !sections.has(y)) return;
    const ids = uniform === undefined ? readSection(column, y, this.indices) : [uniform];
    const palette = ids.map((id) => this.states.translate(id));
    this.world.setSection({ x, y, z }, palette, ids.length > 1 ? this.indices : undefined);
    sections.add(y);
  }

  private unload(source: SyncWorld, key: string): void {
    this.changes++;
    const held = this.columns.get(key);
    if (!held?.sources.delete(source) || held.sources.size > 0) return;
    for (const y of held.sections) this.world.unloadSection({ x: held.x, y, z: held.z });
    this.columns.delete(key);
  }
}

const syncView = (world: { sync?: SyncWorld }) => world.sync ?? (world as SyncWorld);

/** The state that fills a section, if that can be told without reading its cells. */
function uniformState({ sections, minY = 0 }: Column, y: number): number | undefined {
  const section = sections?.[y - minY / SIDE];
  return sections && !section ? 0 : section?.data?.value;
}

/** Fills `indices`, and returns the state ids that they stand for. */
function readSection(column: Column, y: number, indices: Uint16Array): number[] {
  const palette = new Map<number, number>();
  const cell = { x: 0, y: 0, z: 0 };
  // A column of 1.8 needs a real Vec3, but its sections do not.
  const section = column.sections?.[y];
  const [reader, bottom] = section?.getBlockStateId ? [section as Column, 0] : [column, y * SIDE];
  let lastId = -1;
  let index = 0;
  for (let i = 0; i < indices.length; i++) {
    cell.x = i & 15;
    cell.z = (i >> 4) & 15;
    cell.y = bottom + (i >> 8);
    const id = reader.getBlockStateId(cell) ?? 0;
    if (id !== lastId) palette.set((lastId = id), (index = palette.get(id) ?? palette.size));
    indices[i] = index;
  }
  return [...palette.keys()];
}
