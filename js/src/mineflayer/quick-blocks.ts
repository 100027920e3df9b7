// The original engine asks for about a hundred blocks in a tick, and nearly all its time goes on
// making them. For the ticks that it still has, these are the same answers at a fraction of that.
import type { Block, BlockSource, Column, SyncWorld, Vector } from './prismarine';

/** All that prismarine-physics reads of a block. Only the position is not given by the state. */
class QuickBlock implements Block {
  declare readonly position: Vector;
  declare readonly model: Block;

  constructor(position: Vector, model: Block) {
    this.position = position;
    this.model = model;
  }

  get stateId() {
    return this.model.stateId;
  }

  get type() {
    return this.model.type;
  }

  get metadata() {
    return this.model.metadata;
  }

  get shapes() {
    return this.model.shapes;
  }

  get boundingBox() {
    return this.model.boundingBox;
  }

  get isWaterlogged() {
    return this.model.isWaterlogged;
  }

  get _properties() {
    return this.model._properties;
  }

  getProperties() {
    return this.model.getProperties();
  }
}

export class QuickBlocks implements BlockSource {
  private readonly models: (Block | null | undefined)[] = [];
  /** A body spans at most two columns each way, so the lowest bit of x and z picks a slot. */
  private readonly slots = Array.from({ length: 4 }, () => ({
    isSet: false,
    x: 0,
    z: 0,
    column: undefined as Column | undefined,
  }));

  constructor(readonly world: SyncWorld) {}

  /** Call it before each tick, as columns may have come and gone. */
  forgetColumns(): this {
    for (const slot of this.slots) slot.isSet = false;
    return this;
  }

  private columnAt(x: number, z: number): Column | undefined {
    const slot = this.slots[(x & 1) | ((z & 1) << 1)];
    if (!slot.isSet || slot.x !== x || slot.z !== z) {
      slot.isSet = true;
      slot.x = x;
      slot.z = z;
      slot.column = this.world.getColumn(x, z);
    }
    return slot.column;
  }

  getBlock(point: Vector): Block | null {
    const position = point.floored();
    const { x, y, z } = position;
    if (Number.isNaN(x + y + z)) return this.world.getBlock(point);
    const column = this.columnAt(x >> 4, z >> 4);
    if (!column) return null;
    const id = column.getBlockStateId(position.set(x & 15, y, z & 15));
    const model = (this.models[id] ??= this.world.getBlock(point));
    return model && new QuickBlock(position.set(x, y, z), model);
  }
}
