import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { Build } from 'trueshape';
import { emptyFolder } from '../js/support/files';
import { countDrawCalls } from './support/draw-calls';
import type { Point } from './support/driver';
import { changes, command, startEditor } from './support/suite';

const DEMO = 'data/demo.schem';
const editor = await startEditor();
const { page } = editor;
const { keyboard } = page;

/** Opens a copy of the demo under a name of its own, and returns a folder to save in. */
async function openCopy(t: TestContext, name: string): Promise<string> {
  const copy = path.join(emptyFolder(t), name);
  copyFileSync(DEMO, copy);
  await editor.open(copy);
  return emptyFolder(t);
}

function write(t: TestContext, name: string, bytes: Uint8Array | string): string {
  const file = path.join(emptyFolder(t), name);
  writeFileSync(file, bytes);
  return file;
}

const lookDownAt = (x: number, y: number, z: number) =>
  editor.aim([x + 0.5, y + 6, z + 0.6], [x + 0.5, y, z + 0.5]);

test('it opens on the demo, lists the keys, and draws only on demand', async () => {
  await editor.seesFact('Size', '24 × 14 × 22');
  await editor.sees('#hints', /Drag.*orbit/);
  await editor.atRest();
  const mostCalls = await countDrawCalls(page);
  for (let frame = 0; frame < 5; frame++) await editor.nextFrame();
  assert.equal(await mostCalls(), 0);
  await keyboard.press('Home');
  await editor.nextFrame();
  const [sections, ground] = [4, 1];
  assert.ok((await mostCalls()) > sections && (await mostCalls()) <= 2 * sections + ground);

  await lookDownAt(3, 3, 20);
  await editor.seesFact('Cell', '3, 2, 20');
  await editor.seesPixels('the lawn', (pixels) => pixels.every(([r, g, b]) => g > r && g > b + 30));

  await keyboard.press('?');
  await editor.sees('#keys-dialog[open] .hint', /Ctrl Z.*undo/);
  await keyboard.press('Escape');
});

test('a block is picked through the gap beside a fence, and the saved files hold just the edits', async (t) => {
  const folder = await openCopy(t, 'garden.schem');
  await editor.aim([15.5, 3.5, 21.5], [15.5, 3.5, 5]);
  await editor.sees('#block-name', 'oak_fence');
  await editor.aim([15.2, 3.5, 21.5], [15.2, 3.5, 5]);
  await editor.seesFact('Cell', '15, 3, 9');
  await editor.seesFact('State', /facing=north/);
  await editor.seesFact('Accuracy', 'exact');
  await keyboard.press('4');
  await editor.click();
  await editor.sees('#held-name', 'oak_stairs');

  await keyboard.press('r');
  await editor.sees('#held-detail', /facing=east/);
  await lookDownAt(3, 3, 21);
  await editor.sees('#verdict', 'Place at 3, 3, 21');
  await editor.click();
  await editor.sees('#mesh-count', /in 4 sections, 1 just meshed/);

  await editor.hold('oak_fence');
  await lookDownAt(14, 3, 19);
  await editor.click();
  await keyboard.press('3');
  await lookDownAt(14, 4, 5);
  await editor.click();
  await editor.seesFact('Cell', '14, 2, 5');
  await editor.click();
  await editor.seesFact('Cell', '14, 1, 5');
  for (const key of ['Control+z', 'Control+z', 'Control+y']) await keyboard.press(key);
  await editor.seesFact('Cell', '14, 2, 5');

  const joined = 'oak_fence[east=true,north=false,south=false,waterlogged=false,west=true]';
  for (const extension of ['.schem', '.litematic', '.nbt']) {
    const [saved] = await editor.save(extension, folder);
    assert.equal(path.basename(saved), `garden${extension}`);
    assert.deepEqual(changes(DEMO, saved), {
      '3,3,21': 'oak_stairs[facing=east,half=bottom,shape=straight,waterlogged=false]',
      '13,3,19': joined,
      '14,3,19': joined,
      '15,3,19': joined,
      '14,3,5': 'air',
    });
  }
  const [model] = await editor.save('.glb', folder);
  assert.equal(readFileSync(model).toString('latin1', 0, 4), 'glTF');
});

test('a player walks up the stairs, and is stopped by a fence', async (t) => {
  await openCopy(t, 'walk.schem');
  await lookDownAt(3, 3, 20);
  await keyboard.press('g');
  await editor.seesPoint('feet', (feet) => feet.join() === '3.5,3,20.5');
  for (const [start, end] of [
    [
      [8.5, 3, 16],
      [8.5, 5, 10.3],
    ], // at the door, which stands at the front of its cell
    [
      [17.5, 3, 21],
      [17.5, 3, 19.93],
    ],
  ] as [Point, Point][]) {
    await editor.enter('feet', start);
    await editor.seesPoint('eye', ([x, , z]) => x === start[0] && z === start[2]);
    await editor.enter('target', [start[0], 4.62, 0]);
    await keyboard.down('w');
    await editor.seesPoint('feet', (feet) =>
      feet.every((value, i) => Math.abs(value - end[i]) < 0.011),
    );
    await editor.seesFact('State', 'on the ground, blocked');
    await keyboard.up('w');
  }
  await keyboard.press('o');
});

