// Holds the public headers to tests/abi/record.txt, and the built libraries to the headers.
//
//   npm run -s script -- tools/check-abi.ts FOLDER     checks, with the libraries built in FOLDER
//   npm run -s script -- tools/check-abi.ts --record   records additions, and refuses breaks
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type Header, readHeader } from '../js/tools/header';
import { filesUnder, run } from '../js/tools/shell';
import { CLANG } from '../js/tools/wasm';

const RECORD = 'tests/abi/record.txt';
const UMBRELLA = 'include/trueshape/trueshape.h';
const RECORD_COMMAND = 'npm run -s script -- tools/check-abi.ts --record';
const PREAMBLE = `# The API that is promised, as laid out on x86-64 Linux. Written by tools/check-abi.ts.\n`;

/** Macros that are no part of the promise, since they vary by release or by compiler. */
const UNRECORDED = /^TS_(API|VERSION_MINOR|VERSION_PATCH)$/;

/** Structs that only the library makes, and hands out one at a time by pointer. */
const MADE_BY_LIBRARY = ['ts_definition', 'ts_outcome', 'ts_prefab_entry'];

/** From a subject, such as "field ts_hit.point", to what is promised about it. */
type Facts = Map<string, string>;

function factsOf({ functions, typedefs, structs, macros, enumerators }: Header): Facts {
  const facts: Facts = new Map();
  for (const [name, value] of macros) if (!UNRECORDED.test(name)) facts.set(`macro ${name}`, value);
  for (const [name, value] of enumerators) facts.set(`enumerator ${name}`, value);
  for (const { name, type } of typedefs) facts.set(`typedef ${name}`, type.qualType);
  for (const { name, size, alignment, fields } of structs) {
    facts.set(`struct ${name}`, `${size} bytes, aligned to ${alignment}`);
    for (const field of fields)
      facts.set(`field ${name}.${field.name}`, `${field.offset}, ${field.type}`);
  }
  for (const { name, type } of functions) facts.set(`function ${name}`, type.qualType);
  return facts;
}

function readRecord(): Facts {
  const text = existsSync(RECORD) ? readFileSync(RECORD, 'utf8') : '';
  return new Map([...text.matchAll(/^(\w+ \S+): (.*)$/gm)].map(([, key, fact]) => [key, fact]));
}

/** Whether programs built against the record still work once `subject` is as it is now. */
function isCompatible(subject: string, recorded: Facts, now: Facts): boolean {
  const [kind, name, field] = subject.split(/[ .]/);
  const numberIn = (facts: Facts, key: string) => parseInt(facts.get(key) ?? '');
  const [before, after] = [numberIn(recorded, subject), numberIn(now, subject)];
  if (field === 'reserved' && recorded.has(subject)) return true;
  if (kind === 'struct' && recorded.has(subject)) {
    const hasSize = recorded.get(`field ${name}.size`) === '0, unsigned int';
    return (hasSize || MADE_BY_LIBRARY.includes(name)) && after > before;
  }
  if (recorded.has(subject)) return false;
  if (kind !== 'field' || !recorded.has(`struct ${name}`)) return true;
  if (MADE_BY_LIBRARY.includes(name)) return true;

  // Older programs leave padding unset, so a new field goes past the end or where `reserved` was.
  const spare = numberIn(recorded, `field ${name}.reserved`);
  return after >= numberIn(recorded, `struct ${name}`) || after >= spare;
}

function compare(recorded: Facts, now: Facts): { breaks: string[]; additions: string[] } {
  const changed = [...new Set([...recorded.keys(), ...now.keys()])].filter(
    (subject) => recorded.get(subject) !== now.get(subject),
  );
  const describe = (subject: string) =>
    `${subject}: ${recorded.get(subject) ?? '(none)'} -> ${now.get(subject) ?? '(none)'}`;
  const fits = (subject: string) => isCompatible(subject, recorded, now);
  return {
    breaks: changed.filter((subject) => !fits(subject)).map(describe),
    additions: changed.filter(fits).map(describe),
  };
}

function report(heading: string, faults: string[]): void {
  if (faults.length === 0) return;
  console.error([`${heading}:`, ...faults].join('\n  '));
  process.exitCode = 1;
}

async function checkSymbols(folder: string, { functions }: Header): Promise<void> {
  const defined = async (option: string, file: string) =>
    (await run('nm', [option, '--defined-only', '--format=just-symbols', `${folder}/${file}`]))
      .split('\n')
      .filter((line) => /^\w+$/.test(line));
  const declared = functions.map(({ name }) => name);
  const exported = await defined('--dynamic', 'libtrueshape.so');
  report(
    'Declared in a public header but not exported (is TS_API missing?)',
    declared.filter((name) => !exported.includes(name)),
  );
  report(
    'Exported but not declared in a public header',
    exported.filter((name) => !declared.includes(name)),
  );
  report(
    'Neither public nor named tsi_, so it could clash in a program that links statically',
    (await defined('--extern-only', 'libtrueshape.a')).filter(
      (name) => !declared.includes(name) && !name.startsWith('tsi_'),
    ),
  );
}

async function checkHeaders(): Promise<void> {
  const headers = filesUnder('include', '.h');
  const umbrella = readFileSync(UMBRELLA, 'utf8');
  report(
    `Not included by ${UMBRELLA}`,
    headers.filter((file) => file !== UMBRELLA && !umbrella.includes(`/${path.basename(file)}"`)),
  );
  const strictly = ['-fsyntax-only', '-Iinclude', '-Wall', '-Wextra', '-Wpedantic', '-Werror'];
  await run('cc', [...strictly, '-std=c11', '-xc', ...headers]);
  await run(CLANG, [...strictly, '-std=c++11', '-xc++', ...headers]);
  report(
    'Would get C++ linkage, for want of TS_BEGIN_DECLS',
    headers.filter((file) => {
      const text = readFileSync(file, 'utf8');
      return text.replace(/^TS_BEGIN_DECLS$[^]*^TS_END_DECLS$/m, '').match(/^TS_API/m);
    }),
  );
}

const [argument = 'build'] = process.argv.slice(2);
const header = await readHeader(UMBRELLA, [
  '--target=x86_64-linux-gnu',
  '-ffreestanding',
  '-Iinclude',
]);
const facts = factsOf(header);
const { breaks, additions } = compare(readRecord(), facts);
report(`These would break programs built against ${RECORD}`, breaks);
if (argument !== '--record') {
  report(`These are new. To promise them for good, run "${RECORD_COMMAND}"`, additions);
  await checkSymbols(argument, header);
  await checkHeaders();
} else if (breaks.length === 0) {
  writeFileSync(RECORD, PREAMBLE + [...facts].map(([key, fact]) => `${key}: ${fact}\n`).join(''));
}
if (!process.exitCode)
  console.log(`${header.functions.length} functions and ${header.structs.length} structs agree`);
