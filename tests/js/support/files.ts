import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { TestContext } from 'node:test';

/** The path of a real file. With no corpus it skips the test and gives nothing, or under CI fails. */
export function corpusPath(test: TestContext, relative: string): string | undefined {
  const file = path.join(process.env.TRUESHAPE_CORPUS ?? '../shared', relative);
  if (existsSync(file)) return file;
  assert.ok(!process.env.CI, `${file} is missing`);
  test.skip(`${file} is missing; set TRUESHAPE_CORPUS`);
  return undefined;
}

export const readFile = (name: string) => ({ name, bytes: readFileSync(name) });

export function pathsUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? pathsUnder(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`],
  );
}

/** An empty folder outside the checkout, which goes when the test ends. */
export function emptyFolder(test: TestContext): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'trueshape-'));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