test('a player starts where there is room, flies out of a pond, and can take the mouse', async (t) => {
  await openCopy(t, 'pond.schem');
  // The cell in front of the terrace's wall holds a slab.
  await editor.aim([14.9, 3.8, 6.5], [14, 3.8, 6.5]);
  await editor.seesFact('Cell', '13, 3, 6');
  await keyboard.press('g');
  await editor.seesPoint('feet', (feet) => feet.join() === '14.5,3.5,6.5');

  await editor.enter('feet', [18.5, 1, 14.5]);
  await editor.sees('.notice.warning', /no rules for moving in a fluid/);
  await editor.sees('#modes [aria-pressed=true]', /Fly/);
  await editor.seesPoint('eye', (eye) => eye.join() === '18.5,2.62,14.5');
  await keyboard.down('Space');
  await editor.seesPoint('eye', ([, y]) => y > 5);
  await keyboard.up('Space');
  await lookDownAt(3, 3, 20);
  await keyboard.press('g');
  await editor.seesPoint('feet', (feet) => feet.join() === '3.5,3,20.5');
  await editor.seesFact('State', 'on the ground');
  assert.equal(await page.locator('.notice').count(), 0);

  await editor.moveMouse(0, 0);
  await editor.click();
  await page.waitForFunction(() => document.pointerLockElement);
  await keyboard.press('o');
  await page.waitForFunction(() => !document.pointerLockElement);
});

test('a block goes on the ground beside the build, and on each side of a block', async (t) => {
  await openCopy(t, 'ground.schem');
  await editor.hold('stone');
  for (const [x, z] of [
    [3000000, -41],
    [-3, -4],
  ]) {
    await editor.aim([x - 5, 4, z - 7], [x + 0.1, 0, z + 0.9]);
    await editor.sees('#verdict', `Place at ${x}, 0, ${z}`);
  }
  await editor.click();
  await editor.seesFact('Size', '27 × 14 × 26');
  for (const [x, y, z] of [
    [1, 0, 0],
    [-1, 0, 0],
    [0, 1, 0],
    [0, -1, 0],
    [0, 0, 1],
    [0, 0, -1],
  ]) {
    await editor.aim([-2.4 + 2 * x, 0.6 + 2 * y, -3.4 + 2 * z], [-2.5, 0.5, -3.5]);
    await editor.sees('#verdict', `Place at ${x - 3}, ${y}, ${z - 4}`);
  }
});

test('the cameras move, and the cut and the collision switch change what is hit', async (t) => {
  await openCopy(t, 'view.schem');
  await editor.aim([8.5, 30, 6.6], [8.5, 5, 6.5]);
  await editor.sees('#block-name', 'dark_oak_slab');
  for (let i = 0; i < 6; i++) await keyboard.press('[');
  await editor.sees('#block-name', 'cyan_carpet');

  await editor.aim([17.5, 4.3, 21.5], [17.5, 4.3, 5]);
  await keyboard.press('c');
  await editor.seesFact('Cell', '17, 3, 19');
  // A fence's collision box reaches into the cell above, which is still where a block goes.
  await editor.hold('stone');
  await lookDownAt(17, 4, 19);
  await editor.sees('#verdict', 'Place at 17, 4, 19');
  await keyboard.press('1');
  await editor.aim([17.5, 4.3, 21.5], [17.5, 4.3, 5]);
  await keyboard.press('c');

  await page.mouse.down();
  await editor.moveMouse(80, 0);
  await page.mouse.up();
  await editor.seesPoint('eye', ([x]) => x < 12);
  await keyboard.press('f');
  await keyboard.down('Space');
  await editor.seesPoint('eye', ([, y]) => y > 5);
  await keyboard.up('Space');
});

