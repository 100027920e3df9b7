import assert from 'node:assert/strict';
import { after, afterEach, before, describe, it } from 'node:test';
import plugin from 'trueshape/mineflayer';
import { Vec3 } from 'vec3';
import { EAST, WEST } from './support/bot';
import {
  GROUND,
  type Visitor,
  hostsTried,
  join,
  releaseProcess,
  startServer,
  until,
} from './support/loopback';

const HALF_WIDTH = Math.fround(0.6) / 2;

/** As in the game, the last bit of where a walk stops depends on every tick before. */
function assertStoppedAt(actual: number, expected: number): void {
  assert.ok(Math.abs(actual - expected) < 1e-12, `stopped at ${actual}, not at ${expected}`);
}

after(releaseProcess);

for (const version of ['1.21.4', '1.16.5']) {
  describe(`a bot on a flying-squid server, ${version}`, { timeout: 300_000 }, () => {
    let game: Awaited<ReturnType<typeof startServer>>;
    let walker: Visitor;
    before(async () => {
      game = await startServer(version);
      walker = await join(game.server, 'walker', plugin);
    });
    afterEach(() => walker.bot.clearControlStates());
    after(() => walker.quit().then(() => game.server._server.close()));

    it('climbs stairs without jumping', async () => {
      const { teleport, fill, walkUntilBlocked } = walker;
      await teleport(3.5, 2.5);
      await fill([5, GROUND, 2], [5, GROUND, 2], 'oak_stairs[facing=east]');
      await fill([6, GROUND + 1, 2], [6, GROUND + 1, 2], 'oak_stairs[facing=east]');
      await fill([7, GROUND + 1, 2], [7, GROUND + 1, 2], 'stone');
      await fill([8, GROUND + 2, 2], [8, GROUND + 3, 2], 'stone');
      const { x, y } = await walkUntilBlocked(EAST);
      assertStoppedAt(x, 8 - HALF_WIDTH);
      assert.equal(y, GROUND + 2);
    });

    it('stops at a wall at x = 1', async () => {
      const { teleport, fill, walkUntilBlocked } = walker;
      await teleport(3.5, 6.5);
      await fill([1, GROUND, 5], [1, GROUND + 2, 7], 'stone');
      assertStoppedAt((await walkUntilBlocked(WEST)).x, 2 + HALF_WIDTH);
    });

    it('aims at a lever, and sees it go', async () => {
      const { bot, teleport, fill } = walker;
      const lever = [4, GROUND, 10];
      await teleport(2.5, 10.5);
      await fill(lever, lever, 'lever[face=floor]');
      await bot.lookAt(new Vec3(4.5, GROUND + 0.2, 10.5), true);
      const block = bot.blockAtCursor(5);
      assert.deepEqual([block.name, block.position.toArray()], ['lever', lever]);
      await fill(lever, lever, 'air');
      assert.equal(bot.trueshape.world.get(lever), 'minecraft:air');
      assert.equal(bot.blockAtCursor(5).name, 'grass_block');
    });

    it('completes a goto over a ledge and round a wall', async () => {
      const { teleport, fill, goto } = walker;
      await teleport(8.5, 10.5);
      await fill([10, GROUND, 9], [10, GROUND + 2, 11], 'stone');
      await fill([12, GROUND, 9], [14, GROUND, 12], 'stone');
      assert.deepEqual(await goto(13, GROUND + 1, 10), [13, GROUND + 1, 10]);
    });

    it('has had all those moves accepted', () => assert.deepEqual(game.refusals, []));

    it('is refused a jump through a wall, and sent back', async () => {
      const { bot, teleport, agreed } = walker;
      const { refusals } = game;
      await teleport(2.5, 6.5);
      bot.entity.position.set(0.5, GROUND + 0.42, 6.5);
      await until('the move is refused', () => refusals.length > 0);
      assert.match(refusals[0], /walker: moved_wrongly, [\d.]+ into minecraft:stone at 1, \d, 6$/);
      await until('the bot is back', () => bot.entity.position.x === 2.5);
      await agreed();
    });

    it('has reached no other host', () => {
      assert.deepEqual([...new Set(hostsTried)], ['127.0.0.1']);
    });
  });
}
