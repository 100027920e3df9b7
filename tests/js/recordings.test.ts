// The tick in WebAssembly against recordings of the game, to the last bit.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { describe, it, test } from 'node:test';
import { type Input, type Player, type PlayerLike, Registry, type Vec3, World } from 'trueshape';
import { corpusPath } from './support/files';

const AT_REST = -0.0784000015258789;

/** Adding 0 turns -0 into 0, which the recordings do not tell apart. */
const numbers = ({ x, y, z }: Vec3) => [x + 0, y + 0, z + 0];
const held = (keys: string[]): Input => Object.fromEntries(keys.map((key) => [key, true]));

interface State {
  pos: number[];
  vel: number[];
  on_ground: boolean;
}

interface Run {
  name: string;
  version: string;
  fills: [number, number, number, number, number, number, string][];
  start: State;
  yaw: number;
  inputs: { ticks: number; keys: string[] }[];
  checks: (Partial<State> & { t: number })[];
}

test('the recorded moves match at every checkpoint', (t) => {
  const file = corpusPath(t, 'rules/data/recorded-moves.json');
  if (!file) return;
  let checked = 0;
  for (const run of JSON.parse(readFileSync(file, 'utf8')) as Run[]) {
    const world = new World(run.version);
    for (const [x0, y0, z0, x1, y1, z1, block] of run.fills)
      world.fill([x0, y0, z0], [x1, y1, z1], world.registry.match(block) ?? block);
    const path = world.walk(
      { position: run.start.pos, velocity: run.start.vel, onGround: run.start.on_ground },
      run.inputs.map(({ ticks, keys }) => ({ ...held(keys), ticks, yaw: run.yaw })),
    );
    for (const { t, ...expected } of run.checks) {
      const { position, velocity, onGround, hitHorizontal, hitVertical } = path[t - 1];
      const actual = {
        pos: numbers(position),
        vel: numbers(velocity),
        on_ground: onGround,
        hit_horizontal: hitHorizontal,
        hit_vertical: hitVertical,
      };
      const recorded = JSON.parse(JSON.stringify(expected)) as object; // which also drops the sign of 0
      assert.deepEqual(actual, { ...actual, ...recorded }, `${run.name}, tick ${t}`);
      checked++;
    }
  }
  assert.equal(checked, 29);
});

/** The traces have no world, so each tick gets a floor only if it starts or ends on one. */
function floorUnder(registry: Registry, { x, y, z }: Vec3): World {
  const world = new World({ registry });
  const cell = Math.ceil(y) - 1;
  const name = `test:floor_${String(y - cell).replace('.', '_')}`;
  const shape = { selection: [{ boxes: [[0, 0, 0, 1, y - cell, 1]] }] };
  if (registry.match(name) === undefined)
    registry.loadPack({ format: 1, blocks: { [name]: shape } });
  world.fill([x - 3, cell, z - 3], [x + 3, cell, z + 3], name);
  return world;
}

function readTrace(file: string) {
  const [, ...lines] = readFileSync(file, 'utf8').trim().split('\n');
  return lines.map((line) => {
    const [, keys, ...rest] = line.split('\t');
    const [yaw, x, y, z, vx, vy, vz, onGround, , sprinting] = rest.map(Number);
    const given = Number.isNaN(sprinting) ? {} : { sprintGiven: true, sprint: sprinting === 1 };
    return {
      input: { ...held(keys.split(',')), yaw, ...given },
      state: { position: { x, y, z }, velocity: { x: vx, y: vy, z: vz }, onGround: onGround === 1 },
    };
  });
}

test('all the ticks of the 1.8.9 traces match', (t) => {
  const folder = corpusPath(t, 'rules/data');
  if (!folder) return;
  const registry = new Registry('1.8.9');
  const empty = new World({ registry });
  const summary = ({
    position,
    velocity,
    onGround,
  }: Pick<Player, 'position' | 'velocity' | 'onGround'>) => [
    numbers(position),
    numbers(velocity),
    onGround,
  ];
  let checked = 0;
  for (const name of readdirSync(folder).filter((file) => file.startsWith('trace-1.8.9'))) {
    const [first, ...rows] = readTrace(`${folder}/${name}`);
    let player: PlayerLike = first.state;
    for (const [tick, { input, state }] of rows.entries()) {
      const world = state.onGround ? floorUnder(registry, state.position) : empty;
      const next = world.tick(player, input);
      assert.deepEqual(summary(next), summary(state), `${name}, tick ${tick + 1}`);
      player = next;
      checked++;
    }
  }
  assert.equal(checked, 865);
});

describe('the well-known figures', () => {
  function walk(
    input: Input,
    ticks: number,
    { game = '1.21.4', y = 0, more = (world: World) => void world } = {},
  ) {
    const world = new World(game);
    world.fill([-2, y - 1, -2], [2, y - 1, 200], 'stone');
    more(world);
    const start = { position: [0.5, y, 0.5], velocity: [0, AT_REST, 0], onGround: true };
    return world.walk(start, [{ ...input, ticks }]);
  }
  const apex = (path: Player[]) => Math.max(...path.map(({ position }) => position.y));

  /** In blocks a second, over whole jumps once the speed has settled. */
  function speed(input: Input): number {
    const path = walk({ ...input, forward: true }, 361);
    return ((path[360].position.z - path[240].position.z) / 120) * 20;
  }

  it('of a jump', () => {
    const path = walk({ jump: true }, 12);
    assert.equal(path[0].position.y, 0.41999998688697815);
    assert.equal(apex(path), 1.2522033402537238);
    assert.equal(
      path.findIndex(({ onGround }) => onGround),
      11,
    );
    assert.equal(apex(walk({ jump: true }, 12, { game: '1.8.9' })), 1.2491870787446813);
  });

  it('of a jump under a ceiling', () => {
    const more = (world: World) => world.set([0, 103, 0], 'stone');
    assert.equal(apex(walk({ jump: true }, 3, { y: 101, more })), 101.20000004768372);
  });

  it('of resting and falling', () => {
    assert.equal(walk({}, 5)[4].velocity.y, AT_REST);
    const fall = new World('1.21.4').walk({ position: [0, 0, 0] }, [{ ticks: 1000 }]);
    assert.equal(fall[999].velocity.y.toFixed(2), '-3.92');
  });

  it('of walking, sprinting and sneaking', () => {
    const [{ position, velocity }] = walk({ forward: true }, 1);
    assert.equal((position.z - 0.5).toFixed(3), '0.098');
    assert.equal((velocity.z / (position.z - 0.5)).toFixed(3), '0.546');
    assert.equal(speed({}).toFixed(5), '4.31718');
    assert.equal(speed({ sprint: true }).toFixed(4), '5.6123');
    assert.equal(speed({ sneak: true }).toFixed(5), '1.29515');
    assert.equal(speed({ sprint: true, jump: true }).toFixed(5), '7.12677');
  });

  it('of a ladder', () => {
    const more = (world: World) => world.fill([0, 0, 0], [0, 9, 0], 'ladder[facing=north]');
    assert.equal(walk({ forward: true }, 20, { more })[19].velocity.y, 0.11760000228881837);
  });
});
