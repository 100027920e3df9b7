import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Build, Registry, World, memorySize } from 'trueshape';

const ROUNDS = 30;

function use(): Build {
  const build = new Build('1.21.4');
  build.fill([0, 0, 0], [40, 20, 40], 'oak_slab');
  build.mesh();
  build.rayMany(new Float64Array(60_000));
  assert.throws(() => Build.load(new Uint8Array(300_000)));
  const copy = Build.load(build.save('slabs.schem').files);
  build.dispose();
  return copy;
}

async function assertSteady(round: () => unknown): Promise<void> {
  for (let i = 0; i < 5; i++) await round();
  const before = memorySize();
  for (let i = 0; i < ROUNDS; i++) await round();
  assert.ok(memorySize() < before + 2 ** 20, `it grew from ${before} to ${memorySize()}`);
}

test('disposed memory is used again', () => assertSteady(() => use().dispose()));

test('so is the memory of what was dropped', () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  return assertSteady(async () => {
    use();
    for (let i = 0; i < 3; i++) await nextTurn(collect());
  });
});

test('objects may be disposed in any order, and twice', () => {
  const registry = new Registry('1.21.4');
  const world = new World({ registry });
  const build = new Build('1.21.4');
  const borrower = new World({ registry: build.registry });
  for (const gone of [registry, registry]) gone.dispose();
  build[Symbol.dispose]();
  use().dispose(); // would overwrite whatever was freed too soon
  for (const alive of [world, borrower]) {
    alive.set([0, 0, 0], 'oak_slab');
    assert.equal(alive.ray([0.5, 1, 0.5], [0.5, 0, 0.5])?.distance, 0.5);
  }
  assert.throws(() => registry.state('stone'), /has been disposed/);
  assert.throws(() => build.ray([0, 0, 0], [1, 1, 1]), /has been disposed/);
});

test('answers stay right after the memory has grown', () => {
  const world = new World('1.21.4');
  world.set([0, 0, 0], 'stone');
  const before = memorySize();
  const hits = world.rayMany(new Float64Array(6 * Math.ceil(before / 48)).fill(0.5));
  assert.ok(memorySize() > before && hits.hit.every(Boolean));
  assert.equal(world.ray([0.5, 3, 0.5], [0.5, 0, 0.5])?.distance, 2);
});

test('a tick reads the player that it is given, even if a getter grows the memory', () => {
  const world = new World('1.21.4');
  world.tick({ position: [10.5, 0, 10.5] });
  const before = memorySize();
  const player = {
    get position() {
      if (memorySize() === before) world.sightMany(new Float64Array(6 * Math.ceil(before / 48)));
      return [-5.5, 7, -5.5];
    },
  };
  assert.deepEqual(world.tick(player).position, { x: -5.5, y: 7, z: -5.5 });
  assert.ok(memorySize() > before);
});
