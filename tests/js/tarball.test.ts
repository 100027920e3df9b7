import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { emptyFolder } from './support/files';

const TARBALL = path.resolve('build/trueshape.tgz');

test('the tarball, installed in an empty folder', async (t) => {
  const folder = emptyFolder(t);
  const run = (program: string, ...words: string[]) =>
    execFileSync(program, words, { cwd: folder, encoding: 'utf8' });
  const installed = (name: string) => path.join(folder, 'node_modules/trueshape', name);
  function node(name: string, code: string): string {
    writeFileSync(path.join(folder, name), code);
    return run(process.execPath, name).trim();
  }
  run('npm', 'install', '--offline', '--no-audit', '--no-fund', '--prefix', folder, TARBALL);

  await t.test('is small, and brings and runs nothing else', () => {
    assert.ok(statSync(TARBALL).size < 1_500_000);
    const { scripts, dependencies } = JSON.parse(readFileSync(installed('package.json'), 'utf8'));
    assert.deepEqual([scripts, dependencies], [undefined, undefined]);
    assert.ok(existsSync(installed('LICENSE')));
    assert.match(readFileSync(installed('NOTICES.md'), 'utf8'), /## fflate/);
  });

  await t.test("prints what its README's example says", () => {
    const [, example] =
      /```js\n([^]*?)```/.exec(readFileSync(installed('README.md'), 'utf8')) ?? [];
    const promised = [...example.matchAll(/^console\.log.* \/\/ (.*)$/gm)].map(([, line]) => line);
    assert.deepEqual(node('example.cjs', example).split('\n'), promised);
  });

  await t.test('has the pages and the example that its manual links to', () => {
    for (const page of ['javascript.md', 'mineflayer.md']) {
      const text = readFileSync(installed(`docs/${page}`), 'utf8');
      for (const [, link] of text.matchAll(/\]\((?!http)([^)#]+)/g))
        assert.ok(existsSync(installed(`docs/${link}`)), link);
    }
    assert.ok(existsSync(installed('examples/flying-squid/server.cjs')));
  });

  await t.test('gives the same objects to import and require', () => {
    const code = `
      import { createRequire } from 'node:module';
      import * as core from 'trueshape';
      import plugin, { createPlugin } from 'trueshape/mineflayer';
      const require = createRequire(import.meta.url);
      const required = require('trueshape/mineflayer');
      console.log(
        Object.entries(require('trueshape')).every(([name, value]) => core[name] === value),
        typeof plugin, plugin === required, createPlugin === required.createPlugin);`;
    assert.equal(node('both.mjs', code), 'true function true true');
  });

  await t.test('has types for both', () => {
    const code = `
      import { World, type Face } from 'trueshape';
      import plugin, { createPlugin } from 'trueshape/mineflayer';
      export const face: Face | undefined = new World().ray([0, 0, 0], [1, 1, 1])?.face;
      export const plugins: ((bot: object) => void)[] = [plugin, createPlugin({ share: true })];
      // @ts-expect-error: there is no such layer
      new World().shape([0, 0, 0], { layer: 'solid' });`;
    const files = ['typed.mts', 'typed.cts'];
    for (const name of files) writeFileSync(path.join(folder, name), code);
    const options = ['--noEmit', '--strict', '--module', 'node16', '--lib', 'es2022'];
    assert.equal(
      run(process.execPath, require.resolve('typescript/bin/tsc'), ...options, ...files),
      '',
    );
  });
});
