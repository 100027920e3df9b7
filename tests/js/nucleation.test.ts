// What the command writes, read back by independent readers: nucleation for .schem and .litematic,
// and prismarine-nbt for structure files, which nucleation does not read.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { parse, simplify } from 'prismarine-nbt';
import { corpusPath, emptyFolder } from './support/files';

type Cell = [number, number, number];
interface Placed {
  id: string;
  position: number[];
  nbt: Record<string, unknown>;
}
interface Structure {
  size: Cell;
  palette: { Name: string; Properties?: Record<string, string> }[];
  blocks: { pos: Cell; state: number; nbt?: Record<string, unknown> }[];
  entities: { pos: Cell; nbt: Record<string, unknown> }[];
}

const command = process.env.TRUESHAPE_COMMAND ?? 'build/trueshape';
const TARGETS = [
  ['2.schem', '--format-version', '2'],
  ['3.schem', '--format-version', '3'],
  ['a.litematic'],
];
const BLOCKS: [Cell, string][] = [
  [[0, 0, 0], 'minecraft:stone'],
  [[17, 1, 0], 'minecraft:oak_stairs[facing=east,half=top,shape=inner_left,waterlogged=true]'],
  [[1, 2, 3], 'minecraft:chest[facing=south,type=single,waterlogged=false]'],
  [[18, 3, 20], 'minecraft:oak_log[axis=z]'],
];

function convert(from: string, folder: string, [name, ...flags]: string[]): string {
  const to = path.join(folder, name);
  execFileSync(command, ['convert', from, to, '--force', ...flags], { stdio: 'pipe' });
  return to;
}

async function readBack(file: string) {
  const { Schematic } = await import('nucleation');
  return Schematic.fromData([...readFileSync(file)]);
}

function withSortedKeys(state: string): string {
  return state.replace(/\[(.*)\]/, (_, list: string) => `[${list.split(',').sort().join(',')}]`);
}

/** A file written by nucleation, with a locked chest and a pig. */
async function writeSource(folder: string): Promise<string> {
  const { Schematic } = await import('nucleation');
  const schematic = Schematic.create('hut');
  for (const [cell, block] of BLOCKS) schematic.setBlockFromString(...cell, block);
  schematic.setBlockEntity(1, 2, 3, 'minecraft:chest', '{Lock:"key"}');
  schematic.addEntityFromSnbt('{id:"minecraft:pig",Pos:[2.5d,1.0d,3.25d],Health:7.0f}');
  const file = path.join(folder, 'source.schem');
  writeFileSync(file, Buffer.from(schematic.toSchematicB64(), 'base64'));
  return file;
}

void test('nucleation reads blocks, block entities and entities back', async (t) => {
  const folder = emptyFolder(t);
  const source = await writeSource(folder);
  for (const target of TARGETS) {
    const copy = await readBack(convert(source, folder, target));
    assert.equal(copy.blockCount(), BLOCKS.length);
    for (const [cell, block] of BLOCKS)
      assert.equal(withSortedKeys(copy.getBlockString(...cell)), block);
    const chests = JSON.parse(copy.getAllBlockEntitiesJson()) as Placed[];
    assert.deepEqual(
      chests.map(({ id, position, nbt }) => [id, position, nbt.Lock]),
      [['minecraft:chest', [1, 2, 3], { String: 'key' }]],
    );
    const pigs = JSON.parse(copy.getEntitiesJson()) as Placed[];
    assert.deepEqual(
      pigs.map(({ id, position, nbt }) => [id, position, nbt.Health]),
      [['minecraft:pig', [2.5, 1, 3.25], { Float: 7 }]],
    );
  }
});

void test('a structure file has the layout that the game reads', async (t) => {
  const folder = emptyFolder(t);
  const file = convert(await writeSource(folder), folder, ['a.nbt']);
  const structure = simplify((await parse(readFileSync(file), 'big')).parsed) as Structure;
  const states = structure.palette.map(({ Name, Properties }) => {
    const settings = Object.entries(Properties ?? {}).map(([key, value]) => `${key}=${value}`);
    return settings.length > 0 ? `${Name}[${settings.join(',')}]` : Name;
  });
  const solid = structure.blocks.filter(({ state }) => states[state] !== 'minecraft:air');
  assert.deepEqual(structure.size, [19, 4, 21]);
  assert.equal(structure.blocks.length, 19 * 4 * 21);
  assert.deepEqual(
    solid.map(({ pos, state }) => [pos, states[state]]),
    BLOCKS,
  );
  assert.equal(solid[2].nbt?.Lock, 'key');
  assert.deepEqual(
    structure.entities.map(({ pos, nbt }) => [pos, nbt.id, nbt.Health]),
    [[[2.5, 1, 3.25], 'minecraft:pig', 7]],
  );
});

void test('nucleation finds the same in real builds before and after conversion', async (t) => {
  const folder = emptyFolder(t);
  for (const name of [
    'sponge/v2-smallhouse-1.16.4.schem',
    'litematic/v5-island-1.16.5.litematic',
  ]) {
    const source = corpusPath(t, `minecraft/data/${name}`);
    if (!source) return;
    const expected = await describe(source);
    for (const target of TARGETS)
      assert.deepEqual(await describe(convert(source, folder, target)), expected);
  }
});

/** Every seventh cell, and where each block entity and entity is, from the low corner. */
async function describe(file: string) {
  const schematic = await readBack(file);
  const box = JSON.parse(schematic.boundingBoxJson()) as number[];
  const cells: string[] = [];
  for (let y = box[1]; y <= box[4]; y++)
    for (let z = box[2]; z <= box[5]; z++)
      for (let x = box[0] + ((y - box[1] + z - box[2]) % 7); x <= box[3]; x += 7)
        cells.push(withSortedKeys(schematic.getBlockString(x, y, z)));
  const places = (json: string) =>
    (JSON.parse(json) as Placed[])
      .map(({ position }) => position.map((value, axis) => (value - box[axis]).toFixed(6)).join())
      .sort();
  return {
    blocks: schematic.blockCount(),
    cells,
    blockEntities: places(schematic.getAllBlockEntitiesJson()),
    entities: places(schematic.getEntitiesJson()),
  };
}
