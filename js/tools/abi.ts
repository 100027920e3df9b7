// Asks the C compiler for the signatures, constants and struct layouts that js/src mentions, and
// writes them as TypeScript. No offset is ever copied by hand.
import { readFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { type Declaration, type Layout, readHeader } from './header';
import { filesUnder } from './shell';
import { TARGET } from './wasm';

export const ABI_FILE = 'js/src/abi.ts';

interface Field {
  name: string;
  offset: number;
  type: string;
  length?: number;
}

interface Struct {
  name: string;
  size: number;
  fields: Field[];
}

const SCALARS: Record<string, string> = {
  _Bool: 'bool',
  char: 'u8',
  'unsigned char': 'u8',
  'unsigned short': 'u16',
  int: 'i32',
  'unsigned int': 'u32',
  'unsigned long': 'u32',
  'unsigned long long': 'u64',
  float: 'f32',
  double: 'f64',
};

/** Structs that JavaScript treats as plain runs of numbers. */
const RUNS: Record<string, Pick<Field, 'type' | 'length'>> = {
  ts_cell: { type: 'i32', length: 3 },
  ts_box: { type: 'f64', length: 6 },
};

function parseField({ offset, type: declaration, name }: Layout['fields'][number]): Field {
  const [, base, length] = /^(?:const )?(.*?)(?:\[(\d+)\])?$/.exec(declaration) ?? [];
  const type = base.includes('*') ? 'u32' : (SCALARS[base] ?? base.replace('struct ', ''));
  return {
    name: name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
    offset,
    ...(RUNS[type] ?? { type, length: length ? Number(length) : undefined }),
  };
}

function parseStruct({ name, size, fields }: Layout): Struct {
  return {
    name,
    size,
    fields: fields.filter((field) => field.name !== 'reserved').map(parseField),
  };
}

/** In wasm32 a struct is passed as a pointer to a copy, and returned through a first argument. */
function signature({ name, type, inner = [] }: Declaration, structs: Struct[]): string {
  const typeOf = (c: string) => (/^u?int64_t$/.test(c) ? 'bigint' : 'number');
  const result = type.qualType.slice(0, type.qualType.indexOf('(')).trim();
  const returnsStruct = structs.some((struct) => struct.name === result);
  const parameters = inner
    .filter(({ kind }) => kind === 'ParmVarDecl')
    .map((parameter) => `${parameter.name}: ${typeOf(parameter.type.qualType)}`);
  if (returnsStruct) parameters.unshift('returned: number');
  return `${name}(${parameters}): ${returnsStruct || result === 'void' ? 'void' : typeOf(result)};`;
}

function describe(structs: Struct[]): string {
  const layout = ({ name, offset, type, length = 1 }: Field) =>
    `${name}: [${offset}, '${type}', ${length}]`;
  const layouts = structs.map(
    ({ name, size, fields }) => `${name}: {size: ${size}, fields: {${fields.map(layout)}}}`,
  );
  return `/** A field is its offset, its type and how many of that type it holds. */
    export const layouts = {${layouts}} as const;`;
}

function offsets({ name, size, fields }: Struct): string {
  return `export const enum ${name} {${fields.map((f) => `${f.name} = ${f.offset}`)}, SIZE = ${size}}`;
}

function withNested(wanted: Struct[], all: Struct[]): Struct[] {
  const types = new Set(wanted.flatMap(({ name, fields }) => [name, ...fields.map((f) => f.type)]));
  const found = all.filter(({ name }) => types.has(name));
  return found.length === wanted.length ? found : withNested(found, all);
}

/** Returns the text of abi.ts, and the functions that the module must export. */
export async function generateAbi(): Promise<{ text: string; functions: string[] }> {
  const source = filesUnder('js/src', '.ts')
    .filter((file) => file !== ABI_FILE)
    .map((file) => readFileSync(file, 'utf8'))
    .join();
  const mentions = (pattern: string) => new RegExp(pattern).test(source);
  const header = await readHeader('js/wasm/host.h', TARGET);
  const structs = header.structs.map(parseStruct);
  const functions = header.functions.filter(({ name }) => mentions(`\\bc\\.${name}\\b`));
  const constants = [...header.macros, ...header.enumerators].filter(
    ([name, value]) => /^[\d.]+$/.test(value) && mentions(`${name}\\b`),
  );
  const byName = structs.filter(({ name }) => mentions(`'${name}'`));
  const byOffset = structs.filter(({ name }) => mentions(`\\b${name}\\.\\w`));

  const text = `// Generated from the C headers by js/tools/abi.ts, in \`npm run build\`. Do not edit.

    export interface Exports {${functions.map((f) => signature(f, structs)).join('')}}

    ${constants.map(([name, value]) => `export const ${name} = ${value};`).join('')}

    ${describe(withNested(byName, structs))}

    ${byOffset.map(offsets).join('\n\n')}`;
  return {
    text: await format(text, { ...(await resolveConfig(ABI_FILE)), filepath: ABI_FILE }),
    functions: functions.map(({ name }) => name),
  };
}
