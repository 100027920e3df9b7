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
const ticks = { all: 0, handedOver: 0 };

function Physics(registry: object, world: object) {
  const physics = original.Physics(registry, world);
  const counted = (counter: keyof typeof ticks) => {
    const { simulatePlayer } = physics;
    physics.simulatePlayer = (...values: unknown[]) => {
      ticks[counter]++;
      return simulatePlayer(...values);
    };
  };
  counted('handedOver');
  plugin(Object.assign(new EventEmitter(), { registry, physics }));
  counted('all');
  return physics;
}

let tests = 0;

function runTest(name: string, body: () => void): void {
  tests++;
  it(name, (test) => {
    const { all, handedOver } = ticks;
    body();
    test.diagnostic(`${ticks.all - all} ticks, ${ticks.handedOver - handedOver} by the original`);
  });
}

const folder = path.join(path.dirname(require.resolve('prismarine-physics')), 'test');
for (const file of readdirSync(folder).map((name) => path.join(folder, name))) {
  const load = (name: string) =>
    name === 'prismarine-physics' ? { ...original, Physics } : createRequire(file)(name);
  const run = compileFunction(readFileSync(file, 'utf8'), ['require', 'describe', 'it'], {
    filename: file,
  });
  run(load, describe, runTest);
}

it('ran the whole suite, and partly on each engine', () => {
  assert.equal(tests, 19);
  assert.ok(ticks.handedOver > 0 && ticks.all > ticks.handedOver + 100);
});
