// Writes data/generated/table_*.c from the pinned minecraft-data. With --check it writes nothing,
// and fails if they are out of date.
//
//   npm run script -- tools/generate-tables/main.ts [--check]
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { packageVersion } from './source';
import { generateTables } from './tables';

const { values: options } = parseArgs({ options: { check: { type: 'boolean' } } });

const heading = `/* Written by tools/generate-tables from minecraft-data ${packageVersion()} (MIT licence,
 * https://github.com/PrismarineJS/minecraft-data). Do not edit. */
/* clang-format off */
#include "blocks/tables.h"
`;

for (const [name, arrays] of Object.entries(generateTables())) {
  const file = `data/generated/${name}`;
  const content = [heading, ...arrays].join('\n');
  if (existsSync(file) && readFileSync(file, 'utf8') === content) continue;
  if (options.check) {
    console.error(`${file} is out of date: run tools/generate-tables/main.ts`);
    process.exitCode = 1;
  } else {
    writeFileSync(file, content);
  }
}