test('the build is turned and mirrored as by the command, and a paste shows its conflicts', async (t) => {
  const folder = await openCopy(t, 'turn.schem');
  await page.click('#mirror-x');
  await page.click('#turn');
  await editor.seesFact('Size', '22 × 14 × 24');
  const turned = path.join(folder, 'expected.schem');
  command(['convert', DEMO, turned, '--mirror', 'x', '--rotate', '90']);

  const piece = new Build('1.21.4');
  piece.fill([0, 0, 0], [2, 0, 0], 'gold_block');
  await keyboard.press('6');
  await editor.pick('#paste-choose', write(t, 'bar.schem', piece.save('bar.schem').files[0].bytes));
  await editor.sees('#paste-size', '3 × 1 × 1');
  await editor.enter('paste-at', [0, 2, 0]);
  await editor.sees('#paste-status', '3 cells in conflict');
  await page.click('#paste-apply');
  await editor.sees('.notice.refusal', /./);
  await page.click('#paste-turn');
  await editor.sees('#paste-size', '1 × 1 × 3');
  await lookDownAt(0, 3, 0);
  await editor.click();
  await editor.sees('#paste-status', 'No conflicts');
  await keyboard.press('Enter');
  await page.locator('#paste-piece').waitFor({ state: 'hidden' });

  const [saved] = await editor.save('.schem', folder);
  const gold = ['0,3,0', '0,3,1', '0,3,2'].map((cell) => [cell, 'gold_block']);
  assert.deepEqual(changes(turned, saved), Object.fromEntries(gold));
});

test('a bad file shows its error and keeps the build, whose changes are not lost unasked', async (t) => {
  await openCopy(t, 'kept.schem');
  await page.click('#turn');
  await page.locator('#modified').waitFor();
  const answer = async (how: 'accept' | 'dismiss', act: () => Promise<unknown>) => {
    const asked = page
      .waitForEvent('dialog')
      .then(async (dialog) => (await dialog[how](), dialog.type()));
    return (await Promise.all([asked, act()]))[0];
  };
  assert.equal(await answer('dismiss', () => editor.pick('#open', DEMO)), 'confirm');
  assert.equal(
    await answer('dismiss', () => page.evaluate(() => location.reload())),
    'beforeunload',
  );

  const cut = write(t, 'cut.schem', readFileSync(DEMO).subarray(0, 300));
  await answer('accept', () => editor.pick('#open', cut));
  await editor.sees('.notice.error', /cut\.schem/);
  await editor.pick('#open', write(t, 'bad.json', '{"format": 1, "blocks": 3}'));
  await editor.sees('.notice.error', /bad\.json/);
  await editor.opened('kept.schem');
  await editor.seesFact('Size', '22 × 14 × 24');
  await keyboard.press('Control+z');
  await page.locator('#modified').waitFor({ state: 'hidden' });
});

test('an edit is neither lost to a build that is opened, nor made in it', async (t) => {
  await openCopy(t, 'first.schem');
  const turnOnChoice = (capture: boolean) =>
    page.evaluate((capture) => {
      const turn = () => document.getElementById('turn')?.click();
      addEventListener('change', turn, { once: true, capture });
    }, capture);

  await turnOnChoice(false); // just after the page has asked for the file
  await openCopy(t, 'second.schem');
  await editor.sees('.notice.error', /another build was being opened/);
  await editor.seesFact('Size', '24 × 14 × 22');

  await turnOnChoice(true); // just before, so that the worker has not answered yet
  await Promise.all([
    page.waitForEvent('dialog').then((dialog) => dialog.dismiss()),
    editor.pick('#open', DEMO),
  ]);
  await editor.seesFact('Size', '22 × 14 × 24');
  await editor.opened('second.schem');
});

test('a point is read as a bot logs it, and a name keeps a single extension', async (t) => {
  const folder = await openCopy(t, 'twice.schem.schem');
  await page.fill('#eye', '(10.5, 64, -3e1)');
  await keyboard.press('Enter');
  await editor.enter('target', [0, 0, 0]);
  await editor.seesPoint('eye', (eye) => eye.join() === '10.5,64,-30');
  const [saved] = await editor.save('.schem', folder);
  assert.equal(path.basename(saved), 'twice.schem');
});

test('a dropped pack gives an unknown block its shape', async (t) => {
  const pack = {
    format: 1,
    blocks: { 'my:tile': { selection: [{ boxes: [[0, 0, 0, 1, 0.25, 1]] }] } },
  };
  const build = new Build({ game: '1.21.4', packs: [pack] });
  build.set([0, 0, 0], 'my:tile');
  await editor.open(write(t, 'tile.schem', build.save('tile.schem').files[0].bytes));
  await lookDownAt(0, 0, 0);
  await editor.seesFact('Accuracy', 'unknown');
  await editor.drop(write(t, 'tile.json', JSON.stringify(pack)));
  await editor.sees('.notice.done p', 'Applied tile.json');
  await editor.moveMouse(1, 0);
  await editor.seesFact('Accuracy', 'exact');
  await page.selectOption('#palette-category', 'my');
  await editor.sees('#palette-count', '1 block');
});

