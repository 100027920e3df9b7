// Builds data/demo.schem, a cottage in its garden, by talking to the command:
//
//   npm run script -- tools/make-demo.ts [COMMAND]
//
// North is -z. The lawn's surface is at y = 3 and the cottage's floor at y = 5.
import { spawnSync } from 'node:child_process';

type Cell = [x: number, y: number, z: number];

const GAME = '1.21.4';
const OUTPUT = 'data/demo.schem';
const LAST_X = 23;
const LAST_Z = 21;
const LAWN = 3;
const FLOOR = 5;
const EAVES = 9;
/** The cottage's walls. */
const [WEST, EAST, NORTH, SOUTH] = [4, 12, 3, 9];

const requests: object[] = [];
const set = (at: Cell, block: string): void => void requests.push({ op: 'set', at, block });
const fill = (from: Cell, to: Cell, block: string): void =>
  void requests.push({ op: 'fill', from, to, block });

function* cells(from: Cell, to: Cell): Generator<Cell> {
  for (let y = from[1]; y <= to[1]; y++)
    for (let z = from[2]; z <= to[2]; z++) for (let x = from[0]; x <= to[0]; x++) yield [x, y, z];
}

/** Replaces cells with blocks that join their neighbours, as when a player places them. */
function place(from: Cell, to: Cell, block: string): void {
  fill(from, to, 'air');
  for (const at of cells(from, to)) requests.push({ op: 'place', at, block });
}

