import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { World } from 'trueshape';
import plugin, { Mirror, createPlugin } from 'trueshape/mineflayer';
import { Vec3 } from 'vec3';
import { judge } from '../../examples/flying-squid/check-moves';
import { EAST, FLOOR, type Keys, OfflineBot, WEST, stateId } from './support/bot';
import { seeded } from './support/random';

const newBot = (version = '1.21.4') => new OfflineBot(version, plugin).floor();
const blockIn = (bot: OfflineBot, cell: number[]) => bot.trueshape.world?.get(cell).split('[')[0];

describe('the mirror', () => {
  for (const version of ['1.8.8', '1.12.2', '1.13.2', '1.16.5', '1.17.1', '1.21.4']) {
    it(`copies, follows and unloads the columns of ${version}`, () => {
      const bot = new OfflineBot(version).set([-3, 70, 20], 'stone').set([-4, 3, 21], 'glass');
      plugin(bot);
      assert.deepEqual(bot.trueshape.world?.bounds(), {
        min: { x: -4, y: 3, z: 20 },
        max: { x: -3, y: 70, z: 21 },
      });
      assert.equal(blockIn(bot, [-4, 3, 21]), 'minecraft:glass');
      bot.set([-3, 200, 20], 'bedrock');
      assert.equal(blockIn(bot, [-3, 200, 20]), 'minecraft:bedrock');
      bot.world.setColumn(-1, 1, bot.newColumn());
      assert.equal(bot.trueshape.world?.bounds(), null);
      bot.set([-3, 200, 20], 'bedrock').world.unloadColumn(-1, 1);
      assert.equal(bot.trueshape.world?.bounds(), null);
    });
  }

  it("is up to date in the user's own listener, and below y = 0", () => {
    const bot = new OfflineBot('1.21.4');
    const seen: unknown[] = [];
    bot.world.on('blockUpdate', () => seen.push(blockIn(bot, [1, -60, 1])));
    plugin(bot);
    bot.set([1, -60, 1], 'stone');
    assert.deepEqual(seen, ['minecraft:stone']);
  });

  it('matches blocks by name when the ids are not those of our tables', () => {
    const data = require('minecraft-data')('1.20.1');
    const mirror = new Mirror({ ...data, version: { minecraftVersion: '1.21.4' } });
    const bot = new OfflineBot('1.20.1').set([0, 0, 0], 'cherry_stairs[facing=west,half=top]');
    mirror.follow(bot.world);
    assert.equal(
      mirror.world.get([0, 0, 0]),
      'minecraft:cherry_stairs[facing=west,half=top,shape=straight,waterlogged=false]',
    );
  });

  it('is released when the bot ends', () => {
    const bot = newBot();
    const { world } = bot.trueshape;
    bot.emit('end');
    assert.throws(() => world?.get([0, 0, 0]), /disposed/);
    assert.equal(bot.world.listenerCount('blockUpdate'), 0);
    assert.equal(bot.hold(3).y, FLOOR);
  });
});

describe('bots that share a world', () => {
  function pair(version = '1.21.4') {
    const shared = createPlugin({ share: true });
    return [0, 1].map(() => new OfflineBot(version, shared));
  }

  it('keep a column until the last of them unloads it', () => {
    const [first, second] = pair().map((bot) => bot.set([1, 1, 1], 'stone'));
    assert.equal(first.trueshape.world, second.trueshape.world);
    first.emit('end');
    assert.equal(blockIn(second, [1, 1, 1]), 'minecraft:stone');
    second.world.unloadColumn(0, 0);
    assert.equal(blockIn(second, [1, 1, 1]), 'minecraft:air');
  });

  it("see each other's columns, which an empty announcement does not wipe", () => {
    const [first, second] = pair();
    first.set([3, FLOOR + 1, 0], 'stone');
    assert.equal(second.blockAtCursor()?.name, 'stone');
    second.world.setColumn(0, 0, second.newColumn());
    assert.equal(second.blockAtCursor()?.name, 'stone');
  });

  for (const [version, dimension, packet] of [
    ['1.12.2', 'the_nether', { dimension: -1 }],
    ['1.16.5', 'the_nether', { worldName: 'minecraft:the_nether' }],
    ['1.21.4', 'overworld', { worldState: { name: 'minecraft:lobby' } }],
  ] as const) {
    it(`part when one goes to another world, in ${version}`, () => {
      const [first, second] = pair(version).map((bot) => bot.set([1, 1, 1], 'stone'));
      second.world.unloadColumn(0, 0);
      second.game.dimension = dimension;
      second._client.emit('respawn', packet);
      second.emit('game');
      second.set([1, 1, 1], 'netherrack');
      assert.equal(blockIn(first, [1, 1, 1]), 'minecraft:stone');
      assert.equal(blockIn(second, [1, 1, 1]), 'minecraft:netherrack');
    });
  }

  it('take the column that arrived last', () => {
    const [first, second] = pair();
    first.set([1, 1, 1], 'stone');
    const column = second.newColumn();
    column.setBlockStateId(new Vec3(1, 1, 1), stateId('1.21.4', 'glass'));
    second.world.setColumn(0, 0, column);
    assert.equal(blockIn(second, [1, 1, 1]), 'minecraft:glass');
  });
});

