// Asks clang what a C header declares.
import { run } from './shell';
import { CLANG } from './wasm';

/** A node of clang's syntax tree. */
export interface Declaration {
  kind: string;
  name: string;
  value?: string;
  isImplicit?: boolean;
  type: { qualType: string };
  inner?: Declaration[];
}

export interface Layout {
  name: string;
  size: number;
  alignment: number;
  /** Types are canonical: a typedef is replaced by what it stands for. */
  fields: { name: string; offset: number; type: string }[];
}

type Constant = [name: string, value: string];

export interface Header {
  functions: Declaration[];
  typedefs: Declaration[];
  structs: Layout[];
  macros: Constant[];
  enumerators: Constant[];
}

function parseLayouts(dump: string): Layout[] {
  const records = dump.matchAll(/^ +0 \| struct (ts\w+)\n([^]*?)\[sizeof=(\d+), align=(\d+)/gm);
  return [...records].map(([, name, body, size, alignment]) => ({
    name,
    size: Number(size),
    alignment: Number(alignment),
    fields: [...body.matchAll(/^ +(\d+) \| {3}(\S.*) (\w+)$/gm)].map(([, offset, type, name]) => ({
      name,
      offset: Number(offset),
      type,
    })),
  }));
}

function membersOf({ inner = [] }: Declaration): Constant[] {
  const valueOf = (node?: Declaration): string | undefined =>
    node && (node.value ?? valueOf(node.inner?.[0]));
  let value = -1;
  return inner
    .filter(({ kind }) => kind === 'EnumConstantDecl')
    .map((member) => {
      value = Number(valueOf(member) ?? value + 1);
      return [member.name, String(value)];
    });
}

/** `flags` name the target and the include path. */
export async function readHeader(file: string, flags: string[]): Promise<Header> {
  const ask = (...words: string[]) => run(CLANG, [...flags, ...words, '-xc', file]);
  const dump = (...words: string[]) =>
    ask('-fsyntax-only', ...words.flatMap((word) => ['-Xclang', word]));
  const tree = JSON.parse(await dump('-ast-dump=json')) as Declaration;
  const all = (wanted: string) =>
    (tree.inner ?? []).filter(({ kind, isImplicit }) => kind === wanted && !isImplicit);
  const macros = (await ask('-E', '-dM')).matchAll(/^#define (TS_\w+) (.+)$/gm);
  return {
    functions: all('FunctionDecl'),
    typedefs: all('TypedefDecl').filter(({ name }) => name.startsWith('ts')),
    structs: parseLayouts(
      await dump('-fdump-record-layouts-complete', '-fdump-record-layouts-canonical'),
    ),
    macros: [...macros].map(([, name, value]) => [name, value]),
    enumerators: all('EnumDecl').flatMap(membersOf),
  };
}
