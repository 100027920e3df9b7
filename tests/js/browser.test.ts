import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { deflateSync, gunzipSync, gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { Build } from 'trueshape';
import { launchChromium } from './support/chromium';
import { emptyFolder } from './support/files';
import { tour } from './support/tour';

/** Whole, stored and padded files, then ones with a wrong checksum or cut short. */
function samples(): number[][] {
  const build = new Build('1.21.4');
  build.fill([0, 0, 0], [63, 63, 63], 'stone');
  const plain = gunzipSync(build.save('a.schem').files[0].bytes);
  const [gzip, zlib] = [[...gzipSync(plain)], [...deflateSync(plain)]];
  const flipped = (bytes: number[], back: number) =>
    bytes.map((byte, i) => (i === bytes.length - back ? byte ^ 1 : byte));
  const stored = [...deflateSync(plain, { level: 0 })];
  const padded = [gzip, zlib].map((bytes) => [...bytes, 0, 0, 0]);
  return [gzip, zlib, stored, ...padded, flipped(gzip, 6), flipped(zlib, 2), gzip.slice(0, -30)];
}

test("one file from disk gives Node's answers, in the page and in a worker", async (t) => {
  const given = samples();
  const expected = tour(given);
  assert.deepEqual(expected.given, [
    ...Array(5).fill('minecraft:stone'),
    ...Array(3).fill('format'),
  ]);
  assert.equal(expected.hit?.block, 'a:step');

  const [{ text }] = buildSync({
    entryPoints: ['tests/js/support/tour.ts'],
    alias: { trueshape: './build/npm/browser.mjs' },
    tsconfigRaw: {},
    bundle: true,
    minify: true,
    globalName: 'bundle',
    write: false,
  }).outputFiles;
  const file = path.join(emptyFolder(t), 'page.html');
  writeFileSync(file, `<!doctype html><meta charset="utf-8"><script>${text}</script>`);

  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage({ offline: true });
  await page.goto(pathToFileURL(file).href, { timeout: 120_000 });
  const call = `bundle.tour(${JSON.stringify(given)})`;
  assert.deepEqual(await page.evaluate(call), expected);

  const inWorker = await page.evaluate((code) => {
    const source = new Blob([document.scripts[0].text, `;postMessage(${code})`]);
    const worker = new Worker(URL.createObjectURL(source));
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    });
  }, call);
  assert.deepEqual(inWorker, expected);
});