describe('the tick', () => {
  for (const version of ['1.8.8', '1.16.5', '1.21.4']) {
    it(`has the library's bits in ${version}, although each tick gets a new state`, () => {
      const bot = newBot(version).set([4, FLOOR - 1, 0], 'ice');
      const spans: Keys[] = [{ sneak: true }, { sprint: true, jump: true }, { sneak: true }];
      const inputs = spans.map((keys) => ({ ...keys, forward: true }));
      const held = inputs.map((keys) => ({ ...keys, ticks: 13, yaw: 270, sprintGiven: true }));
      const expected = bot.trueshape.world?.walk(bot.entity, held).at(-1);
      for (const keys of inputs) bot.hold(13, keys);
      assert.deepEqual({ ...bot.entity.position }, expected?.position);
      assert.deepEqual({ ...bot.entity.velocity }, expected?.velocity);
    });
  }

  it("is not disturbed by the pathfinder's trials", () => {
    const [probed, plain] = [newBot(), newBot()];
    for (let i = 0; i < 10; i++) {
      const trial = probed.state({ sneak: true });
      for (let tick = 0; tick < 3; tick++) probed.physics.simulatePlayer(trial, probed.blocks);
      assert.deepEqual(probed.hold(1, { forward: true }), plain.hold(1, { forward: true }));
    }
  });

  it("reads no block from the bot's world", () => {
    const bot = newBot();
    bot.world.getBlock = () => assert.fail('a block was read');
    assert.equal(bot.hold(5, { forward: true }).y, FLOOR);
  });

  it('walks in an imagined world when it is given one', () => {
    const bot = newBot();
    const stone = require('prismarine-block')('1.21.4').fromStateId(stateId('1.21.4', 'stone'), 0);
    const imagined = { getBlock: (at: Vec3) => (at.x >= 2 ? stone : bot.blockAt(at)) };
    const state = bot.state({ forward: true });
    for (let i = 0; i < 20; i++) bot.physics.simulatePlayer(state, imagined);
    assert.deepEqual([state.pos.x, state.pos.y], [2 - Math.fround(0.6) / 2, FLOOR]);
  });

  const changes: [field: string, value: number, keys: Keys][] = [
    ['gravity', 0.04, { jump: true }],
    ['airdrag', 0.9, { jump: true }],
    ['playerSpeed', 0.2, {}],
    ['sprintSpeed', 0.6, { sprint: true }],
    ['autojumpCooldown', 15, { jump: true }],
    ['airborneInertia', 0.8, { jump: true }],
    ['airborneAcceleration', 0.04, { jump: true }],
    ['defaultSlipperiness', 0.9, {}],
    ['negligeableVelocity', 0.2, {}],
  ];
  for (const [field, value, keys] of changes) {
    it(`follows a change of ${field} as the original does`, () => {
      const [ours, original, unchanged] = [newBot(), new OfflineBot('1.21.4').floor(), newBot()];
      ours.physics[field] = original.physics[field] = value;
      const ticks = field === 'airborneInertia' ? 11 : 20; // the game's also counts on the ground
      const [a, b, c] = [ours, original, unchanged].map((bot) =>
        bot.hold(ticks, { ...keys, forward: true }),
      );
      assert.ok(a.distanceTo(b) < 0.2 * a.distanceTo(c), `${a}, ${b}, ${c}`);
    });
  }

  it('takes the size and the step height that users patch', () => {
    const bot = newBot()
      .set([2, FLOOR, 0], 'stone')
      .fill([3, FLOOR, 0], [3, FLOOR + 2, 0], 'stone');
    bot.set([2, FLOOR + 2, 0], 'stone');
    Object.assign(bot.physics, { stepHeight: 1, playerHalfWidth: 0.25, playerHeight: 0.9 });
    assert.deepEqual(bot.hold(30, { forward: true }).toArray().slice(0, 2), [2.75, FLOOR + 1]);
  });

  it("counts Speed once, whether or not the server's attribute has it", () => {
    const [byEffect, byAttribute] = [newBot('1.16.5'), newBot('1.16.5')];
    const { movementSpeedAttribute, sprintingUUID } = byAttribute.physics;
    for (const bot of [byEffect, byAttribute])
      bot.entity.effects[bot.registry.effectsByName.Speed.id] = { amplifier: 1 };
    const modifiers = [
      { uuid: 'speed', amount: 0.4, operation: 2 },
      { uuid: sprintingUUID, amount: 0.3, operation: 2 },
    ];
    byAttribute.entity.attributes = { [movementSpeedAttribute]: { value: 0.1, modifiers } };
    const [a, b, plain] = [byEffect, byAttribute, newBot('1.16.5')].map(
      (bot) => bot.hold(20, { forward: true }).x - 0.5,
    );
    assert.ok(Math.abs(a / plain - 1.4) < 1e-6 && Math.abs(b / plain - 1.4) < 1e-6);
  });

  it('jumps once for jumpQueued, and reports a cobweb', () => {
    const bot = newBot().set([0, FLOOR + 2, 0], 'cobweb');
    bot.jumpQueued = true;
    assert.equal(bot.hold(1).y, FLOOR + Math.fround(0.42));
    assert.deepEqual([bot.jumpQueued, bot.jumpTicks, bot.entity.isInWeb], [false, 10, true]);
  });

  it('climbs dry scaffolding', () => {
    const bot = newBot().fill([0, FLOOR, 0], [0, FLOOR + 5, 0], 'scaffolding');
    assert.ok(bot.hold(30, { jump: true }).y > FLOOR + 3);
  });

  it('leaves swimming to the original engine', () => {
    const [ours, original] = [newBot(), new OfflineBot('1.21.4').floor()].map((bot) =>
      bot.fill([-1, FLOOR, -1], [5, FLOOR + 5, 1], 'water'),
    );
    const keys = { forward: true, jump: true };
    assert.deepEqual(ours.hold(15, keys), original.hold(15, keys));
    assert.equal(ours.entity.isInWater, true);
    for (const bot of [ours, original]) bot.fill([2, FLOOR, -1], [2, FLOOR + 5, 1], 'stone');
    assert.deepEqual(ours.hold(15, keys), original.hold(15, keys));
    assert.equal(ours.entity.isCollidedHorizontally, true);
  });

  for (const version of ['1.8.8', '1.16.5', '1.21.4']) {
    it(`swims through currents and clutter in ${version} as the original engine does`, () => {
      const random = seeded(3);
      const [ours, original] = [new OfflineBot(version, plugin), new OfflineBot(version)];
      const { water, ...others } = ours.registry.blocksByName;
      const clutter = ['stone', 'air', 'ladder', 'oak_stairs', 'lava', 'iron_trapdoor'].map(
        (name) => others[name],
      );
      for (const bot of [ours, original]) bot.fill([-4, FLOOR - 4, -4], [4, FLOOR + 4, 4], 'water');
      for (let i = 0; i < 300; i++) {
        const cell = new Vec3(
          9 * random() - 4,
          FLOOR + 9 * random() - 4,
          9 * random() - 4,
        ).floored();
        const { minStateId, maxStateId } = i % 4 ? water : clutter[(i / 4) % clutter.length];
        const id = minStateId + Math.floor(random() * (maxStateId - minStateId + 1));
        for (const bot of [ours, original]) bot.world.setBlockStateId(cell, id);
      }
      let swum = 0;
      for (let i = 0; i < 500; i++) {
        const start = new Vec3(6 * random() - 3, FLOOR + 5 * random() - 3, 6 * random() - 3);
        const [a, b] = [ours, original].map((bot) => {
          bot.entity.position = start;
          bot.entity.velocity.set(0.3, -0.2, 0.1);
          return bot.physics.simulatePlayer(bot.state({ forward: true }), bot.blocks);
        });
        const swimmer = Object.assign(ours.state({ forward: true }), { isInWater: true });
        ours.physics.simulatePlayer(swimmer, ours.blocks);
        assert.deepEqual([swimmer.pos, swimmer.vel], [a.pos, a.vel]); // by the short cut
        if (!a.isInWater) continue;
        assert.deepEqual([a.pos, a.vel], [b.pos, b.vel]);
        swum++;
      }
      assert.ok(swum > 400);
    });
  }

  it('does not enter a wall that the original engine stopped at, in 1.8', () => {
    const bot = newBot('1.8.8').set([-4, FLOOR, 0], 'water');
    bot.fill([-5, FLOOR, -1], [-5, FLOOR + 3, 1], 'stone').entity.yaw = WEST;
    bot.hold(40, { forward: true });
    assert.equal(bot.entity.isInWater, true);
    assert.ok(bot.set([-4, FLOOR, 0], 'air').hold(10, { forward: true }).x > -3.7);
  });

  for (const version of ['1.8.8', '1.12.2', '1.13.2']) {
    it(`does not enter a wall that it was put against, in ${version}`, () => {
      const bot = newBot(version).fill([1, FLOOR, -1], [1, FLOOR + 2, 1], 'stone');
      for (const [x, yaw] of [
        [2.3, WEST],
        [0.7, EAST],
      ]) {
        bot.entity.position.x = x;
        bot.entity.yaw = yaw;
        assert.ok(Math.abs(bot.hold(10, { forward: true }).x - x) < 1e-6);
      }
    });
  }

  it('lets a user clear isInWeb', () => {
    const bot = newBot().fill([0, FLOOR, 0], [9, FLOOR, 0], 'cobweb');
    bot.on('physicsTick', () => (bot.entity.isInWeb = false));
    assert.deepEqual(bot.hold(10, { forward: true }), newBot().hold(10, { forward: true }));
  });

  it('leaves a world whose blocks have no state ids to the original engine', () => {
    const cube = { type: 1, shapes: [[0, 0, 0, 1, 1, 1]] };
    const getBlock = (at: Vec3) => (at.y < FLOOR ? { ...cube, position: at.floored() } : null);
    const bot = newBot();
    assert.equal(bot.physics.simulatePlayer(bot.state(), { getBlock }).pos.y, FLOOR);
  });

  it('survives a velocity that is not a number', () => {
    const bot = newBot();
    bot.entity.velocity.x = NaN;
    assert.doesNotThrow(() => bot.hold(2));
  });
});