test('another build starts with the whole palette, and Home frames it as opening did', async (t) => {
  await page.fill('#palette-search', 'stone');
  await page.locator('#palette-search').blur();
  const build = new Build('1.21.4');
  build.set([0, 0, 0], 'stone');
  const tall = build.save('tall.schem', { area: { min: [0, 0, 0], max: [0, 99, 0] } });
  await editor.open(write(t, 'tall.schem', tall.files[0].bytes));
  await editor.seesFact('Size', '1 × 100 × 1');
  await editor.sees('#palette-count', /^1,\d{3} blocks/);
  await editor.enter('target', [9, 9, 9]);
  await keyboard.press('Home');
  await editor.seesPoint('target', (target) => target.join() === '0.5,0.5,0.5');
});

test('far blocks have the colour that their patterns give them', async (t) => {
  const blocks = ['grass_block', 'bricks', 'oak_fence[east=true,west=true]', 'glowstone'];
  const build = new Build('1.21.4');
  blocks.forEach((block, i) => build.fill([16 * i, 0, 0], [16 * i + 15, 15, 0], block));
  await editor.open(write(t, 'walls.schem', build.save('walls.schem').files[0].bytes));
  const meanColour = () => {
    const canvas = document.getElementById('picture') as HTMLCanvasElement;
    const side = (24 * canvas.width) / canvas.clientWidth;
    const copy = new OffscreenCanvas(side, side).getContext('2d');
    copy?.drawImage(canvas, (side - canvas.width) >> 1, (side - canvas.height) >> 1);
    const sums = [0, 0, 0, 0];
    copy?.getImageData(0, 0, side, side).data.forEach((value, i) => (sums[i % 4] += value));
    return { side, mean: sums.map((sum) => sum / side ** 2) };
  };
  for (const [i, block] of blocks.entries()) {
    // From here a block is three pixels wide, and six in the frame that is drawn at rest.
    await editor.enter('eye', [16 * i + 8, 8, 240]);
    await editor.enter('target', [16 * i + 8, 8, 0]);
    await editor.nextFrame();
    await editor.atRest();
    const patterned = await page.evaluate(meanColour);
    const plain = await page.evaluate<typeof patterned>(`new Promise((resolve) => {
      document.getElementById('target').dispatchEvent(new Event('change'));
      requestAnimationFrame(() => resolve((${meanColour})()));
    })`);
    assert.deepEqual([plain.side, patterned.side, plain.mean[3]], [24, 48, 255]);
    const isAlike = plain.mean.every((value, k) => Math.abs(value - patterned.mean[k]) < 5);
    assert.ok(isAlike, `${block} is ${plain.mean}, not ${patterned.mean}`);
  }
});

test('a long load shows its progress, and ends in the picture that a single frame gives', async (t) => {
  const build = new Build('1.21.4');
  build.fill([0, 0, 0], [255, 127, 255], 'stone');
  // Enough faces to be drawn over several frames, some of them behind glass.
  for (let x = 0; x < 256; x++) {
    for (let z = x % 2; z < 256; z += 2) build.set([x, 128, z], z % 3 ? 'gold_block' : 'glass');
  }
  const file = write(t, 'large.schem', build.save('large.schem').files[0].bytes);
  const shown = await page.evaluateHandle(() => {
    const values = new Set<number>();
    const bar = document.querySelector('progress') as HTMLProgressElement;
    // Each value is seen in a turn of the page's own thread.
    new MutationObserver(() => bar.checkVisibility() && values.add(bar.value)).observe(bar, {
      attributes: true,
    });
    return values;
  });
  const pictures = await page.evaluateHandle(() => {
    const taken: Uint32Array[] = [];
    const stage = document.getElementById('stage') as HTMLElement;
    const canvas = document.getElementById('picture') as HTMLCanvasElement;
    const take = () => {
      const { width, height } = canvas;
      const copy = new OffscreenCanvas(width, height).getContext('2d');
      copy?.drawImage(canvas, 0, 0);
      if (copy) taken.push(new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer));
    };
    new MutationObserver((_, observer) => {
      if (stage.ariaBusy === 'true') return;
      observer.disconnect();
      take();
      // This asks for a whole frame, which comes before the one with shadows.
      document.getElementById('frame')?.click();
      requestAnimationFrame(take);
    }).observe(stage, { attributeFilter: ['aria-busy'] });
    return taken;
  });
  await editor.open(file);
  await editor.seesFact('Blocks', '8,421,376');
  await page.waitForFunction((taken) => taken.length === 2, pictures);
  const [covered, differing] = await pictures.evaluate(([gradual, whole]) => [
    whole.filter((pixel) => pixel >>> 24 === 255).length,
    whole.filter((pixel, i) => pixel !== gradual[i]).length,
  ]);
  // Where two faces are equally far, the order of drawing decides.
  assert.ok(differing < covered / 1000, `${differing} of ${covered} pixels differ`);
  assert.ok(await shown.evaluate((values) => [...values].some((value) => value > 0 && value < 1)));
});
