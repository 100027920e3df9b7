// The JavaScript side of the benchmark. bench/README.md has the conversation.
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Build, KEYS, type World } from 'trueshape';
import plugin, { type BotExtension } from 'trueshape/mineflayer';
import { Vec3 } from 'vec3';

interface Job {
  file: string;
  game: string;
  quick: boolean;
  near: number[][];
  far: number[][];
  walks: { position: [number, number, number]; keys: number[]; yaws: number[] }[];
}

/** Runs a workload once and returns the nanoseconds that an operation took. */
type Runner = () => number;
type Sides = Partial<Record<'ours' | 'peer', Runner>>;

/** The engines differ in their last digits and in some rules, but a wrong scene falls far short. */
const LEAST_AGREEMENT = 0.9;
const WARM_UP_MS = 150;
const WALKS_WARM_UP_MS = 300;
const REPEAT_MS = 60;

const job = JSON.parse(readFileSync(process.argv[2], 'utf8')) as Job;
const bytes = readFileSync(job.file);

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

function timed(operations: number, work: () => void): number {
  const start = process.hrtime.bigint();
  work();
  return Number(process.hrtime.bigint() - start) / operations;
}

function requireAgreement(what: string, agrees: boolean[]): void {
  const share = agrees.filter(Boolean).length / agrees.length;
  if (share < LEAST_AGREEMENT) throw new Error(`the sides agree on only ${share} of ${what}`);
}

const build = once(() => Build.load({ name: job.file, bytes }));
const data = once(() => require('minecraft-data')(job.game));

/** The same blocks in a prismarine-world. Those that the game does not have become stone. */
const blocks = once(() => {
  const Chunk = require('prismarine-chunk')(job.game);
  const world = new (require('prismarine-world')(job.game))().sync;
  const { min, max } = build().area;
  const minY = (min.y >> 4) * 16;
  const worldHeight = ((max.y >> 4) + 1) * 16 - minY;
  const { blocksByStateId, blocksByName } = data();
  const cell = new Vec3(0, 0, 0);
  for (const section of build().sections()) {
    if (!world.getColumn(section.x, section.z))
      world.setColumn(section.x, section.z, new Chunk({ minY, worldHeight }));
    const column = world.getColumn(section.x, section.z);
    const states = build().getSection(section);
    for (let i = 0; i < states.length; i++) {
      if (states[i] === 0) continue;
      cell.set(i & 15, section.y * 16 + (i >> 8), (i >> 4) & 15);
      const id = blocksByStateId[states[i]] ? states[i] : blocksByName.stone.defaultState;
      column.setBlockStateId(cell, id);
    }
  }
  return world;
});

/** Each user gets a world of its own over the same columns, since the plugin changes its world. */
function peerWorld() {
  const world = new (require('prismarine-world')(job.game))().sync;
  for (const { chunkX, chunkZ, column } of blocks().getColumns())
    world.setColumn(Number(chunkX), Number(chunkZ), column);
  return world;
}

function raySides(numbers: number[][]): Sides {
  const ours = ourWalker().mirror as World;
  const peer = peerWorld();
  const rays = numbers.map(([x0, y0, z0, x1, y1, z1]) => {
    const [from, to] = [new Vec3(x0, y0, z0), new Vec3(x1, y1, z1)];
    return { from, to, direction: to.minus(from).normalize(), range: from.distanceTo(to) };
  });
  // The peer knows only collision shapes, and can hit beyond its range.
  const agrees = rays.map(({ from, to, direction, range }) => {
    const block = peer.raycast(from, direction, range);
    const isHit = block !== null && block.intersect.distanceTo(from) <= range;
    return isHit === (ours.ray(from, to, { layer: 'collision' }) !== null);
  });
  requireAgreement('the rays', agrees);
  const answers: unknown[] = new Array(rays.length); // kept, so that no result is optimised away
  return {
    ours: () =>
      timed(rays.length, () => {
        for (let i = 0; i < rays.length; i++) answers[i] = ours.ray(rays[i].from, rays[i].to);
      }),
    peer: () =>
      timed(rays.length, () => {
        for (let i = 0; i < rays.length; i++)
          answers[i] = peer.raycast(rays[i].from, rays[i].direction, rays[i].range);
      }),
  };
}

