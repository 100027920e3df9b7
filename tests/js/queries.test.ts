import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Build, FACES, KEYS, REASONS, Registry, SIGHTS, TrueshapeError, World } from 'trueshape';
import { cellBeside, rayAtBox } from 'trueshape';
import type { Players, Vec3 } from 'trueshape';
import { seeded } from './support/random';

const HALF_WIDTH = Math.fround(0.6) / 2;
const numbers = ({ x, y, z }: Vec3) => [x, y, z];
const third = (array: ArrayLike<number>, i: number) => Array.from(array).slice(3 * i, 3 * i + 3);

/** A floor whose top is at y = 0, with a fence, a slab and a wall along z = 0. */
function yard(): World {
  const world = new World('1.21.4');
  world.fill([-8, -1, -8], [8, -1, 8], 'stone');
  world.set([2, 0, 0], 'oak_fence');
  world.set([-2, 0, 0], 'oak_slab');
  world.fill([5, 0, -1], [5, 2, 1], 'stone');
  return world;
}

describe('with no world', () => {
  it('finds the cell beside each face', () => {
    assert.deepEqual(
      FACES.map((face) => numbers(cellBeside([1.5, -2, 3], face)).join()),
      ['1,-3,3', '1,-1,3', '1,-2,2', '1,-2,4', '0,-2,3', '2,-2,3'],
    );
    assert.throws(() => cellBeside([0, 0, 0], 'left' as never), /face must be one of/);
  });

  it('casts a ray at a box', () => {
    const box = [-2, 0, 0, 2, 0.5, 1] as const;
    assert.deepEqual(rayAtBox(box, [-6, 0.25, 0.5], [2, 0.25, 0.5]), {
      face: 'west',
      point: { x: -2, y: 0.25, z: 0.5 },
      distance: 4,
      inside: false,
    });
    assert.equal(rayAtBox(box, [-6, 0.75, 0.5], [2, 0.75, 0.5]), null);
    assert.throws(() => rayAtBox([0, 0, 0, 129, 1, 1], [0, 2, 0], [0, 0, 0]), TrueshapeError);
  });
});

describe('a registry', () => {
  const registry = new Registry('1.21.4');

  it('numbers states as the game does, and describes them', () => {
    const state = registry.state('oak_slab[type=top]');
    const { minStateId } = require('minecraft-data')('1.21.4').blocksByName.oak_slab;
    assert.equal(state, minStateId + 1);
    assert.equal(registry.text(state), 'minecraft:oak_slab[type=top,waterlogged=false]');
    assert.deepEqual(registry.describe(state).properties, { type: 'top', waterlogged: 'false' });
    assert.deepEqual(registry.block(state).properties.type, ['top', 'bottom', 'double']);
    assert.ok(registry.blocks().some(({ name }) => name === 'minecraft:pale_oak_door'));
    assert.equal(new Registry('1.12.2').describe('85:0').legacy, '85:0');
    assert.ok(Registry.games().includes('b1.7.3'));
  });

  it('gives boxes and outlines', () => {
    const { boxes, edges, accuracy } = registry.shape('oak_slab', { inflate: 0.5 });
    assert.deepEqual([boxes, edges.length, accuracy], [[[0, 0, 0, 1, 0.5, 1]], 12, 'exact']);
    assert.deepEqual([Math.min(...edges.flat()), Math.max(...edges.flat())], [-0.5, 1.5]);
    assert.deepEqual(registry.shape('torch', { layer: 'collision' }).boxes, []);
  });

  it('turns states, and knows the eyes', () => {
    const turned = registry.transform('oak_stairs[facing=north]', { rotate: -90 });
    assert.equal(registry.describe(turned).properties.facing, 'west');
    assert.notEqual(registry.nextRotation(turned), turned);
    assert.equal(registry.eyeHeight('sneaking').toFixed(2), '1.27');
    assert.equal(Math.round(registry.look(90, 0).x), -1);
  });

  it('takes packs as objects, text or files, and its worlds follow', () => {
    const pack = (top: number) => ({
      format: 1,
      blocks: { 'test:step': { selection: [{ boxes: [[0, 0, 0, 1, top, 1]] }] } },
    });
    const world = new World({ game: 'custom', packs: [pack(0.25)] });
    const twin = new World({ registry: world.registry });
    const top = () => twin.ray([0.5, 2, 0.5], [0.5, 0, 0.5])?.point.y;
    twin.set([0, 0, 0], 'test:step');
    assert.equal(top(), 0.25);
    world.registry.loadPack(JSON.stringify(pack(0.5)));
    assert.equal(top(), 0.5);
    world.registry.loadPack({ name: 'step.json', bytes: Buffer.from(JSON.stringify(pack(0.75))) });
    assert.equal(top(), 0.75);
  });
});

