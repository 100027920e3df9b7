// Writes data/generated/pack_NAME.c for each data/packs/NAME.json, in the form that
// src/blocks/pack/embedded.h describes. With --check it writes nothing, and fails if one is out of
// date. A new pack also needs a row in src/blocks/pack/embedded.c.
//
//   npm run script -- tools/embed-packs.ts [--check]
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';

type Json = boolean | number | string | null | Json[] | { [key: string]: Json };
interface Game {
  edition: string;
}

const packFolder = 'data/packs';
const outputFolder = 'data/generated';
const lineWidth = 84;

function checkedText(text: string): string {
  // Printable ASCII needs no escapes beyond JSON's, and "??" could start a trigraph.
  if (!/^[ -~]*$/.test(text) || text.includes('??') || text.length > 4000) {
    throw new Error(`${JSON.stringify(text)} is too long or not plain ASCII`);
  }
  return `${text}\t`;
}

function* tokensOf(value: Json, numbers: number[], key = ''): Generator<string> {
  if (value === null) throw new Error('a pack has no use for null');
  if (typeof value === 'boolean') {
    yield key + (value ? 't' : 'f');
  } else if (typeof value === 'number') {
    numbers.push(value);
    yield `${key}#`;
  } else if (typeof value === 'string') {
    yield `${key}'${checkedText(value)}`;
  } else if (Array.isArray(value)) {
    yield `${key}[`;
    for (const item of value) yield* tokensOf(item, numbers);
    yield ';';
  } else {
    yield `${key}{`;
    for (const [name, item] of Object.entries(value)) {
      if (name.startsWith(';')) throw new Error(`the key "${name}" starts with a semicolon`);
      if (name !== 'description') yield* tokensOf(item, numbers, checkedText(name));
    }
    yield ';';
  }
}

function wrap(words: Iterable<string>): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of words) {
    if (line !== '' && line.length + word.length > lineWidth) {
      lines.push(line);
      line = '';
    }
    line += word;
  }
  return [...lines, line];
}

function editionMask(games: Game | Game[] | undefined): string {
  if (games === undefined) return 'UINT32_MAX';
  const names = new Set([games].flat().flatMap((game) => game.edition.split('|')));
  return [...names]
    .map((name) => `1U << TS_EDITION_${name.toUpperCase().replace('-', '_')}`)
    .join(' |\n    ');
}

function embed(file: string, symbol: string): string {
  const text = readFileSync(`${packFolder}/${file}`, 'utf8').replace(/^\uFEFF/, '');
  const pack = JSON.parse(text) as Record<string, Json> & { games?: Game | Game[] };
  const numbers: number[] = [];
  const lines = wrap(tokensOf(pack, numbers));
  const numberLines = wrap(numbers.map((number) => `${String(number)}, `));
  return `/* Written by tools/embed-packs.ts from ${packFolder}/${file}. Do not edit. */
/* clang-format off */
#include "blocks/pack/embedded.h"

static const char *const lines[] = {
${lines.map((line) => `    ${JSON.stringify(line)},`).join('\n')}
    NULL,
};

static const double numbers[] = {
${numberLines.map((line) => `    ${line.trimEnd()}`).join('\n')}
};

const tsi_embedded_pack tsi_${symbol} = {
    "${file}",
    ${editionMask(pack.games)},
    lines,
    numbers,
};
`;
}

const { values: options } = parseArgs({ options: { check: { type: 'boolean' } } });

function mend(path: string, change: () => void): void {
  if (options.check) {
    console.error(`${path} is out of date: run tools/embed-packs.ts`);
    process.exitCode = 1;
  } else {
    change();
  }
}

const leftOver = new Set(readdirSync(outputFolder).filter((name) => name.startsWith('pack_')));
for (const file of readdirSync(packFolder).filter((name) => name.endsWith('.json'))) {
  const symbol = `pack_${file.replace(/\.json$/, '').replace(/\W/g, '_')}`;
  const path = `${outputFolder}/${symbol}.c`;
  leftOver.delete(`${symbol}.c`);
  try {
    const content = embed(file, symbol);
    if (existsSync(path) && readFileSync(path, 'utf8') === content) continue;
    mend(path, () => {
      writeFileSync(path, content);
    });
  } catch (error) {
    console.error(`${packFolder}/${file}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
for (const name of leftOver) {
  mend(`${outputFolder}/${name}`, () => {
    rmSync(`${outputFolder}/${name}`);
  });
}
