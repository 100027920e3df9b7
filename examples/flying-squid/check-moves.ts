// Makes a flying-squid server check every move that its players report, and say why it refuses one.
import type { EventEmitter } from 'node:events';
import type { Vec3, Verdict, World } from 'trueshape';
import { Mirror } from 'trueshape/mineflayer';

export interface Server extends EventEmitter {
  registry: ConstructorParameters<typeof Mirror>[0];
}

interface Player extends EventEmitter {
  username: string;
  position: Vec3;
  crouching: boolean;
  world: object;
  _client: EventEmitter;
  sendSelfPosition(position?: Vec3): void;
}

interface Move {
  position: Vec3;
  teleport: boolean;
}

const [STANDING, CROUCHING, CRAWLING] = [1.8, 1.5, 0.6];

function explain({ reason, obstacle }: Verdict): string {
  if (!obstacle) return `${reason}`;
  const { block, cell, depth } = obstacle;
  return `${reason}, ${depth.toFixed(3)} into ${block} at ${cell.x}, ${cell.y}, ${cell.z}`;
}

/** The server does not track poses, and a player stays low under a ceiling without sneaking. */
function possibleHeights(world: World, { x, y, z }: Vec3): number[] {
  const half = 0.3 - 1e-6;
  const chest = [x - half, y + CRAWLING, z - half, x + half, y + CROUCHING, z + half];
  return world.overlap(chest).length > 0 ? [STANDING, CROUCHING, CRAWLING] : [STANDING, CROUCHING];
}

/** Returns why the move is refused, or nothing. */
export function judge(world: World, from: Vec3, to: Vec3, sneak: boolean): string | undefined {
  if (!(Math.hypot(to.x, to.y, to.z) < 1e8)) return 'not a place in the world';
  const verdicts = possibleHeights(world, from).map((height) => {
    // Ask the world rather than the client, which may lie.
    const { onGround } = world.move(from, [0, -0.001, 0], { height });
    return world.verify(from, to, { onGround, sneak, height, strict: true });
  });
  return verdicts.some(({ ok }) => ok) ? undefined : explain(verdicts[0]);
}

function watch(player: Player, worldOf: (world: object) => World, log: (line: string) => void) {
  // The server applies a move a moment after this check, and by then more may have arrived.
  let accepted: Vec3 | undefined;
  // Once a player has been put somewhere, moves that were already on their way mean nothing.
  let isDisplaced = false;

  const { sendSelfPosition } = player;
  player.sendSelfPosition = (position) => {
    isDisplaced = true;
    sendSelfPosition(position);
  };
  player._client.prependListener('position_look', ({ x, y, z }: Vec3) => {
    const { position } = player;
    if (Math.hypot(x - position.x, y - position.y, z - position.z) < 0.001) isDisplaced = false;
  });
  player.on('move_done', ({ position }: Move) => {
    if (position === accepted) accepted = undefined;
  });
  player.on('move_cancel', ({ position, teleport }: Move, cancel: (sendBack?: boolean) => void) => {
    if (teleport) return void (isDisplaced = true);
    if (isDisplaced) return cancel(false);
    const from = accepted ?? player.position;
    const fault = judge(worldOf(player.world), from, position, player.crouching);
    if (!fault) return void (accepted = position);
    log(`refused a move by ${player.username}: ${fault}`);
    isDisplaced = true;
    cancel();
  });
}

export function checkMoves(server: Server, log: (line: string) => void): void {
  const mirrors = new Map<object, Mirror>();
  const worldOf = (source: object) => {
    const mirror = mirrors.get(source) ?? new Mirror(server.registry);
    mirrors.set(source, mirror);
    mirror.follow(source);
    return mirror.world;
  };
  server.on('newPlayer', (player: Player) => watch(player, worldOf, log));
  server.on('close', () => mirrors.forEach((mirror) => mirror.dispose()));
}