describe('single queries', () => {
  const world = yard();

  it('cast rays on either layer', () => {
    const block =
      'minecraft:oak_fence[east=false,north=false,south=false,waterlogged=false,west=false]';
    assert.deepEqual(world.ray({ x: 0, y: 0.5, z: 0.5 }, [4, 0.5, 0.5]), {
      cell: { x: 2, y: 0, z: 0 },
      state: world.registry.state(block),
      block,
      face: 'west',
      point: { x: 2.375, y: 0.5, z: 0.5 },
      distance: 2.375,
      inside: false,
      unloaded: false,
      box: 0,
    });
    const high = [
      [0, 1.25, 0.5],
      [4, 1.25, 0.5],
    ] as const;
    assert.equal(world.ray(...high, { layer: 'collision' })?.cell.y, 0);
    assert.equal(world.ray(...high, { layer: 'collision', rules: 'game' }), null);
    assert.equal(world.ray(...high), null);
    assert.equal(world.sight(...high, { layer: 'collision' }), 'blocked');
  });

  it('pass through what is ignored or filtered', () => {
    const ray = [
      [0, 0.5, 0.5],
      [9, 0.5, 0.5],
    ] as const;
    assert.equal(world.ray(...ray, { ignore: ['oak_fence[east=true]'] })?.cell.x, 5);
    const isFloored = (_: number, { x, z }: Vec3) =>
      world.ray([x + 0.1, 0.9, z + 0.1], [x + 0.1, -1, z + 0.1])?.cell.y === 0;
    assert.equal(world.ray(...ray, { filter: isFloored })?.point.x, 5);
  });

  it('move, step and find overlaps', () => {
    const { position, stepped } = world.move([-0.5, 0, 0.5], [-0.5, -0.08, 0], { onGround: true });
    assert.deepEqual([numbers(position), stepped], [[-1, 0.5, 0.5], true]);
    const stopped = world.move([-0.5, 0, 0.5], [-0.5, -0.08, 0], { onGround: true, step: 0 });
    assert.deepEqual([stopped.position.x, stopped.hitHorizontal], [-1 + HALF_WIDTH, true]);
    const [post, ...others] = world.overlap([2, 1.1, 0, 3, 2, 1]);
    assert.deepEqual([post.box, others], [[2.375, 0, 0.375, 2.625, 1.5, 0.625], []]);
    assert.equal(world.overlap([-9, -1, -9, 9, 0, 9]).length, 17 * 17);
  });

  it('verify moves, and name the obstacle', () => {
    assert.deepEqual(world.verify([0.5, 0, 3], [0.7, 0, 3]), { ok: true, unloaded: false });
    const { reason, obstacle } = world.verify([4.5, 0, 0.5], [6.5, 0, 0.5]);
    assert.deepEqual([reason, obstacle?.block], ['moved_wrongly', 'minecraft:stone']);
    const drop = [
      [0.5, 0, 3.5],
      [0.5, -3, 3.5],
    ] as const;
    assert.equal(world.verify(...drop).ok, true);
    assert.equal(world.verify(...drop, { strict: true }).reason, 'through_block');
  });

  it('tick without changing the player, and decline in water', () => {
    const start = Object.freeze({ position: Object.freeze([0.5, 3, 4.5]), velocity: [0, 0, 0] });
    assert.equal(world.tick(start, {}, { gravity: 1, verticalDrag: 0.5 }).velocity.y, -0.5);
    assert.equal(world.tick(start, { gliding: true }).outcome, 'gliding');
    world.set([0, 3, 4], 'water');
    assert.equal(world.tick(start).outcome, 'in_fluid');
  });

  it('say when a streamed world is missing a section', () => {
    const streamed = new World({ game: '1.21.4', streamed: true });
    const indices = Uint16Array.from({ length: 4096 }, (_, i) => Number(i === 0x321));
    streamed.setSection([0, 0, 0], ['air', 'stone'], indices);
    assert.equal(streamed.get([1.9, 3, 2]), 'minecraft:stone');
    assert.equal(streamed.getSection([0, 0, 0])[0x321], 1);
    assert.equal(streamed.sight([8, 8, 8], [20, 8, 8]), 'unloaded');
    streamed.unloadSection([0, 0, 0]);
    assert.deepEqual([streamed.isLoaded([1, 3, 2]), streamed.sections()], [false, []]);
  });
});

