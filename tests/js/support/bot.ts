// A bot with no server: mineflayer's own world, physics, cursor and explosions, ticked by hand.
import { EventEmitter } from 'node:events';
import { Vec3 } from 'vec3';

const { Physics, PlayerState } = require('prismarine-physics');

export const EAST = -Math.PI / 2;
export const WEST = Math.PI / 2;
export const FLOOR = 64;

export type Keys = Partial<Record<string, boolean>>;

/** The game's state id for text such as `lever[face=floor]`, by prismarine-block alone. */
export function stateId(version: string, text: string): number {
  const [name, ...pairs] = text.split(/[[\],]/).filter(Boolean);
  const Block = require('prismarine-block')(version);
  const { id, defaultState } = require('minecraft-data')(version).blocksByName[name];
  if (pairs.length === 0) return defaultState;
  const given = Object.fromEntries(pairs.map((pair) => pair.split('=')));
  const properties = { ...Block.fromStateId(defaultState, 0).getProperties(), ...given };
  return Block.fromProperties(id, properties, 0).stateId;
}

export class OfflineBot extends EventEmitter {
  readonly registry;
  readonly world;
  readonly physics;
  readonly _client = new EventEmitter();
  readonly game = { dimension: 'overworld' };
  readonly inventory = { slots: [] as { name: string }[] };
  readonly entity = {
    position: new Vec3(0.5, FLOOR, 0.5),
    velocity: new Vec3(0, -0.0784000015258789, 0),
    onGround: true,
    yaw: EAST,
    pitch: 0,
    height: 1.8,
    eyeHeight: 1.62,
    effects: {} as Record<number, { amplifier: number }>,
    attributes: undefined as object | undefined,
    isInWater: false,
    isInWeb: false,
    isCollidedHorizontally: false,
  };
  /** mineflayer often keeps the name that it had at login. */
  readonly _getDimensionName = () => 'minecraft:overworld';
  jumpTicks = 0;
  jumpQueued = false;
  blockAt = (position: Vec3) => this.world.getBlock(position);
  /** What mineflayer hands to its physics. */
  readonly blocks = { getBlock: (position: Vec3) => this.blockAt(position) };
  declare blockAtCursor: (range?: number) => ReturnType<OfflineBot['blockAt']>;
  declare getExplosionDamages: (entity: object, at: Vec3, power: number, raw: true) => number;
  declare trueshape: import('trueshape/mineflayer').BotExtension;

  constructor(
    readonly version: string,
    plugin?: (bot: object) => void,
  ) {
    super();
    this.registry = require('minecraft-data')(version);
    this.world = new (require('prismarine-world')(version))().sync;
    this.physics = Physics(this.registry, this.blocks);
    require('mineflayer/lib/plugins/ray_trace')(this);
    require('mineflayer/lib/plugins/explosion')(this);
    plugin?.(this);
  }

  newColumn() {
    return new (require('prismarine-chunk')(this.version))();
  }

  fill(from: number[], to: number[], block: string): this {
    const id = stateId(this.version, block);
    for (let x = from[0]; x <= to[0]; x++) {
      for (let z = from[2]; z <= to[2]; z++) {
        if (!this.world.getColumn(x >> 4, z >> 4))
          this.world.setColumn(x >> 4, z >> 4, this.newColumn());
        for (let y = from[1]; y <= to[1]; y++) this.world.setBlockStateId(new Vec3(x, y, z), id);
      }
    }
    return this;
  }

  set(cell: number[], block: string): this {
    return this.fill(cell, cell, block);
  }

  /** A strip of ground along x, centred on `x`. */
  floor(block = 'stone', x = 0): this {
    return this.fill([x - 12, FLOOR - 1, -1], [x + 12, FLOOR - 1, 1], block);
  }

  state(keys: Keys = {}) {
    const names = ['forward', 'back', 'left', 'right', 'jump', 'sprint', 'sneak'];
    return new PlayerState(this, Object.fromEntries(names.map((name) => [name, !!keys[name]])));
  }

  /** Ticks as mineflayer does, and returns the position. */
  hold(ticks: number, keys: Keys = {}): Vec3 {
    for (let i = 0; i < ticks; i++) {
      this.physics.simulatePlayer(this.state(keys), this.blocks).apply(this);
      this.emit('physicsTick');
    }
    return this.entity.position;
  }
}