/** The walks on one engine, stepped as the pathfinder steps them. */
function walker(withPlugin: boolean) {
  // A copy each, so that the compiler does not tune one side's code for the other's blocks.
  Reflect.deleteProperty(require.cache, require.resolve('prismarine-physics'));
  const { Physics, PlayerState } = require('prismarine-physics');
  const world = peerWorld();
  const bot = Object.assign(new EventEmitter(), {
    version: job.game,
    registry: data(),
    world,
    physics: Physics(data(), world),
    inventory: { slots: [] },
    jumpTicks: 0,
    jumpQueued: false,
    fireworkRocketDuration: 0,
  });
  if (withPlugin) plugin(bot);
  const controlOf = (keys: number) =>
    Object.fromEntries(Object.entries(KEYS).map(([name, bit]) => [name, (keys & bit) !== 0]));
  const steps = job.walks.map(({ keys, yaws }) =>
    keys.map((held, i) => ({ control: controlOf(held), yaw: Math.PI * (1 - yaws[i] / 180) })),
  );
  const startOf = ({ position }: Job['walks'][number]) => {
    const velocity = new Vec3(0, -0.0784000015258789, 0);
    const entity = { position: new Vec3(...position), velocity, onGround: true, effects: {} };
    return new PlayerState({ ...bot, entity }, controlOf(0));
  };
  const walk = (ticks = steps[0].length) => {
    const states = job.walks.map(startOf);
    const time = timed(states.length * ticks, () => {
      for (let i = 0; i < states.length; i++) {
        const state = states[i];
        for (let tick = 0; tick < ticks; tick++) {
          state.control = steps[i][tick].control;
          state.yaw = steps[i][tick].yaw;
          bot.physics.simulatePlayer(state, world);
        }
      }
    });
    return { time, ends: states.map((state): Vec3 => state.pos) };
  };
  meanOver(WALKS_WARM_UP_MS, () => walk().time);
  return { walk, mirror: (bot as { trueshape?: BotExtension }).trueshape?.world };
}

const ourWalker = once(() => walker(true));
const peerWalker = once(() => walker(false));

function tickSides(): Sides {
  const [ours, peer] = [ourWalker().walk, peerWalker().walk];
  const { ends } = peer(1);
  requireAgreement(
    'the first ticks',
    ours(1).ends.map((end, i) => end.distanceTo(ends[i]) < 0.15),
  );
  return { ours: () => ours().time, peer: () => peer().time };
}

async function loadSides(): Promise<Sides> {
  const { Schematic } = await import('nucleation');
  const parse = job.file.endsWith('.mca')
    ? Schematic.fromMca
    : job.file.endsWith('.litematic')
      ? Schematic.fromLitematic
      : Schematic.fromSchematic;
  return {
    peer: () => {
      let schematic: ReturnType<typeof parse> | undefined;
      const time = timed(1, () => (schematic = parse(bytes as unknown as number[])));
      if (!schematic?.blockCount()) throw new Error(`nucleation found no block in ${job.file}`);
      schematic.clearContents();
      return time;
    },
  };
}

const WORKLOADS: Record<string, () => Sides | Promise<Sides>> = {
  tick: () => ({ peer: () => peerWalker().walk().time }),
  load: loadSides,
  'js-tick': tickSides,
  'js-ray-near': () => raySides(job.near),
  'js-ray-far': () => raySides(job.far),
};

async function warmedUp(workload: string): Promise<Sides> {
  const sides = await WORKLOADS[workload]();
  if (workload.endsWith('tick')) return sides; // the walkers warm themselves up
  for (const run of Object.values(sides)) meanOver(WARM_UP_MS, run);
  return sides;
}

/** The mean of as many passes as fit in the time. */
function meanOver(milliseconds: number, run: Runner): number {
  const times = [];
  const end = performance.now() + milliseconds;
  do times.push(run());
  while (performance.now() < end);
  return times.reduce((sum, time) => sum + time) / times.length;
}

/** A turn is one pass, as on the C side: a pass repeated at once finds its memory in the caches. */
function race({ ours, peer }: Sides, repeats: boolean): Record<string, number | undefined> {
  if (!ours || !peer) return { peer: peer?.() };
  const turns = Array.from({ length: job.quick ? 2 : 3 }, () => ({ peer: peer(), ours: ours() }));
  const best = (side: keyof Sides) => Math.min(...turns.map((turn) => turn[side]));
  const repeated = repeats ? meanOver(REPEAT_MS, peer) / meanOver(REPEAT_MS, ours) : undefined;
  return { ours: best('ours'), peer: best('peer'), repeated };
}

const ready = new Map<string, Sides>();
for await (const workload of createInterface({ input: process.stdin })) {
  const sides = ready.get(workload) ?? (await warmedUp(workload));
  ready.set(workload, sides);
  console.log(JSON.stringify(race(sides, workload.startsWith('js-ray') && !job.quick)));
}
