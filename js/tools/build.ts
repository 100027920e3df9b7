// Builds the npm package in build/npm. With --pack it adds the types and writes the tarball.
import {
  copyFileSync,
  cpSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { type BuildOptions, type Metafile, build } from 'esbuild';
import { ABI_FILE, generateAbi } from './abi';
import { filesUnder, run, writeIfChanged } from './shell';
import { buildWasm } from './wasm';

const FOLDER = 'build/npm';
const EXAMPLE = 'examples/flying-squid';
const TARBALL = 'build/trueshape.tgz';

async function bundle(name: string, options: BuildOptions): Promise<Metafile> {
  const { metafile } = await build({
    outfile: `${FOLDER}/${name}`,
    bundle: true,
    metafile: true,
    logLevel: 'warning',
    target: 'es2022',
    tsconfigRaw: {}, // the paths in tsconfig.json are for the type checker alone
    ...options,
  });
  return metafile as Metafile;
}

/** `import` gets the same objects as `require`, so that a process has one instance. */
function writeImportEntry(name: string, names: string[]): void {
  const lines = [
    `import all from './${name}.cjs';`,
    `export const { ${names.join(', ')} } = all;`,
    'export default all;\n',
  ];
  writeFileSync(`${FOLDER}/${name}.mjs`, lines.join('\n'));
}

async function bundleAll(module: string): Promise<Metafile[]> {
  const entryPoints = ['js/src/index.ts'];
  const made = await Promise.all([
    bundle('browser.mjs', {
      entryPoints,
      format: 'esm',
      alias: { '#platform': './js/src/platform/browser.ts', 'trueshape.wasm': `./${module}` },
      loader: { '.wasm': 'binary' },
    }),
    bundle('index.cjs', {
      entryPoints,
      platform: 'node',
      alias: { '#platform': './js/src/platform/node.ts' },
    }),
    bundle('mineflayer.cjs', {
      entryPoints: ['js/src/mineflayer/index.ts'],
      platform: 'node',
      external: ['trueshape'],
      footer: { js: 'module.exports = Object.assign(module.exports.default, module.exports);' },
    }),
  ]);
  writeImportEntry('index', Object.values(made[0].outputs)[0].exports);
  writeImportEntry('mineflayer', ['createPlugin', 'Mirror']);
  copyFileSync(module, `${FOLDER}/trueshape.wasm`);
  return made;
}

function writeManifest(): void {
  const header = readFileSync('include/trueshape/base.h', 'utf8');
  const parts = [...header.matchAll(/#define TS_VERSION_\w+ (\d+)/g)].map(([, part]) => part);
  const manifest = JSON.parse(readFileSync('js/manifest.json', 'utf8')) as { name: string };
  const versioned = { name: manifest.name, version: parts.join('.') };
  writeFileSync(`${FOLDER}/package.json`, JSON.stringify({ ...versioned, ...manifest }, null, 2));
}

/** The licences of the packages that were bundled, and of the data in the tables. */
function writeNotices(bundles: Metafile[]): void {
  const inputs = bundles.flatMap((each) => Object.keys(each.inputs));
  const names = inputs.flatMap(
    (file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? [],
  );
  const licences = [...new Set(names)]
    .sort()
    .map((name) => `## ${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}`);
  const notices = [readFileSync('js/NOTICES.md', 'utf8'), ...licences];
  writeFileSync(`${FOLDER}/NOTICES.md`, notices.join('\n'));
}

async function pack(bundles: Metafile[]): Promise<void> {
  rmSync(`${FOLDER}/types`, { recursive: true, force: true });
  await run(process.execPath, [require.resolve('typescript/bin/tsc'), '-p', 'js/tsconfig.json']);
  copyFileSync('js/mineflayer.d.cts', `${FOLDER}/mineflayer.d.cts`);
  copyFileSync('js/README.md', `${FOLDER}/README.md`);
  for (const page of filesUnder('docs', '.md')) cpSync(page, `${FOLDER}/${page}`);
  cpSync(EXAMPLE, `${FOLDER}/${EXAMPLE}`, { recursive: true });
  await bundle(`${EXAMPLE}/server.cjs`, {
    entryPoints: [`${EXAMPLE}/server.ts`],
    platform: 'node',
    packages: 'external',
  });
  copyFileSync('LICENSE', `${FOLDER}/LICENSE`);
  writeNotices(bundles);
  const words = ['pack', '--silent', '--pack-destination=build', path.resolve(FOLDER)];
  renameSync(`build/${(await run('npm', words)).trim()}`, TARBALL);
  console.log(`wrote ${TARBALL}`);
}

try {
  const { text, functions } = await generateAbi();
  writeIfChanged(ABI_FILE, text);
  mkdirSync(FOLDER, { recursive: true });
  const bundles = await bundleAll(await buildWasm(functions));
  writeManifest();
  if (process.argv.includes('--pack')) await pack(bundles);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