describe('queries over typed arrays equal single ones', () => {
  const world = yard();
  const random = seeded(7);
  const COUNT = 300;
  const points = (spread: number, lowest: number) =>
    Float64Array.from({ length: 3 * COUNT }, (_, i) =>
      i % 3 === 1 ? lowest + 2 * random() : spread * (random() - 0.5),
    );
  const each = (check: (i: number) => void) => Array.from({ length: COUNT }, (_, i) => check(i));
  const [from, to, motion] = [points(12, 0), points(12, -1), points(2, -1.5)];
  const flags = Uint8Array.from({ length: COUNT }, () => Number(random() < 0.5));

  it('for rays and sight', () => {
    const rays = Array.from({ length: COUNT }, (_, i) => [
      ...third(from, i),
      ...third(to, i),
    ]).flat();
    const [hits, sights] = [world.rayMany(Float64Array.from(rays)), world.sightMany(rays)];
    assert.deepEqual([...new Set(hits.hit)].sort(), [0, 1]);
    each((i) => {
      const hit = world.ray(third(from, i), third(to, i));
      assert.deepEqual([hits.hit[i], SIGHTS[sights[i]]], hit ? [1, 'blocked'] : [0, 'clear']);
      if (!hit) return;
      assert.deepEqual(
        [third(hits.cell, i), third(hits.point, i), FACES[hits.face[i]], hits.distance[i]],
        [numbers(hit.cell), numbers(hit.point), hit.face, hit.distance],
      );
    });
    assert.equal(world.rayMany([]).hit.length, 0);
  });

  it('for moves and claims', () => {
    const moves = world.moveMany({ position: from, motion, onGround: flags, sneak: flags });
    const verdicts = world.verifyMany({ from, to, onGround: flags }, { strict: true });
    assert.ok(new Set(verdicts.reason).size > 2);
    each((i) => {
      const onGround = flags[i] === 1;
      const move = world.move(third(from, i), third(motion, i), { onGround, sneak: onGround });
      assert.deepEqual(
        [third(moves.position, i), moves.onGround[i]],
        [numbers(move.position), +move.onGround],
      );
      const verdict = world.verify(third(from, i), third(to, i), { onGround, strict: true });
      assert.equal(REASONS[verdicts.reason[i]], verdict.reason ?? 'none');
    });
  });

  it('for ticks', () => {
    const yaw = Float32Array.from({ length: COUNT }, () => 360 * random());
    const keys = Uint32Array.from(flags, (flag) => KEYS.forward | (flag ? KEYS.jump : KEYS.sneak));
    let players = { position: from } as Players;
    for (let tick = 0; tick < 30; tick++) players = world.tickMany(players, { yaw, keys });
    each((i) => {
      const input = { ticks: 30, yaw: yaw[i], forward: true, jump: !!flags[i], sneak: !flags[i] };
      const [last] = world.walk({ position: third(from, i) }, [input]).slice(-1);
      assert.deepEqual(third(players.position, i), numbers(last.position));
    });
  });
});

describe('errors', () => {
  const world = yard();
  const wrong = undefined as never;
  const cases: [code: string, message: RegExp, call: () => unknown][] = [
    ['not_found', /oak_stair/, () => world.set([0, 0, 0], 'oak_stair')],
    ['not_found', /no state 1.5/, () => world.set([0, 0, 0], 1.5)],
    ['not_found', /nonsense/, () => new World('nonsense')],
    ['argument', /finite/, () => world.ray([0, NaN, 0], [1, 1, 1])],
    ['argument', /to must be/, () => world.ray([0, 0, 0], [1, 1])],
    ['argument', /motion must be/, () => world.move([0, 0, 0], wrong)],
    ['argument', /x cannot be 4294967296/, () => world.get([2 ** 32, 0, 0])],
    ['argument', /layer must be one of/, () => world.shape([0, 0, 0], { layer: 'solid' as never })],
    ['argument', /multiple of 6/, () => world.rayMany(new Float64Array(7))],
    ['argument', /motion must hold 3/, () => world.moveMany({ position: [0, 0, 0], motion: [] })],
    [
      'argument',
      /a setting must be/,
      () => world.tick({ position: [0, 0, 0] }, {}, { g: 1 } as never),
    ],
    ['argument', /must be a Registry/, () => new World({ registry: world as never })],
    ['argument', /must be a Build/, () => new Build().paste(world as never, [0, 0, 0])],
    ['argument', /game as text/, () => new World({ version: '1.8.8' } as never)],
    ['argument', /game as text/, () => new Build(1.21 as never)],
    ['argument', /packs must be/, () => new World({ packs: { format: 1 } as never })],
    ['argument', /must be an object/, () => world.ray([0, 0, 0], [1, 1, 1], 'collision' as never)],
    ['limit', /1024/, () => world.move([0, 0, 0], [5000, 0, 0])],
  ];
  for (const [code, message, call] of cases) {
    it(`${code}: ${message.source}`, () => {
      assert.throws(call, TrueshapeError);
      assert.throws(call, { code, message });
    });
  }

  it("pass a callback's exception on, however often", () => {
    const filter = () => assert.fail('from the filter');
    for (let i = 0; i < 3000; i++)
      assert.throws(() => world.ray([0, 1, 0], [0, -1, 0], { filter }), /from the filter/);
    assert.equal(world.ray([0, 1, 0], [0, -1, 0])?.distance, 1);
  });

  it('refuse a change from inside a callback', () => {
    for (const change of [() => world.set([0, 0, 0], 'stone'), () => world.dispose()]) {
      const filter = () => change() === undefined;
      assert.throws(() => world.ray([0, 1, 0], [0, -1, 0], { filter }), /change nothing/);
    }
  });
});
