// What befalls bots on a server, besides walking: two of them, which share a world.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, before, describe, it } from 'node:test';
import { createPlugin } from 'trueshape/mineflayer';
import { Vec3 } from 'vec3';
import { EAST, WEST } from './support/bot';
import { GROUND, type Visitor, join, releaseProcess, startServer, until } from './support/loopback';

after(releaseProcess);

// On 1.21.4 flying-squid fails to write a packet when a second player joins.
for (const version of ['1.8.8', '1.12.2', '1.16.5']) {
  describe(`two bots on a flying-squid server, ${version}`, { timeout: 300_000 }, () => {
    const shared = createPlugin({ share: true });
    let game: Awaited<ReturnType<typeof startServer>>;
    let early: Visitor, late: Visitor;
    before(async () => {
      game = await startServer(version);
      [early, late] = await Promise.all([
        join(game.server, 'early', shared),
        join(game.server, 'late'),
      ]);
      await Promise.all([early.teleport(8.5, 2.5), late.teleport(4.5, 6.5)]);
    });
    after(() => game.server._server.close());

    const ticks = async ({ bot }: Visitor, count: number) => {
      for (let i = 0; i < count; i++) await once(bot, 'physicsTick');
    };

    /** The height that the bot gains in one jump. */
    async function jump(visitor: Visitor): Promise<number> {
      const { bot } = visitor;
      let top = 0;
      const watch = () => (top = Math.max(top, bot.entity.position.y - GROUND));
      bot.on('physicsTick', watch).jumpQueued = true;
      await until('the bot has landed', () => top > 0 && bot.entity.onGround);
      bot.off('physicsTick', watch);
      return Number(top.toFixed(2));
    }

    it('takes the plugin after spawning, while it leans on a wall', async () => {
      const { bot, fill, walkUntilBlocked } = late;
      await fill([2, GROUND, 5], [2, GROUND + 2, 7], 'stone');
      await walkUntilBlocked(WEST);
      bot.loadPlugin(shared);
      assert.equal(bot.trueshape.world, early.bot.trueshape.world);
      assert.equal((await walkUntilBlocked(WEST)).x.toFixed(6), '3.300000');
    });

    it('digs the block in view, and places one', async () => {
      const { bot, player, fill } = early;
      const cell = [10, GROUND + 1, 2];
      await fill(cell, cell, 'dirt');
      await bot.look(EAST, 0, true);
      assert.equal(bot.blockAtCursor(4).name, 'dirt');
      assert.equal(bot.canSeeBlock(bot.blockAtCursor(4)), true);
      player.setGameMode(1);
      await until('it is creative', () => bot.game.gameMode === 'creative');
      await bot.dig(bot.blockAtCursor(4), true, 'raycast');
      await until('the block has gone', () => !bot.blockAtCursor(4));
      const Item = require('prismarine-item')(version);
      player.inventory.updateSlot(36, new Item(bot.registry.itemsByName.stone.id, 1));
      await until('it holds stone', () => bot.heldItem);
      await bot.placeBlock(bot.blockAt(new Vec3(10, GROUND - 1, 2)), new Vec3(0, 1, 0));
      assert.match(bot.trueshape.world.get([10, GROUND, 2]), /^minecraft:stone/);
      assert.equal((await early.walkUntilBlocked(EAST)).x.toFixed(6), '9.700000');
    });

    it('finds its way onto that block and over it', async () => {
      assert.deepEqual(await early.goto(10, GROUND + 1, 2), [10, GROUND + 1, 2]);
      assert.deepEqual(await early.goto(12, GROUND, 4), [12, GROUND, 4]);
    });

    it('is knocked back', async () => {
      const { bot, rested } = early;
      const { x } = bot.entity.position;
      const velocity = { x: -3200, y: 3200, z: 0 };
      early.player._client.write('entity_velocity', { entityId: bot.entity.id, velocity });
      await until('the bot flies', () => bot.entity.position.x < x - 1);
      await rested();
      assert.equal(bot.entity.position.y, GROUND);
    });

    it('jumps higher with Jump Boost, and with less gravity', async () => {
      const { bot, player } = late;
      const { id } = bot.registry.effectsByName.JumpBoost;
      assert.equal(await jump(late), 1.25);
      player.sendEffect(id, { amplifier: 1, whitelist: [player] });
      await until('it has the effect', () => bot.entity.effects[id]);
      assert.equal(await jump(late), 2.52);
      player.sendRemoveEffect(id, { whitelist: [player] });
      await until('it has lost the effect', () => !bot.entity.effects[id]);
      bot.physics.gravity = 0.04;
      assert.ok((await jump(late)) > 2);
      bot.physics.gravity = 0.08;
    });

    it('stays put while its physics is off', async () => {
      const { bot, rested } = late;
      bot.physicsEnabled = false;
      bot.entity.position.y += 0.5;
      await ticks(early, 3);
      assert.equal(bot.entity.position.y, GROUND + 0.5);
      bot.physicsEnabled = true;
      await until('it falls', () => bot.entity.position.y === GROUND).then(rested);
    });

    it('has had all those moves accepted', () => assert.deepEqual(game.refusals, []));

    it('leaves the shared world for another dimension', async () => {
      const { bot, player, login } = late;
      const arrived = once(bot, 'game');
      // flying-squid's own packet always names the overworld, and in newer versions is malformed.
      const world = { name: 'minecraft:the_nether', dimension: 1 };
      player._client.write('respawn', {
        ...login,
        dimension: typeof login.dimension === 'number' ? -1 : login.dimension,
        worldName: world.name,
        worldState: { ...login.worldState, ...world },
        gamemode: 0,
        previousGamemode: 0,
        copyMetadata: false,
      });
      await arrived;
      assert.notEqual(bot.trueshape.world, early.bot.trueshape.world);
      assert.equal(bot.trueshape.world.bounds(), null);
      assert.match(early.bot.trueshape.world.get([10, GROUND, 2]), /^minecraft:stone/);
    });

    it('releases its world when it ends', async () => {
      for (const { bot, quit } of [late, early]) {
        const { world } = bot.trueshape;
        await quit();
        assert.equal(bot.trueshape.world, undefined);
        assert.throws(() => world.bounds(), /disposed/);
      }
    });
  });
}
