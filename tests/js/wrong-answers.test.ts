// Each case is one that mineflayer gets wrong by itself, and is checked to be so.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import plugin from 'trueshape/mineflayer';
import { Vec3 } from 'vec3';
import { EAST, FLOOR, OfflineBot, WEST } from './support/bot';

const HALF_WIDTH = Math.fround(0.6) / 2;
const ALONG_X = new Vec3(1, 0, 0);

function corrects(name: string, check: (bot: OfflineBot) => void): void {
  test(name, () => {
    check(new OfflineBot('1.21.4', plugin));
    assert.throws(() => check(new OfflineBot('1.21.4')), assert.AssertionError);
  });
}

function assertClose(actual: number | undefined, expected: number, tolerance = 1e-9): void {
  assert.ok(Math.abs(Number(actual) - expected) <= tolerance, `${actual} is not ${expected}`);
}

for (const x of [-2, -32, -512, 1, 31, 511]) {
  corrects(`a wall at x = ${x} stops a walk`, (bot) => {
    bot.floor('stone', x).fill([x, FLOOR, -1], [x, FLOOR + 2, 1], 'stone');
    bot.entity.position.x = x < 0 ? x - 2.5 : x + 3.5;
    bot.entity.yaw = x < 0 ? EAST : WEST;
    assertClose(
      bot.hold(40, { forward: true }).x,
      x < 0 ? x - HALF_WIDTH : x + 1 + HALF_WIDTH,
      1e-6,
    );
  });
}

for (const block of ['poppy', 'torch', 'lever[face=floor]', 'wheat[age=7]']) {
  corrects(`a ray hits ${block}`, (bot) => {
    bot.floor().set([3, FLOOR, 0], block);
    // Flowers are moved about in their cell, so try across its width.
    const hit = [0.25, 0.5, 0.75]
      .map((z) => bot.world.raycast(new Vec3(0.5, FLOOR + 0.1, z), ALONG_X, 5))
      .find(Boolean);
    assert.deepEqual([hit?.name, hit?.face], [block.split('[')[0], 4]);
  });
}

corrects('a ray meets a fence at a height of 1, not 1.5', (bot) => {
  bot.floor().set([0, FLOOR, 0], 'oak_fence');
  const hit = bot.world.raycast(new Vec3(0.5, FLOOR + 3.5, 0.5), new Vec3(0, -1, 0), 5);
  assertClose(hit?.intersect.y, FLOOR + 1);
});

corrects("boxes in the ray's first cell stand where the cell is", (bot) => {
  bot.floor().set([0, FLOOR, 0], 'oak_slab');
  const hit = bot.world.raycast(new Vec3(0.5, FLOOR + 0.75, 0.5), new Vec3(0, -1, 0), 5);
  assertClose(hit?.intersect.y, FLOOR + 0.5);
});

corrects('a hit is never beyond the range', (bot) => {
  bot.floor().set([3, FLOOR, 0], 'oak_fence');
  const from = new Vec3(0.5, FLOOR + 0.5, 0.5);
  assert.equal(bot.world.raycast(from, ALONG_X, 2.875)?.name, 'oak_fence');
  assert.equal(bot.world.raycast(from, ALONG_X, 2.8), null);
});

corrects('the cursor works at a yaw and a pitch of exactly 0', (bot) => {
  bot.floor().set([0, FLOOR + 1, -1], 'stone');
  bot.entity.yaw = 0;
  assert.equal(bot.blockAtCursor()?.name, 'stone');
});

corrects('the cursor starts from the eyes', (bot) => {
  bot.floor().set([3, FLOOR + 1, 0], 'stone');
  bot.entity.pitch = 1e-12;
  assertClose(bot.blockAtCursor()?.intersect.y, FLOOR + 1.62);
  bot.hold(2, { sneak: true });
  assertClose(bot.blockAtCursor()?.intersect.y, FLOOR + 1.27, 1e-6);
});

corrects('a sneaking bot fits under a ceiling 1.5 high', (bot) => {
  bot.floor().set([2, FLOOR + 1, 0], 'oak_slab[type=top]');
  assert.ok(bot.hold(60, { forward: true, sneak: true }).x > 3.3);
});

corrects('a sneaking bot stays on a fence post', (bot) => {
  bot.floor().set([0, FLOOR, 0], 'oak_fence');
  bot.entity.position.y = FLOOR + 1.5;
  assert.equal(bot.hold(40, { forward: true, sneak: true }).y, FLOOR + 1.5);
});

for (const [block, y] of [
  ['soul_sand', FLOOR - 1],
  ['honey_block', FLOOR - 1],
  ['sweet_berry_bush[age=2]', FLOOR],
  ['powder_snow', FLOOR],
] as const) {
  corrects(`${block} slows a walk`, (bot) => {
    const free = new OfflineBot('1.21.4').floor().hold(30, { forward: true }).x;
    bot.floor().fill([-1, y, -1], [12, y, 1], block);
    const { x } = bot.hold(30, { forward: true });
    assert.ok(x > 1.5 && x < 0.7 * free, `${x} against ${free}`);
  });
}

for (const block of ['twisting_vines_plant', 'weeping_vines_plant', 'cave_vines_plant']) {
  corrects(`${block} can be climbed`, (bot) => {
    bot.floor().fill([0, FLOOR, 0], [0, FLOOR + 8, 0], block);
    assert.ok(bot.hold(40, { jump: true }).y > FLOOR + 4);
  });
}

corrects("bamboo's box depends on its position", (bot) => {
  const stops = [2, 4, 6, 8].map((x) => {
    bot.floor().fill([x, FLOOR, 0], [x, FLOOR + 1, 0], 'bamboo');
    bot.entity.position.set(x - 0.6, FLOOR, 0.5);
    return (bot.hold(10, { forward: true }).x - x).toFixed(6);
  });
  assert.ok(new Set(stops).size > 1, `${stops}`);
});