describe("the example's check", () => {
  it('accepts a bot that stays crouched under a ceiling, but not one that crawls into a gap', () => {
    const bot = newBot().fill([2, FLOOR + 1, 0], [3, FLOOR + 1, 0], 'oak_slab[type=top]');
    const world = bot.trueshape.world as World;
    for (let i = 0; i < 60; i++) {
      const from = bot.entity.position;
      const to = bot.hold(1, { forward: true, sneak: from.x < 2, jump: from.x > 2 });
      assert.equal(judge(world, from, to, false), undefined);
    }
    assert.ok(bot.entity.position.x > 4);
    bot.set([-2, FLOOR + 1, 0], 'stone');
    const [outside, inside] = [-0.6, -0.9].map((x) => new Vec3(x, FLOOR, 0.5));
    assert.match(judge(world, outside, inside, true) ?? '', /minecraft:stone at -2, 65, 0/);
  });
});

describe('rays', () => {
  it('give a Block with the face and point of the original', () => {
    const [ours, original] = [newBot(), new OfflineBot('1.21.4').floor()].map((bot) =>
      bot.world.raycast(new Vec3(0.5, FLOOR + 2, 0.5), new Vec3(0.6, -0.8, 0), 5),
    );
    assert.ok(ours.intersect.distanceTo(original.intersect) < 1e-12);
    assert.deepEqual(
      [ours.name, `${ours.position}`, ours.face],
      ['stone', `${original.position}`, 1],
    );
  });

  it('never tell dig that the face in view is hidden', () => {
    const bot = new OfflineBot('1.21.4').set([5000, FLOOR, 0], 'stone');
    const face = new Vec3(5000.5, FLOOR + 1, 0.5);
    const dig = (eye: Vec3) => bot.world.raycast(eye, face.minus(eye).normalize(), 5).intersect;
    const digger = Object.assign(bot, { dig });
    plugin(digger);
    const random = seeded(5);
    for (let i = 0; i < 200; i++) {
      const eye = face.offset(4 * random() - 2, 1.62, 4 * random() - 2);
      const past = eye.distanceTo(digger.dig(eye)) - eye.distanceTo(face);
      assert.ok(past >= 0 && past < 1e-5, `${past}`);
    }
  });

  it('show a matcher every cell', () => {
    const cells: number[] = [];
    const matcher = ({ position }: { position: Vec3 }) => cells.push(position.x) === 3;
    const block = newBot().world.raycast(new Vec3(0.5, FLOOR, 0.5), new Vec3(1, 0, 0), 9, matcher);
    assert.deepEqual([cells, block.name], [[0, 1, 2], 'air']);
  });

  it('use collision shapes for explosions', () => {
    const damage = (block: string) => {
      const bot = newBot().fill([2, FLOOR, -1], [2, FLOOR + 2, 1], block);
      assert.equal(bot.blockAtCursor()?.name, block === 'air' ? undefined : block);
      return bot.getExplosionDamages(bot.entity, new Vec3(4.5, FLOOR + 0.5, 0.5), 4, true);
    };
    assert.equal(damage('cobweb'), damage('air'));
    assert.ok(damage('stone') < damage('air'));
  });

  it("use a pack's shapes", () => {
    const slab = { selection: [{ boxes: [[0, 0, 0, 1, 0.5, 1]] }] };
    const packs = [{ format: 1, blocks: { 'minecraft:stone': slab } }];
    const bot = new OfflineBot('1.21.4', createPlugin({ packs })).floor();
    assert.ok(bot.trueshape.world instanceof World);
    bot.entity.pitch = -Math.PI / 2;
    assert.equal(bot.blockAtCursor().intersect.y, FLOOR - 0.5);
  });
});
