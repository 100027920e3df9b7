import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { WASI } from 'node:wasi';
import { run } from '../../js/tools/shell';
import { CLANG, COMPILE, TARGET, compileLibrary } from '../../js/tools/wasm';

const PROGRAM = 'build/wasm/hash.wasm';

test("the package's own objects give the hash that every native build gives", async () => {
  const objects = await compileLibrary();
  for (const name of ['course', 'questions', 'test_hash']) {
    const object = `${PROGRAM}.${name}.o`;
    await run(CLANG, [...COMPILE, '-Itests', '-c', `tests/portable/${name}.c`, '-o', object]);
    objects.push(object);
  }
  await run(CLANG, [...TARGET, `-Wl,-z,stack-size=${1 << 20}`, ...objects, '-o', PROGRAM]);

  const wasi = new WASI({ version: 'preview1', returnOnExit: true });
  const { instance } = await WebAssembly.instantiate(readFileSync(PROGRAM), {
    wasi_snapshot_preview1: wasi.wasiImport,
  });
  assert.equal(wasi.start(instance), 0);
});
