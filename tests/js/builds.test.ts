import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, it } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Build, FACES, Registry } from 'trueshape';
import { corpusPath, emptyFolder, pathsUnder, readFile } from './support/files';

const COMMAND = process.env.TRUESHAPE_COMMAND ?? 'build/trueshape';
const cell = (x: number, y: number, z: number) => ({ x, y, z });

function porch(): Build {
  const build = new Build('1.21.4');
  build.fill([0, 0, 0], [3, 0, 2], 'stone');
  build.place([0, 1, 0], 'oak_stairs[facing=east]');
  build.place([2, 1, 1], 'oak_fence');
  return build;
}

function contents(build: Build): string[] {
  const found: string[] = [];
  build.forEach((state, { x, y, z }) => found.push(`${x} ${y} ${z} ${build.registry.text(state)}`));
  return found.sort();
}

describe('editing', () => {
  it('places, connects, refuses and undoes', () => {
    const build = porch();
    const before = contents(build);
    const door = build.place([1, 1, 2], 'oak_door', { dryRun: true });
    assert.deepEqual([door.ok, door.cells], [true, [cell(1, 1, 2), cell(1, 2, 2)]]);
    const { ok, reason, conflicts } = build.place([2, 1, 1], 'stone');
    assert.deepEqual([ok, reason, conflicts], [false, 'occupied', [cell(2, 1, 1)]]);
    assert.deepEqual(contents(build), before);

    assert.deepEqual(build.place([3, 1, 1], 'oak_fence').sections[0], cell(0, 0, 0));
    assert.match(build.get([2, 1, 1]), /east=true/);
    assert.ok(build.rotateBlock([0, 1, 0]).ok && build.remove([0, 0, 0]).ok);
    const after = contents(build);
    for (let i = 0; i < 3; i++) build.undo();
    assert.deepEqual([contents(build), build.undoCount, build.redoCount], [before, 3, 3]);
    while (build.redo().ok);
    assert.deepEqual(contents(build), after);
    build.clearHistory();
    assert.equal(build.undo().reason, 'empty');
  });

  it('turns, mirrors and pastes', () => {
    const build = porch();
    build.transform({ rotate: 90 });
    assert.deepEqual(build.area.max, cell(2, 1, 3));
    assert.match(build.get([2, 1, 0]), /oak_stairs\[facing=south/);
    assert.throws(() => build.transform({ rotate: 45 }), { code: 'argument' });

    assert.equal(build.paste(porch(), [2, 0, 3]).conflicts.length, 1);
    assert.equal(build.paste(porch(), [2, 0, 3], { mirror: 'x', replace: true }).blocks, 14);
    assert.match(build.get([5, 1, 3]), /oak_stairs\[facing=west/);
  });

  it('chooses a state for a click', () => {
    const build = porch();
    const hit = build.ray([-1, 0.75, 1.5], [1, 0.75, 1.5]) ?? assert.fail();
    const state = build.registry.stateForClick('oak_stairs', hit, [1, 0, 0]);
    assert.match(build.registry.text(state), /facing=east,half=top/);
  });
});

describe('drawing', () => {
  it('meshes a section', () => {
    const build = new Build('1.21.4');
    build.fill([16, 0, 0], [18, 0, 0], 'oak_slab');
    const { count, origin, face, min, max } = build.mesh({ section: [1, 0, 0] });
    const top = face.indexOf(FACES.indexOf('up'));
    assert.deepEqual([count, origin], [6, cell(16, 0, 0)]);
    assert.deepEqual([...min.slice(3 * top, 3 * top + 3), max[3 * top]], [0, 0.5, 0, 3]);
    assert.equal(build.mesh({ cutY: -1 }).count, 0);
  });

  it('makes pictures and GLB', async () => {
    const build = porch();
    const size = { width: 40, height: 30 };
    for (const { pixels } of [build.render(size), build.registry.render('anvil', size)])
      assert.ok(pixels.length === 4 * 40 * 30 && new Set(pixels).size > 8);
    const [{ bytes }] = build.saveGlb('porch.glb').files;
    assert.equal((await require('gltf-validator').validateBytes(bytes)).issues.numErrors, 0);
  });
});

describe('files', () => {
  for (const name of ['porch.schem', 'porch.litematic', 'porch.nbt']) {
    it(`${name} reads back, here and in the command`, (test) => {
      const [file] = porch().save(name).files;
      assert.deepEqual(contents(Build.load(file.bytes.buffer)), contents(porch()));
      const saved = path.join(emptyFolder(test), name);
      writeFileSync(saved, file.bytes);
      const { counts } = JSON.parse(execFileSync(COMMAND, ['info', saved, '--json']).toString());
      assert.deepEqual(counts, Object.fromEntries(porch().counts()));
    });
  }

  it('that are cut or damaged are refused by name', () => {
    const [{ bytes }] = porch().save('porch.schem').files;
    const wrongSum = bytes.map((byte, i) => (i === bytes.length - 6 ? byte ^ 1 : byte));
    const cutInside = gzipSync(gunzipSync(bytes).subarray(0, 90));
    for (const bad of [bytes.subarray(0, 60), wrongSum, cutInside, new Uint8Array(0)]) {
      const load = () => Build.load({ name: 'bad.schem', bytes: bad });
      assert.throws(load, { code: 'format', message: /^bad\.schem/ });
    }
    assert.throws(() => Build.load('porch.schem' as never), /not its path/);
  });

  it('of every compression and kind hold what the command finds', (test) => {
    const folder = corpusPath(test, 'minecraft/data');
    if (!folder) return;
    const lists = [
      pathsUnder(`${folder}/made/all-compressions`).sort().reverse(),
      [`${folder}/made/cottage-zlib.schem`],
      [`${folder}/big-detailed-build-spawn-1.20.1.schem`],
      ...['bedrock', 'mcedit', 'litematic'].map((kind) =>
        pathsUnder(`${folder}/${kind}`).slice(0, 1),
      ),
    ];
    for (const list of lists) {
      const build = Build.load(list.map(readFile));
      const info = JSON.parse(execFileSync(COMMAND, ['info', list[0], '--json']).toString());
      const found = [build.format, build.registry.game, Object.fromEntries(build.counts())];
      assert.deepEqual(found, [info.format, info.game, info.counts], list[0]);
      build.dispose();
    }
  });
});

describe('JSON', () => {
  const load = (bytes: string) =>
    new Registry({ game: 'custom', packs: [{ name: 'p.json', bytes }] });

  it('may have a byte-order mark, escapes and any blanks', () => {
    const text = '\ufeff{\r\n\t"format" : 1e0, "blocks":{"a:\\u0062":{"selection":[ ]}}}\n';
    assert.equal(load(text).text(load(text).state('a:b')), 'a:b');
  });

  for (const [text, message] of [
    ['{"format": 1,\n "blocks": {,}}', /^p\.json: line 2, column 13/],
    ['{"format": 1, "blocks": {}} more', /line 1, column 29/],
    ['{"format": 01}', /line 1, column 13/],
    ['{"format": [1,]}', /line 1, column 14: JSON allows no comma/],
    ['{"format": "1', /line 1, column 12/],
    ['', /ends too soon/],
    ['['.repeat(100_000), /nested deeper/],
  ] as const) {
    it(`is refused with ${message.source}`, () => assert.throws(() => load(text), { message }));
  }
});
