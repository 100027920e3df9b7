// A real flying-squid server and a real mineflayer bot, in this process and on 127.0.0.1 alone.
import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Vec3 } from 'vec3';
import { checkMoves } from '../../../examples/flying-squid/check-moves';
import { localSettings } from '../../../examples/flying-squid/settings';
import { stateId } from './bot';

export const GROUND = 5;
const HOST = '127.0.0.1';
const PATIENCE_MS = 60_000;

/** The host of every connection that this process has tried. Only those to HOST are made. */
export const hostsTried: string[] = [];
const sockets: net.Socket[] = [];
const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (this: net.Socket, ...values: unknown[]) {
  const [first, second] = values.flat();
  const host = String((first as { host?: string })?.host ?? second);
  hostsTried.push(host);
  if (host !== HOST) throw new Error(`a test tried to reach ${host}`);
  sockets.push(this);
  return connect.apply(this, values as Parameters<typeof connect>);
};

// flying-squid never clears some of its timers, which would keep the process alive.
const intervals: NodeJS.Timeout[] = [];
const startInterval = setInterval;
globalThis.setInterval = ((...values: Parameters<typeof setInterval>) => {
  intervals.push(startInterval(...values));
  return intervals.at(-1);
}) as typeof setInterval;

export function releaseProcess(): void {
  intervals.forEach(clearInterval);
  for (const socket of sockets) socket.destroy(); // those of a test that failed
  process.stdin.destroy();
}

/** Waits for a state rather than for a time, so that a busy machine only makes a test slower. */
export async function until(what: string, holds: () => unknown): Promise<void> {
  for (let waited = 0; !holds(); waited += 20) {
    if (waited > PATIENCE_MS) throw new Error(`gave up waiting until ${what}`);
    await sleep(20);
  }
}

export async function startServer(version: string) {
  // Both ends load this data on first use, which on a busy machine outlasts the start-up limit.
  require('prismarine-registry')(version);
  const server = require('flying-squid').createMCServer({
    ...localSettings(version, 0),
    noConsoleOutput: true,
    kickTimeout: 10 * PATIENCE_MS,
    debug: () => undefined, // without this it swallows uncaught errors
  });
  const refusals: string[] = [];
  checkMoves(server, (line) => refusals.push(line));
  await once(server, 'ready');
  return { server, refusals };
}

type Server = Awaited<ReturnType<typeof startServer>>['server'];

/** A bot that stands on the ground, with ways to move it and to build for it. */
export async function join(server: Server, username: string, plugin?: (bot: object) => void) {
  const version = server.registry.version.minecraftVersion;
  const bot = require('mineflayer').createBot({
    host: HOST,
    port: server.listeningPort,
    auth: 'offline',
    username,
    version,
    checkTimeoutInterval: 10 * PATIENCE_MS,
  });
  if (plugin) bot.loadPlugin(plugin);
  bot.loadPlugin(require('mineflayer-pathfinder').pathfinder);
  let placings = 0;
  bot.on('forcedMove', () => placings++);
  const [[login]] = await Promise.all([once(bot._client, 'login'), once(bot, 'spawn')]);
  // The server ends a login by putting the player back at the start, once it has looked round.
  await until('the login is over', () => {
    if (placings < 2) bot.entity.yaw += 1;
    return placings >= 2;
  });
  await until('the bot lands', () => bot.entity.onGround && server.getPlayer(username));
  const player = server.getPlayer(username);

  async function teleport(x: number, z: number): Promise<void> {
    const target = new Vec3(x, GROUND, z);
    await player.teleport(target.clone());
    await until('the bot has arrived', () => bot.entity.position.equals(target));
    await until('it stands', () => bot.entity.onGround && bot.blockAt(target));
  }

  async function fill(from: number[], to: number[], block: string): Promise<void> {
    const id = stateId(version, block);
    for (let x = from[0]; x <= to[0]; x++) {
      for (let y = from[1]; y <= to[1]; y++) {
        for (let z = from[2]; z <= to[2]; z++)
          await server.setBlock(player.world, new Vec3(x, y, z), id);
      }
    }
    const last = new Vec3(to[0], to[1], to[2]);
    await until(`the bot sees the ${block}`, () => bot.blockAt(last)?.stateId === id);
  }

  const agreed = () =>
    until('the server has the bot where it is', () => player.position.equals(bot.entity.position));

  const rested = () =>
    until('the bot rests', () => {
      const { onGround, velocity, isCollidedHorizontally } = bot.entity;
      return onGround && !isCollidedHorizontally && velocity.x === 0 && velocity.z === 0;
    }).then(agreed);

  async function walkUntilBlocked(yaw: number): Promise<Vec3> {
    await bot.look(yaw, 0, true);
    bot.setControlState('forward', true);
    await until('the bot meets a wall', () => bot.entity.isCollidedHorizontally);
    for (let i = 0; i < 5; i++) await once(bot, 'physicsTick');
    bot.clearControlStates();
    await rested();
    return bot.entity.position;
  }

  async function goto(x: number, y: number, z: number): Promise<number[]> {
    const { Movements, goals } = require('mineflayer-pathfinder');
    bot.pathfinder.setMovements(Object.assign(new Movements(bot), { canDig: false }));
    Object.assign(bot.pathfinder, { thinkTimeout: PATIENCE_MS, tickTimeout: PATIENCE_MS });
    await bot.pathfinder.goto(new goals.GoalBlock(x, y, z));
    bot.pathfinder.setGoal(null); // a goto can end with its goal still set
    await rested();
    return bot.entity.position.floored().toArray();
  }

  async function quit(): Promise<void> {
    const ended = once(bot, 'end');
    bot.quit();
    await ended;
    await until('the player has left', () => !server.getPlayer(username));
  }

  return { bot, player, login, teleport, fill, agreed, rested, walkUntilBlocked, goto, quit };
}

export type Visitor = Awaited<ReturnType<typeof join>>;
