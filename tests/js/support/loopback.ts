// A real flying-squid server and a real mineflayer bot, in this process and on 127.0.0.1 alone.
import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import plugin from 'trueshape/mineflayer';
import { checkMoves } from '../../../examples/flying-squid/check-moves';
import { localSettings } from '../../../examples/flying-squid/settings';

const HOST = '127.0.0.1';
const PATIENCE_MS = 60_000;

/** The host of every connection that this process has tried. Only those to HOST are made. */
export const hostsTried: string[] = [];
const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (this: net.Socket, ...values: unknown[]) {
  const [first, second] = values.flat();
  const host = String((first as { host?: string })?.host ?? second);
  hostsTried.push(host);
  if (host !== HOST) throw new Error(`a test tried to reach ${host}`);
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
  process.stdin.destroy();
}

/** Waits for a state rather than for a time, so that a busy machine only makes a test slower. */
export async function until(what: string, holds: () => unknown): Promise<void> {
  for (let waited = 0; !holds(); waited += 20) {
    if (waited > PATIENCE_MS) throw new Error(`gave up waiting until ${what}`);
    await sleep(20);
  }
}

export async function startLoopback(version: string) {
  const { createMCServer } = require('flying-squid');
  const { createBot } = require('mineflayer');
  // Both load this data on first use, which on a busy machine outlasts the server's start-up limit.
  require('prismarine-registry')(version);
  const server = createMCServer({
    ...localSettings(version, 0),
    noConsoleOutput: true,
    kickTimeout: 10 * PATIENCE_MS,
    debug: () => undefined, // without this it swallows uncaught errors
  });
  const refusals: string[] = [];
  checkMoves(server, (line) => refusals.push(line));
  await once(server, 'ready');

  const port = server.listeningPort;
  const bot = createBot({
    host: HOST,
    port,
    auth: 'offline',
    username: 'walker',
    version,
    checkTimeoutInterval: 10 * PATIENCE_MS,
  });
  bot.loadPlugin(plugin);
  bot.loadPlugin(require('mineflayer-pathfinder').pathfinder);
  let placings = 0;
  bot.on('forcedMove', () => placings++);
  await once(bot, 'spawn');
  // The server ends a login by putting the player back at the start, once it has looked round.
  await until('the login is over', () => {
    if (placings < 2) bot.entity.yaw += 1;
    return placings >= 2;
  });
  await until('the bot lands', () => bot.entity.onGround && server.players[0]);
  const stop = async () => {
    const ended = once(bot, 'end');
    bot.quit();
    await ended;
    await until('the player has left', () => server.players.length === 0);
    server._server.close();
  };
  return { server, bot, refusals, stop };
}
