// The command's GLB files, checked by Khronos's validator and read back by three.js.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { Box3, Mesh, Vector3, type BufferGeometry, type MeshStandardMaterial } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';

interface Validator {
  validateBytes(bytes: Uint8Array): Promise<{ issues: { messages: { severity: number }[] } }>;
}
type Part = Mesh<BufferGeometry, MeshStandardMaterial>;

const validator = require('gltf-validator') as Validator;
const command = process.env.TRUESHAPE_COMMAND ?? 'build/trueshape';
const folder = mkdtempSync(path.join(tmpdir(), 'trueshape-gltf-'));
after(() => rmSync(folder, { recursive: true }));

/** Saves a build of these blocks, and returns its path. */
function buildOf(name: string, blocks: [number[], string][], ...flags: string[]): string {
  const file = path.join(folder, name);
  const requests = [
    ...blocks.map(([at, block]) => ({ op: 'set', at, block })),
    { op: 'save', path: file },
  ];
  const input = requests.map((request) => `${JSON.stringify(request)}\n`).join('');
  execFileSync(command, ['query', ...flags], { input, stdio: 'pipe' });
  return file;
}

/** Exports a build, insists that the validator finds nothing, and returns its parts by material. */
async function exported(build: string, ...flags: string[]): Promise<Map<string, Part>> {
  const file = path.join(folder, 'model.glb');
  execFileSync(command, ['convert', build, file, '--force', ...flags], { stdio: 'pipe' });
  const bytes = new Uint8Array(readFileSync(file));
  const { issues } = await validator.validateBytes(bytes);
  const errorsAndWarnings = issues.messages.filter(({ severity }) => severity < 2);
  assert.deepEqual(errorsAndWarnings, []);

  const { scene } = await new GLTFLoader().parseAsync(bytes.buffer, '');
  scene.updateMatrixWorld();
  const parts = new Map<string, Part>();
  scene.traverse((node) => {
    if (node instanceof Mesh) parts.set((node as Part).material.name, node as Part);
  });
  return parts;
}

function partOf(parts: Map<string, Part>, name: string): Part {
  return parts.get(name) ?? assert.fail(`no ${name} among ${[...parts.keys()].join(', ')}`);
}

function bounds(part: Part): number[] {
  const { min, max } = new Box3().setFromObject(part);
  return [...min.toArray(), ...max.toArray()].map((value) => value + 0);
}

/** The volume enclosed. It is negative if the faces look inwards; their normals must agree. */
function volume({ geometry }: Part): number {
  const index = geometry.getIndex() ?? assert.fail('no indices');
  const read = (name: string, at: number): Vector3 =>
    new Vector3().fromBufferAttribute(geometry.getAttribute(name), index.getX(at));
  let total = 0;
  for (let at = 0; at < index.count; at += 3) {
    const [a, b, c] = [read('position', at), read('position', at + 1), read('position', at + 2)];
    const front = b.sub(a).cross(c.sub(a));
    assert.ok(front.dot(read('normal', at)) > 0);
    total += a.dot(front);
  }
  return total / 6;
}

test('the demo is valid on both layers, with a material for each kind of block', async () => {
  for (const layer of ['selection', 'collision']) {
    const parts = await exported('data/demo.schem', '--layer', layer);
    assert.equal(partOf(parts, 'minecraft:glass_pane').material.transparent, true);
    assert.equal(partOf(parts, 'minecraft:oak_fence').material.transparent, false);
    assert.equal(parts.has('minecraft:lever'), layer === 'selection');
  }
});

test('shapes are closed, face outwards and have their flat faces merged', async () => {
  const build = buildOf('shapes.schem', [
    [[0, 0, 0], 'oak_log[axis=x]'],
    [[1, 0, 0], 'oak_log[axis=y]'],
    [[3, 0, 0], 'brick_stairs'],
    [[5, 0, 0], 'oak_fence'],
  ]);
  const parts = await exported(build, '--layer', 'collision');
  assert.equal(partOf(parts, 'minecraft:oak_log').geometry.getIndex()?.count, 6 * 6);
  assert.equal(volume(partOf(parts, 'minecraft:oak_log')), 2);
  assert.equal(volume(partOf(parts, 'minecraft:brick_stairs')), 0.75);
  assert.deepEqual(
    bounds(partOf(parts, 'minecraft:oak_fence')),
    [5.375, 0, 0.375, 5.625, 1.5, 0.625],
  );
});

test("a prefab's north becomes -z, and its faces still look outwards", async () => {
  const pack = path.join(folder, 'markers.json');
  writeFileSync(pack, JSON.stringify({ format: 1, blocks: { southMark: {}, northMark: {} } }));
  const blocks: [number[], string][] = [
    [[0, 0, 0], 'southMark'],
    [[2, 0, 4], 'northMark'],
  ];
  const parts = await exported(buildOf('marks.tts', blocks, '--game', '7dtd', '--pack', pack));
  assert.deepEqual(bounds(partOf(parts, 'southMark')), [0, 0, -1, 1, 1, 0]);
  assert.deepEqual(bounds(partOf(parts, 'northMark')), [2, 0, -5, 3, 1, -4]);
  assert.equal(volume(partOf(parts, 'northMark')), 1);
});

test('a build with nothing to show is still a valid file', async () => {
  const build = buildOf('lever.schem', [[[0, 0, 0], 'lever']]);
  assert.equal((await exported(build, '--layer', 'collision')).size, 0);
});
