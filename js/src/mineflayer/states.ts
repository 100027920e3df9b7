import { type PackLike, Registry } from 'trueshape';
import type { BlockData, GameData } from './prismarine';

/** The last property varies fastest, and a switch lists true first. */
function stateText({ name, states = [] }: BlockData, index: number): string {
  const pairs = [...states].reverse().map(({ name, type, num_values: count, values }) => {
    const value = index % count;
    index = Math.floor(index / count);
    return `${name}=${values?.[value] ?? (type === 'bool' ? value === 0 : value)}`;
  });
  return pairs.length > 0 ? `${name}[${pairs.join()}]` : name;
}

/** Turns a bot's state ids into ours. They differ if its game is newer than our tables. */
export class States {
  readonly registry: Registry;
  /** Whether the game is older than 1.13. */
  readonly isLegacy: boolean;
  private readonly known = new Map<number, number>();

  constructor(
    private readonly data: GameData,
    packs?: readonly PackLike[],
  ) {
    this.registry = new Registry({ game: data.version.minecraftVersion, packs });
    this.isLegacy = this.registry.describe('stone').legacy !== undefined;
  }

  translate(id: number): number {
    let state = this.known.get(id);
    if (state === undefined) this.known.set(id, (state = this.lookUp(id)));
    return state;
  }

  private lookUp(id: number): number {
    const { registry } = this;
    const block = this.data.blocksByStateId[id];
    const text = this.isLegacy ? `${id >> 4}:${id & 15}` : block && this.nameOf(block, id);
    const found = typeof text === 'string' ? registry.match(text) : text;
    return found ?? registry.state(block?.boundingBox === 'block' ? 'stone' : 'air');
  }

  /** The id itself, if our table numbers the block's states in the same way. */
  private nameOf(block: BlockData, id: number): string | number {
    const { name, minStateId = id, maxStateId = id } = block;
    const ours = id < this.registry.stateCount ? this.registry.block(id) : undefined;
    const agrees =
      ours?.name === `minecraft:${name}` &&
      ours.firstState === minStateId &&
      ours.stateCount === maxStateId - minStateId + 1;
    return agrees ? id : stateText(block, id - minStateId);
  }
}
