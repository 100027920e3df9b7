// Writes build/editor.html: the page, its worker, the library and the demo build in one file.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';

const OUTPUT = 'build/editor.html';
/** Three is the page's own. The others come with the library. */
const BUNDLED = ['three', 'fflate', '@xmldom/xmldom', 'xpath'];

async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: 'es2022',
    legalComments: 'none',
    logLevel: 'warning',
    tsconfigRaw: {}, // the paths in tsconfig.json are for the type checker alone
    ...options,
  }).catch(() => process.exit(1)); // esbuild has printed the errors
  return outputFiles?.[0].text ?? '';
}

function notices(): string {
  const licences = BUNDLED.map(
    (name) => `## ${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}`,
  );
  const texts = [
    readFileSync('LICENSE', 'utf8'),
    readFileSync('js/NOTICES.md', 'utf8'),
    ...licences,
  ];
  return `<!--\n${texts.join('\n').replaceAll('--', '- -')}-->\n`;
}

/** The page may run its own script and worker, and can fetch nothing. */
function policy(script: string): string {
  const hash = createHash('sha256').update(script).digest('base64');
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "style-src 'unsafe-inline'",
    'worker-src blob:',
    'img-src blob: data:',
    "base-uri 'none'",
  ].join('; ');
}

const worker = await bundle('editor/src/engine/worker.ts', {
  alias: { trueshape: './build/npm/browser.mjs' },
  loader: { '.schem': 'binary' },
});
const bundled = await bundle('editor/src/main.ts', {
  define: { WORKER_SOURCE: JSON.stringify(worker) },
});
// The XML parser has "<!--" in its strings, which would change how HTML reads the script.
const script = bundled.replaceAll('<!--', '\\x3c!--');
const parts = {
  '{{policy}}': policy(script),
  '<!-- style -->': `<style>${await bundle('editor/style/main.css')}</style>`,
  '<!-- script -->': `<script>${script}</script>`,
};
let page = readFileSync('editor/index.html', 'utf8');
for (const [mark, text] of Object.entries(parts)) page = page.replace(mark, () => text);
writeFileSync(OUTPUT, page + notices());
console.log(`wrote ${OUTPUT}`);
