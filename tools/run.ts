// Runs TypeScript on Node 18 and later, by way of esbuild:
//
//   npm run script -- FILE [ARGUMENT...]
//   npm run script -- --test [--NODE-OPTION...] FILE...
//
// A script is an ES module that also has `require`, and it runs in the project's root. In it,
// `trueshape` is the package that `npm run build` wrote.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'esbuild';

const builtPackage: Plugin = {
  name: 'built-package',
  setup(bundler) {
    const { resolve } = createRequire(path.resolve('build/npm/package.json'));
    bundler.onResolve({ filter: /^trueshape($|\/)/ }, ({ path: name }) => {
      try {
        return { path: pathToFileURL(resolve(name)).href, external: true };
      } catch {
        return { errors: [{ text: `${name} is not in build/npm: run "npm run build"` }] };
      }
    });
  },
};

async function bundle(file: string): Promise<string> {
  const name = path.relative('.', file).replace(/\.ts$/, '').replace(/[\\/]/g, '-');
  const outfile = `build/scripts/${name}.mjs`;
  await build({
    entryPoints: [path.resolve(file)],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node18',
    packages: 'external',
    sourcemap: 'inline',
    logLevel: 'warning',
    plugins: [builtPackage],
    banner: {
      js: `const require = (await import('node:module')).createRequire(import.meta.url);`,
    },
  }).catch(() => process.exit(1)); // esbuild has printed the errors
  return outfile;
}

async function nodeArguments([first, ...rest]: string[]): Promise<string[]> {
  if (first === undefined) {
    console.error('usage: npm run script -- FILE [ARGUMENT...] | --test FILE...');
    process.exit(2);
  }
  if (first !== '--test') return [await bundle(first), ...rest];
  const options = rest.filter((word) => word.startsWith('--'));
  const files = rest.filter((word) => !word.startsWith('--'));
  return ['--test', '--test-reporter=spec', ...options, ...(await Promise.all(files.map(bundle)))];
}

const words = ['--enable-source-maps', ...(await nodeArguments(process.argv.slice(2)))];
process.exit(spawnSync(process.execPath, words, { stdio: 'inherit' }).status ?? 1);
