// Runs the tests that ship with prismarine-physics, unchanged, on the plugin's tick.
import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { describe, it } from 'node:test';
import { compileFunction } from 'node:vm';
import plugin from 'trueshape/mineflayer';

const original = require('prismarine-physics');
const ticks = { ours: 0, handedOver: 0 };

interface Block {
  type: number;
  name: string;
  isWaterlogged?: boolean;
}
interface Blocks {
  getBlock(position: object): Block;
}

/** The suite's scaffolding is in its first state, which is waterlogged. */
function dried(
  world: Blocks,
  registry: { blocksByName: Record<string, { defaultState: number }> },
) {
  const { fromStateId } = require('prismarine-block')(registry);
  return {
    getBlock(position: object) {
      const block = world.getBlock(position);
      if (!block.isWaterlogged) return block;
      return Object.assign(fromStateId(registry.blocksByName[block.name].defaultState), {
        position,
      });
    },
  };
}

const physicsFor = (isDry: boolean) => (registry: Parameters<typeof dried>[1], world: Blocks) => {
  const physics = original.Physics(registry, world);
  const { simulatePlayer: theirs } = physics;
  physics.simulatePlayer = (state: Record<string, unknown>, blocks: Blocks) => {
    const glides = state.elytraFlying;
    theirs(state, blocks);
    assert.ok(glides || state.isInWater || state.isInLava, 'a tick on land was handed over');
    ticks.handedOver++;
    ticks.ours--;
  };
  plugin(Object.assign(new EventEmitter(), { registry, physics }));
  const { simulatePlayer: ours } = physics;
  physics.simulatePlayer = (state: object, blocks: Blocks) => {
    ticks.ours++;
    return ours(state, isDry ? dried(blocks, registry) : blocks);
  };
  return physics;
};

const folder = path.join(path.dirname(require.resolve('prismarine-physics')), 'test');

/** Returns the number of tests. */
function runFile(name: string, isDry: boolean): number {
  let tests = 0;
  const runTest = (title: string, body: () => void) => {
    tests++;
    it(title, (test) => {
      Object.assign(ticks, { ours: 0, handedOver: 0 });
      body();
      test.diagnostic(`${ticks.ours} ticks by trueshape, ${ticks.handedOver} by the original`);
      if (isDry) assert.equal(ticks.handedOver, 0);
    });
  };
  const file = path.join(folder, name);
  const engine = { ...original, Physics: physicsFor(isDry) };
  const load = (id: string) => (id === 'prismarine-physics' ? engine : createRequire(file)(id));
  const run = compileFunction(readFileSync(file, 'utf8'), ['require', 'describe', 'it'], {
    filename: file,
  });
  run(load, (_title: string, body: () => void) => body(), runTest);
  return tests;
}

describe('as it is', () => {
  const counts = readdirSync(folder).map((name) => runFile(name, false));
  it('has 19 tests', () => assert.deepEqual(counts, [1, 12, 6]));
});

describe('with dry scaffolding', () => void runFile('scaffolding.test.js', true));