/** From 0 to 1, and always the same for a cell. */
function chance([x, y, z]: Cell): number {
  const mixed = Math.imul(x * 7349 + y * 9157 + z * 4231 + 17, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}

function scatter(from: Cell, to: Cell, blocks: string[]): void {
  for (const at of cells(from, to)) {
    const block = blocks[Math.floor(chance(at) * blocks.length)];
    if (block) set(at, block);
  }
}

function ground(): void {
  scatter([0, 0, 0], [LAST_X, 0, LAST_Z], ['stone', 'stone', 'andesite', 'cobblestone']);
  fill([0, 1, 0], [LAST_X, 1, LAST_Z], 'dirt');
  fill([0, 2, 0], [LAST_X, 2, LAST_Z], 'grass_block');
  scatter([7, 2, 15], [9, 2, LAST_Z], ['gravel', 'cobblestone', 'andesite', 'gravel']);
}

function pond(): void {
  fill([16, 0, 12], [20, 0, 16], 'sand');
  fill([15, 2, 12], [21, 2, 16], 'sand');
  fill([16, 2, 11], [20, 2, 17], 'sand');
  fill([16, 2, 13], [21, 2, 15], 'water');
  fill([17, 1, 12], [20, 2, 16], 'water');
  set([19, LAWN, 15], 'lily_pad');
  set([17, LAWN, 13], 'lily_pad');
  fill([20, LAWN, 11], [20, LAWN + 1, 11], 'sugar_cane');
  set([21, LAWN, 12], 'sugar_cane');
}

function terrace(): void {
  const stones = ['stone_bricks', 'stone_bricks', 'stone_bricks', 'mossy_stone_bricks'];
  scatter([WEST - 1, LAWN, NORTH - 1], [EAST + 1, FLOOR - 1, 12], stones);
  fill([WEST, FLOOR - 1, NORTH], [EAST, FLOOR - 1, 11], 'oak_planks');
  fill([7, LAWN, 13], [9, LAWN, 13], 'stone_bricks');
  place([7, LAWN + 1, 13], [9, LAWN + 1, 13], 'stone_brick_stairs[facing=north]');
  place([7, LAWN, 14], [9, LAWN, 14], 'stone_brick_stairs[facing=north]');
  for (const x of [WEST - 1, EAST + 1]) place([x, FLOOR, 10], [x, FLOOR, 12], 'spruce_fence');
  place([WEST, FLOOR, 12], [6, FLOOR, 12], 'spruce_fence');
  place([10, FLOOR, 12], [EAST, FLOOR, 12], 'spruce_fence');
  for (const x of [6, 10]) set([x, FLOOR + 1, 12], 'lantern');
}

function walls(): void {
  fill([WEST, FLOOR, NORTH], [EAST, EAVES - 1, SOUTH], 'smooth_sandstone');
  fill([WEST + 1, FLOOR, NORTH + 1], [EAST - 1, EAVES - 1, SOUTH - 1], 'air');
  for (const z of [NORTH, SOUTH]) {
    fill([WEST, EAVES - 1, z], [EAST, EAVES - 1, z], 'stripped_spruce_log[axis=x]');
    for (let rise = 0; rise < 4; rise++)
      fill(
        [WEST + rise + 1, EAVES + rise, z],
        [EAST - rise - 1, EAVES + rise, z],
        'smooth_sandstone',
      );
    for (const x of [WEST, EAST]) fill([x, FLOOR, z], [x, EAVES - 1, z], 'spruce_log');
    place([8, EAVES, z], [8, EAVES + 1, z], 'glass_pane');
    place([5, FLOOR + 1, z], [6, FLOOR + 2, z], 'glass_pane');
    place([10, FLOOR + 1, z], [11, FLOOR + 2, z], 'glass_pane');
  }
  for (const x of [WEST, EAST]) place([x, FLOOR + 1, 5], [x, FLOOR + 2, 7], 'glass_pane');
  set([8, FLOOR, SOUTH], 'spruce_door[facing=north,half=lower]');
  set([8, FLOOR + 1, SOUTH], 'spruce_door[facing=north,half=upper]');
  set([9, FLOOR + 1, SOUTH + 1], 'lever[face=wall,facing=south]');
  set([7, FLOOR + 1, SOUTH + 1], 'stone_button[face=wall,facing=south]');
}

function roof(): void {
  for (let rise = 0; rise < 5; rise++) {
    const y = EAVES + rise - 1;
    const slopes = [
      { x: WEST - 1 + rise, inward: 1, up: 'east', down: 'west' },
      { x: EAST + 1 - rise, inward: -1, up: 'west', down: 'east' },
    ];
    for (const { x, inward, up, down } of slopes) {
      fill([x, y, NORTH], [x, y, SOUTH], `brick_stairs[facing=${up}]`);
      for (const z of [NORTH - 1, SOUTH + 1]) {
        set([x, y, z], `dark_oak_stairs[facing=${up}]`);
        if (rise < 4) set([x + inward, y, z], `dark_oak_stairs[facing=${down},half=top]`);
      }
    }
  }
  fill([8, EAVES + 3, NORTH - 1], [8, EAVES + 3, SOUTH + 1], 'dark_oak_planks');
  fill([8, EAVES + 4, NORTH - 1], [8, EAVES + 4, SOUTH + 1], 'dark_oak_slab');
  set([8, EAVES + 2, SOUTH + 1], 'lantern[hanging=true]');
  fill([11, FLOOR, 4], [11, EAVES + 3, 4], 'cobblestone');
  place([11, EAVES + 4, 4], [11, EAVES + 4, 4], 'cobblestone_wall');
}

function furniture(): void {
  set([5, FLOOR, 4], 'red_bed[facing=north,part=head]');
  set([5, FLOOR, 5], 'red_bed[facing=north,part=foot]');
  set([6, FLOOR, 4], 'chest[facing=south]');
  fill([8, FLOOR, 4], [9, FLOOR + 1, 4], 'bookshelf');
  set([11, FLOOR, 5], 'cauldron');
  set([11, FLOOR, 8], 'anvil');
  set([5, FLOOR, 8], 'lectern[facing=east]');
  fill([7, FLOOR, 6], [9, FLOOR, 7], 'cyan_carpet');
}

function tree(x: number, z: number, height: number, wood: string): void {
  const top = LAWN + height;
  for (const at of cells([x - 3, top - 2, z - 3], [x + 3, top + 2, z + 3])) {
    const distance = Math.hypot(at[0] - x, (at[1] - top + 0.4) * 1.35, at[2] - z);
    if (distance < 2.7 + 0.7 * chance(at)) set(at, `${wood}_leaves[persistent=true]`);
  }
  fill([x, LAWN, z], [x, top, z], `${wood}_log`);
}

function garden(): void {
  const plants = ['poppy', 'short_grass', 'dandelion', 'short_grass', 'cornflower', 'oxeye_daisy'];
  const sparse = [...plants, ...Array<string>(16).fill('')];
  scatter([1, LAWN, 14], [5, LAWN, 18], sparse);
  scatter([15, LAWN, 1], [22, LAWN, 9], sparse);
  scatter([11, LAWN, 13], [13, LAWN, 14], plants);
  tree(19, 4, 6, 'cherry');

  // A wall to the west of the path, and a fence to the east with a gap at x = 14.
  place([1, LAWN, 19], [6, LAWN, 19], 'cobblestone_wall');
  place([1, LAWN, 14], [1, LAWN, 18], 'mossy_cobblestone_wall');
  place([10, LAWN, 19], [10, LAWN, 19], 'cobblestone_wall');
  place([11, LAWN, 19], [13, LAWN, 19], 'oak_fence');
  place([15, LAWN, 19], [22, LAWN, 19], 'oak_fence');
  place([22, LAWN, 17], [22, LAWN, 18], 'oak_fence');
  for (const x of [6, 10]) place([x, LAWN + 1, 19], [x, LAWN + 1, 19], 'lantern');

  set([15, LAWN, 9], 'oak_stairs[facing=north]');
  set([16, LAWN, 9], 'oak_stairs[facing=north]');
  set([14, LAWN, 7], 'composter');
  set([14, LAWN, 5], 'hay_block');
  set([14, LAWN, 6], 'oak_slab');
}

for (const part of [ground, pond, terrace, walls, roof, furniture, garden]) part();
requests.push({ op: 'save', path: OUTPUT });

const command = process.argv[2] ?? 'build/trueshape';
const input = requests.map((request) => `${JSON.stringify(request)}\n`).join('');
const run = spawnSync(command, ['query', '--game', GAME, '--force'], { input, encoding: 'utf8' });
if (run.error) throw run.error;
run.stdout.split('\n', requests.length).forEach((line, index) => {
  if (line && (JSON.parse(line) as { ok?: boolean }).ok !== true)
    throw new Error(`${JSON.stringify(requests[index])} was answered with ${line}`);
});
if (run.status !== 0) throw new Error(`${command} failed: ${run.stderr}`);
console.log(`wrote ${OUTPUT}`);
