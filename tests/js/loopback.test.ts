import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, afterEach, before, describe, it } from 'node:test';
import { Vec3 } from 'vec3';
import { EAST, WEST, stateId } from './support/bot';
import { hostsTried, releaseProcess, startLoopback, until } from './support/loopback';

const GROUND = 5;
const HALF_WIDTH = Math.fround(0.6) / 2;

after(releaseProcess);

for (const version of ['1.21.4', '1.16.5']) {
  describe(`a bot on a flying-squid server, ${version}`, { timeout: 300_000 }, () => {
    let game: Awaited<ReturnType<typeof startLoopback>>;
    before(async () => void (game = await startLoopback(version)));
    afterEach(() => game.bot.clearControlStates());
    after(() => game.stop());

    const agreed = () =>
      until('the server has the bot where it is', () =>
        game.server.players[0].position.equals(game.bot.entity.position),
      );

    async function teleport(x: number, z: number): Promise<void> {
      const { server, bot } = game;
      const target = new Vec3(x, GROUND, z);
      await server.players[0].teleport(target.clone());
      await until('the bot has arrived', () => bot.entity.position.equals(target));
      await until('it stands', () => bot.entity.onGround && bot.blockAt(target));
    }

    async function fill(from: number[], to: number[], block: string): Promise<void> {
      const { server, bot } = game;
      const id = stateId(version, block);
      for (let x = from[0]; x <= to[0]; x++) {
        for (let y = from[1]; y <= to[1]; y++) {
          for (let z = from[2]; z <= to[2]; z++)
            await server.setBlock(server.overworld, new Vec3(x, y, z), id);
        }
      }
      const last = new Vec3(to[0], to[1], to[2]);
      await until(`the bot sees the ${block}`, () => bot.blockAt(last)?.stateId === id);
    }

    async function walkUntilBlocked(yaw: number): Promise<Vec3> {
      const { bot } = game;
      await bot.look(yaw, 0, true);
      bot.setControlState('forward', true);
      await until('the bot meets a wall', () => bot.entity.isCollidedHorizontally);
      for (let i = 0; i < 5; i++) await once(bot, 'physicsTick');
      bot.clearControlStates();
      await until('the bot rests', () => !bot.entity.isCollidedHorizontally);
      await agreed();
      return bot.entity.position;
    }

    it('climbs stairs without jumping', async () => {
      await teleport(3.5, 2.5);
      await fill([5, GROUND, 2], [5, GROUND, 2], 'oak_stairs[facing=east]');
      await fill([6, GROUND + 1, 2], [6, GROUND + 1, 2], 'oak_stairs[facing=east]');
      await fill([7, GROUND + 1, 2], [7, GROUND + 1, 2], 'stone');
      await fill([8, GROUND + 2, 2], [8, GROUND + 3, 2], 'stone');
      const { x, y } = await walkUntilBlocked(EAST);
      assert.deepEqual([x, y], [8 - HALF_WIDTH, GROUND + 2]);
    });

    it('stops at a wall at x = 1', async () => {
      await teleport(3.5, 6.5);
      await fill([1, GROUND, 5], [1, GROUND + 2, 7], 'stone');
      assert.equal((await walkUntilBlocked(WEST)).x, 2 + HALF_WIDTH);
    });

    it('aims at a lever, and sees it go', async () => {
      const { bot } = game;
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
      const { bot } = game;
      const { Movements, goals } = require('mineflayer-pathfinder');
      await teleport(8.5, 10.5);
      await fill([10, GROUND, 9], [10, GROUND + 2, 11], 'stone');
      await fill([12, GROUND, 9], [14, GROUND, 12], 'stone');
      bot.pathfinder.setMovements(Object.assign(new Movements(bot), { canDig: false }));
      Object.assign(bot.pathfinder, { thinkTimeout: 60_000, tickTimeout: 60_000 });
      await bot.pathfinder.goto(new goals.GoalBlock(13, GROUND + 1, 10));
      bot.pathfinder.setGoal(null); // a goto can end with its goal still set
      await until('the bot rests', () => {
        const { onGround, velocity } = bot.entity;
        return onGround && velocity.x === 0 && velocity.z === 0;
      });
      assert.deepEqual(bot.entity.position.floored().toArray(), [13, GROUND + 1, 10]);
      await agreed();
    });

    it('has had all those moves accepted', () => assert.deepEqual(game.refusals, []));

    it('is refused a jump through a wall, and sent back', async () => {
      const { bot, refusals } = game;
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
