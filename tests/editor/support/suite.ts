import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, afterEach } from 'node:test';
import { launchChromium } from '../../js/support/chromium';
import { Driver } from './driver';

/** One page for all of a file's tests, none of which may make a request or log an error. */
export async function startEditor(): Promise<Driver> {
  const browser = await launchChromium();
  after(() => browser.close());
  const editor = await Driver.start(browser);
  afterEach(() => assert.deepEqual(editor.faults.splice(0), []));
  return editor;
}

export function command(words: string[], input?: string): string {
  const program = process.env.TRUESHAPE_COMMAND ?? 'build/trueshape';
  return execFileSync(program, words, { input, encoding: 'utf8', maxBuffer: 1 << 28 });
}

interface Cell {
  block: string;
  rotation?: number;
  anchor?: number[];
}

/** What the command finds in each cell of a file that is not air, by "x,y,z". */
function cellsOf(file: string, ...flags: string[]): Record<string, string> {
  const { size } = JSON.parse(command(['info', file, '--json', ...flags])) as { size: number[] };
  const [width, height, depth] = size;
  const cells = Array.from({ length: width * height * depth }, (_, i) => [
    i % width,
    Math.floor(i / (width * depth)),
    Math.floor(i / width) % depth,
  ]);
  const questions = cells.map((at) => `${JSON.stringify({ op: 'get', at })}\n`).join('');
  const answers = command(['query', file, ...flags], questions)
    .trim()
    .split('\n');
  return Object.fromEntries(
    answers.flatMap((line, i) => {
      const { block, rotation, anchor } = JSON.parse(line) as Cell;
      const text = [
        block.replace('minecraft:', ''),
        rotation && `turned ${rotation}`,
        anchor && `from ${anchor}`,
      ];
      return text[0] === 'air' ? [] : [[cells[i].join(), text.filter(Boolean).join(' ')]];
    }),
  );
}

/** The cells in which a file differs from another, with what it has there. */
export function changes(before: string, after: string, ...flags: string[]): Record<string, string> {
  const [old, now] = [cellsOf(before, ...flags), cellsOf(after, ...flags)];
  const changed = Object.keys({ ...old, ...now }).filter((cell) => old[cell] !== now[cell]);
  return Object.fromEntries(changed.map((cell) => [cell, now[cell] ?? 'air']));
}
