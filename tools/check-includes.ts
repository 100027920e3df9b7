// Checks that includes go one way through the library, that its core needs only libc, and that
// the command, the npm package, the editor and the examples use only the public API.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import typescript from 'typescript';
import { filesUnder } from '../js/tools/shell';

/** The folders of src/ from the lowest, each with the public headers that it may be first to use. */
const LAYERS: Record<string, string[]> = {
  base: ['base', 'context', 'tree', 'xml'],
  shape: ['shape'],
  blocks: ['registry', 'data_source', 'definitions', 'pack'],
  world: ['world'],
  query: ['ray', 'move'],
  player: ['player'],
  build: ['build', 'paging'],
  edit: ['edit'],
  formats: ['prefab'],
  draw: ['draw'],
  native: ['native', 'storage', 'game_folder', 'trueshape'],
};

/** What the core may take from the C library and the compiler. */
const CORE_HEADERS =
  /^(assert|float|[ei]mmintrin|inttypes|limits|math|std(arg|atomic|bool|def|int|io|lib)|string|wasm_simd128)\.h$/;

const CLIENTS = ['cli', 'editor', 'examples', 'js'];

const sourcesUnder = (folder: string, ...extensions: string[]) =>
  extensions.flatMap((extension) => filesUnder(folder, extension));

/** Returns each include as written, with the file of ours that it names, if any. */
function includesOf(file: string): { name: string; target?: string }[] {
  const folders = [path.dirname(file), file.split('/')[0], 'include', 'src'];
  const lines = readFileSync(file, 'utf8').matchAll(/^\s*#\s*include\s*["<](.*?)[">]/gm);
  return [...lines].map(([, name]) => ({
    name,
    target: folders.map((folder) => path.join(folder, name)).find(existsSync),
  }));
}

function layerOf(file: string): string | undefined {
  const [top, folder] = file.split('/');
  if (top === 'data') return 'blocks';
  if (top === 'src') return folder in LAYERS ? folder : undefined;
  return Object.keys(LAYERS).find((layer) => LAYERS[layer].includes(path.basename(file, '.h')));
}

function* libraryFaults(file: string): Generator<string> {
  const order = Object.keys(LAYERS);
  const layer = layerOf(file);
  if (!layer) return yield 'is in no layer; add it to tools/check-includes.ts';
  for (const { name, target } of includesOf(file)) {
    if (!target) {
      const isNative = file.startsWith('src/native/');
      if (!isNative && !CORE_HEADERS.test(name)) yield `includes ${name}, which the core may not`;
    } else if (file.startsWith('include/') && !target.startsWith('include/')) {
      yield `includes ${name}, which is not public`;
    } else {
      const other = layerOf(target);
      if (!other || order.indexOf(other) > order.indexOf(layer))
        yield `includes ${name}, which is not at or below ${layer}`;
    }
  }
}

function* clientFaults(file: string): Generator<string> {
  const own = `${file.split('/')[0]}/`;
  if (!file.endsWith('.ts')) {
    for (const { name, target } of includesOf(file))
      if (target && !target.startsWith(own) && !target.startsWith('include/'))
        yield `includes ${name}, which is not public`;
    return;
  }
  const { importedFiles } = typescript.preProcessFile(readFileSync(file, 'utf8'), true, true);
  for (const { fileName } of importedFiles) {
    const target = path.join(path.dirname(file), fileName);
    if (fileName.startsWith('.') && !target.startsWith(own) && !target.startsWith('data/'))
      yield `imports ${fileName}, which is not public`;
  }
}

function check(files: string[], faultsOf: (file: string) => Iterable<string>): number {
  for (const file of files)
    for (const fault of faultsOf(file)) {
      console.error(`${file} ${fault}`);
      process.exitCode = 1;
    }
  return files.length;
}

const library = ['include', 'src', 'data'].flatMap((folder) => sourcesUnder(folder, '.c', '.h'));
const clients = CLIENTS.flatMap((folder) => sourcesUnder(folder, '.c', '.h', '.ts'));
console.log(`checked ${check(library, libraryFaults) + check(clients, clientFaults)} files`);
