// Compiles the dependency-free part of the library, with js/wasm, to one WebAssembly module.
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { cpus } from 'node:os';
import { filesUnder, isInstalled, run, writeIfChanged } from './shell';

export const CLANG = process.env.WASM_CC ?? 'clang-19';
export const TARGET = ['--target=wasm32-wasi', '-std=c17', '-Iinclude'];

const FOLDER = 'build/wasm';
export const COMPILE = [
  ...TARGET,
  ...['-Isrc', '-O3', '-DNDEBUG', '-Wall', '-Wextra', '-Wno-missing-field-initializers'],
  ...['-msimd128', '-mbulk-memory', '-mnontrapping-fptoint', '-fvisibility=hidden'],
  ...['-ffp-contract=off', '-fno-math-errno'],
];
// No -O here, or clang would run whatever wasm-opt it finds. The stack comes first so that an
// overflow traps, and memory ends at 2 GiB so that every pointer is a positive 32-bit number.
const LINK = [
  '--target=wasm32-wasi',
  '-mexec-model=reactor',
  `-Wl,--stack-first,-z,stack-size=${1 << 20},--max-memory=${2 ** 31},--strip-all`,
];

function isStale(target: string, inputs: string[]): boolean {
  const changed = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  const made = changed(target);
  return made === undefined || inputs.some((file) => (changed(file) ?? Infinity) > made);
}

/** The source and the headers that the compiler listed when it last made this object. */
function inputsOf(object: string): string[] {
  const rule = readFileSync(`${object}.d`, 'utf8');
  return rule.split(/[\s\\]+/).filter((word) => /\.(c|h|inc)$/.test(word));
}

/** A file that changes when the command does, for targets to depend on. */
function stamp(name: string, command: string[]): string {
  writeIfChanged(`${FOLDER}/${name}.txt`, command.join('\n'));
  return `${FOLDER}/${name}.txt`;
}

async function compile(sources: string[]): Promise<string[]> {
  const objectOf = (source: string) => `${FOLDER}/${source.replaceAll('/', '-')}.o`;
  const [program, ...words] = [...(isInstalled('ccache') ? ['ccache'] : []), CLANG, ...COMPILE];
  const flags = stamp('compile', [CLANG, ...COMPILE]);
  const queue = sources.filter((source) => {
    const object = objectOf(source);
    return isStale(object, [flags]) || isStale(object, inputsOf(object));
  });
  const work = async () => {
    for (let source = queue.pop(); source; source = queue.pop()) {
      const object = objectOf(source);
      await run(program, [...words, '-MMD', '-MF', `${object}.d`, '-c', source, '-o', object]);
    }
  };
  await Promise.all(Array.from({ length: Math.max(cpus().length, 1) }, work));
  return sources.map(objectOf);
}

/** Returns the objects of the library and of the C files under these other folders. */
export function compileLibrary(...others: string[]): Promise<string[]> {
  mkdirSync(FOLDER, { recursive: true });
  return compile(
    ['src', 'data/generated', ...others]
      .flatMap((folder) => filesUnder(folder, '.c'))
      .filter((file) => !file.startsWith('src/native/')),
  );
}

/** Returns the module's path. Whatever these functions do not reach is left out of it. */
export async function buildWasm(exported: string[]): Promise<string> {
  const objects = await compileLibrary('js/wasm');
  const module = `${FOLDER}/trueshape.wasm`;
  const words = [...LINK, ...exported.map((name) => `-Wl,--export=${name}`), ...objects];
  if (isStale(module, [stamp('link', words), ...objects])) {
    await run(CLANG, [...words, '-o', module]);
  }
  return module;
}
