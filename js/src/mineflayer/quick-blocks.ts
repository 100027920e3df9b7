// The original engine asks for about a hundred blocks in a tick, and nearly all its time goes on
// making them. For the ticks that it still has, these are the same answers at a fraction of that.
import type { Mirror } from './mirror';
import type { Block, BlockSource, Column, SyncWorld, Vector } from './prismarine';

/** A cell's place in the cache is its position within a cube of 8 by 8 by 8. */
const slotOf = (x: number, y: number, z: number) => ((y & 7) << 6) | ((z & 7) << 3) | (x & 7);
const SLOTS = 512;
/** Old versions test from 0.4 above the feet, and a source's surface is 1/9 below its cell's top. */
const WAIST = 0.6;

/** All that prismarine-physics reads of a block. Only the position is not given by the state. */
class QuickBlock implements Block {
  declare readonly position: Vector;
  declare readonly model: Block;
  declare readonly type: number;
  declare readonly metadata: number;
  declare readonly shapes: number[][];
  declare readonly boundingBox: string;
  declare readonly isWaterlogged: boolean;

  constructor(model: Block, position: Vector) {
    this.position = position;
    this.model = model;
    this.type = model.type;
    this.metadata = model.metadata;
    this.shapes = model.shapes;
    this.boundingBox = model.boundingBox;
    this.isWaterlogged = model.isWaterlogged === true;
  }

  get stateId(): number {
    return this.model.stateId;
  }

  get _properties(): object {
    return this.model._properties;
  }

  getProperties(): object {
    return this.model.getProperties();
  }
}

export class QuickBlocks implements BlockSource {
  private readonly models = new Map<number, Block>();
  private readonly cache = new Array<QuickBlock | null>(SLOTS).fill(null);
  private readonly cells = new Float64Array(3 * SLOTS).fill(NaN);
  private last: { x: number; z: number; column: Column | undefined } | undefined;
  private changes = 0;

  constructor(
    private readonly world: SyncWorld,
    readonly mirror: Mirror,
  ) {}

  /** Call it before each tick. */
  refreshed(): this {
    const { changes } = this.mirror;
    if (changes === this.changes) return this;
    this.cells.fill(NaN);
    this.last = undefined;
    this.changes = changes;
    return this;
  }

  getBlock(point: Vector): Block | null {
    return this.blockIn(Math.floor(point.x), Math.floor(point.y), Math.floor(point.z), point);
  }

  /** If so, every version has a standing player in a fluid, and our tick need not be asked. */
  isWaistDeep(feet: Vector): boolean {
    const block = this.blockIn(
      Math.floor(feet.x),
      Math.floor(feet.y + WAIST),
      Math.floor(feet.z),
      feet,
    );
    return block?.metadata === 0 && block.model.name === 'water';
  }

  /** `like` lends its class to the block's position. */
  private blockIn(x: number, y: number, z: number, like: Vector): QuickBlock | null {
    const slot = slotOf(x, y, z);
    const { cells } = this;
    if (cells[3 * slot] === x && cells[3 * slot + 1] === y && cells[3 * slot + 2] === z)
      return this.cache[slot];
    cells[3 * slot] = x;
    cells[3 * slot + 1] = y;
    cells[3 * slot + 2] = z;
    return (this.cache[slot] = this.read(like.clone(), x, y, z));
  }

  private columnAt(x: number, z: number): Column | undefined {
    const { last } = this;
    if (last?.x === x && last.z === z) return last.column;
    this.last = { x, z, column: this.world.getColumn(x, z) };
    return this.last.column;
  }

  private read(position: Vector, x: number, y: number, z: number): QuickBlock | null {
    const column = this.columnAt(Math.floor(x / 16), Math.floor(z / 16));
    if (!column) return null;
    const id = column.getBlockStateId(position.set(x & 15, y, z & 15));
    position.set(x, y, z);
    let model = this.models.get(id);
    if (!model) this.models.set(id, (model = this.world.getBlock(position) as Block));
    return new QuickBlock(model, position);
  }
}
