import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { WASI } from 'node:wasi';
import { run } from '../../js/tools/shell';
import { CLANG, COMPILE, compileLibrary } from '../../js/tools/wasm';

const PROGRAM = 'build/wasm/hash.wasm';

test("the package's own objects give the hash that every native build gives", async () => {
  const sources = ['course', 'questions', 'test_hash'].map((name) => `tests/portable/${name}.c`);
  const objects = await compileLibrary();
  const link = ['--no-wasm-opt', `-Wl,--stack-first,-z,stack-size=${1 << 20}`];
  await run(CLANG, [...COMPILE, '-Itests', ...sources, ...objects, ...link, '-o', PROGRAM]);

  const wasi = new WASI({ version: 'preview1', returnOnExit: true });
  const { instance } = await WebAssembly.instantiate(readFileSync(PROGRAM), {
    wasi_snapshot_preview1: wasi.wasiImport,
  });
  assert.equal(wasi.start(instance), 0);
});
