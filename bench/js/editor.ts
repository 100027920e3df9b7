// Prints, as one JSON object, how long the editor takes from the choice of a file to the last
// pixel of a frame that shows all of it, how long the package takes to load and mesh that file in
// Node, and the most draw calls that a frame made for each section. The times are medians.
//
//   npm run editor && npm run script -- bench/js/editor.ts FILE
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Build } from 'trueshape';
import { Driver } from '../../tests/editor/support/driver';
import { countDrawCalls } from '../../tests/editor/support/draw-calls';
import { launchChromium } from '../../tests/js/support/chromium';

const TRIES = 5;
const ONE_TRY = '--one-try';
const [, script, file, mode] = process.argv;

type Figures = Record<'onScreen' | 'node' | 'callsPerSection', number>;

function loadAndMesh(): { milliseconds: number; sections: number } {
  const bytes = readFileSync(file);
  const start = performance.now();
  const build = Build.load({ name: file, bytes });
  const meshes = build.sections().map((section) => build.mesh({ section, fluids: true }));
  const milliseconds = performance.now() - start;
  return { milliseconds, sections: meshes.filter(({ count }) => count > 0).length };
}

/** Runs in the page. Reading a pixel back waits for the renderer to finish the frame. */
function startTiming() {
  const stage = document.getElementById('stage') as HTMLElement;
  const gl = stage.querySelector('canvas')?.getContext('webgl2') as WebGL2RenderingContext;
  const finishFrame = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  finishFrame();
  let start = 0;
  addEventListener('change', () => (start = performance.now()), { capture: true });
  const elapsed = new Promise<number>((resolve) => {
    new MutationObserver((_, observer) => {
      if (stage.ariaBusy === 'true' || start === 0) return;
      finishFrame();
      resolve(performance.now() - start);
      observer.disconnect();
    }).observe(stage, { attributeFilter: ['aria-busy'] });
  });
  return { elapsed };
}

/** Each side meets its first large file, which is what a user waits for. */
async function tryOnce(): Promise<Figures> {
  const node = loadAndMesh();
  const browser = await launchChromium();
  try {
    const editor = await Driver.start(browser, { width: 1280, height: 800 });
    await editor.atRest();
    const mostCalls = await countDrawCalls(editor.page);
    const timing = await editor.page.evaluateHandle(startTiming);
    await editor.page.setInputFiles('#open-input', file);
    const onScreen = await timing.evaluate(({ elapsed }) => elapsed);
    const errors = await editor.page.locator('.notice.error').allTextContents();
    if (errors.length + editor.faults.length > 0) throw new Error([errors, editor.faults].join());
    const callsPerSection = (await mostCalls()) / node.sections;
    return { onScreen, node: node.milliseconds, callsPerSection };
  } finally {
    await browser.close();
  }
}

/** Every try has a process and a browser of its own, so neither side is ever warm. */
function summariseTries(): Figures {
  const words = [...process.execArgv, script, file, ONE_TRY];
  const tries = Array.from(
    { length: TRIES },
    () => JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8' })) as Figures,
  );
  const sorted = (key: keyof Figures) => tries.map((each) => each[key]).sort((a, b) => a - b);
  return {
    onScreen: sorted('onScreen')[TRIES >> 1],
    node: sorted('node')[TRIES >> 1],
    callsPerSection: sorted('callsPerSection')[TRIES - 1],
  };
}

console.log(JSON.stringify(mode === ONE_TRY ? await tryOnce() : summariseTries()));
