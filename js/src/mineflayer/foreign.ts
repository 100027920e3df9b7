// `simulatePlayer` takes any object with `getBlock` as its world, and users pass imagined ones.
import { type Vec3, World } from 'trueshape';
import type { Block, BlockSource, Bot, Physics, PlayerState, Vector } from './prismarine';
import type { States } from './states';

/**
 * mineflayer and the pathfinder each wrap `bot.blockAt` in an object of their own. Such a wrapper
 * hands on the position and hands back the block without looking at either, and this tries that.
 */
export function showsOwnWorld(bot: Bot, source: BlockSource): boolean {
  if (source === bot.world) return true;
  let looked = false;
  const sealed = () => new Proxy({}, { get: () => void (looked = true) });
  const position = sealed() as Vector;
  const block = sealed() as Block;
  const { blockAt } = bot;
  bot.blockAt = (asked) => (asked === position ? block : null);
  try {
    return source.getBlock(position) === block && !looked;
  } catch {
    return false;
  } finally {
    bot.blockAt = blockAt;
  }
}

/** In blocks: more than a jump, a step or a sprint adds to a tick, plus the cell of a neighbour. */
const MARGIN = 2;
const MOST_CELLS = 20000;

/**
 * A world with the blocks that this tick can touch, or nothing if they are too many to read or one
 * of them has no state id.
 */
export function copySurroundings(
  source: BlockSource,
  { pos, vel }: PlayerState,
  { playerHalfWidth, playerHeight }: Physics,
  states: States,
): World | undefined {
  const span = (at: number, motion: number, below: number, above: number) => [
    Math.floor(at + Math.min(motion, 0) - below - MARGIN),
    Math.floor(at + Math.max(motion, 0) + above + MARGIN),
  ];
  const [x0, x1] = span(pos.x, vel.x, playerHalfWidth, playerHalfWidth);
  const [y0, y1] = span(pos.y, vel.y, 0, playerHeight);
  const [z0, z1] = span(pos.z, vel.z, playerHalfWidth, playerHalfWidth);
  if (!((x1 - x0) * (y1 - y0) * (z1 - z0) <= MOST_CELLS)) return undefined;
  const found: [cell: Vec3, id: number][] = [];
  for (let y = y0; y <= y1; y++) {
    for (let z = z0; z <= z1; z++) {
      for (let x = x0; x <= x1; x++) {
        const block = source.getBlock(pos.clone().set(x, y, z));
        if (block && typeof block.stateId !== 'number') return undefined;
        if (block?.stateId) found.push([{ x, y, z }, block.stateId]);
      }
    }
  }
  const world = new World({ registry: states.registry });
  for (const [cell, id] of found) world.set(cell, states.translate(id));
  return world;
}
