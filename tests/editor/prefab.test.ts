import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { unzipSync } from 'fflate';
import { Build, Definitions } from 'trueshape';
import { emptyFolder, pathsUnder, readFile } from '../js/support/files';
import { changes, startEditor } from './support/suite';

const MARKUP = '<img src=x onerror=alert(1)>';
const HUT = 'tests/data/7dtd/Prefabs/POIs/hut.tts';

/** Our own game, with a modlet and a prefab whose names are markup, and a prefab that is cut. */
function makeGame(): string {
  const game = mkdtempSync(path.join(tmpdir(), 'trueshape-'));
  after(() => rmSync(game, { recursive: true }));
  cpSync('tests/data/7dtd', game, { recursive: true });
  cpSync(`${game}/Mods/Garden`, `${game}/Mods/Odd`, { recursive: true });
  const text = MARKUP.replace('<', '&lt;');
  const block = `<block name="${text}"><property name="Extends" value="crate"/><property name="Group" value="${text}"/></block>`;
  writeFileSync(
    `${game}/Mods/Odd/Config/blocks.xml`,
    `<configs><append xpath="/blocks">${block}</append></configs>`,
  );

  const { config, patches } = Definitions.locate(pathsUnder(game));
  const odd = new Build({
    definitions: new Definitions({ config: config.map(readFile), patches: patches.map(readFile) }),
  });
  odd.set([0, 0, 0], MARKUP);
  odd.setProperty('Tags', MARKUP);
  mkdirSync(`${game}/Prefabs/Parts`);
  for (const { name, bytes } of odd.save(`${MARKUP}.tts`).files)
    writeFileSync(`${game}/Prefabs/Parts/${name}`, bytes);
  writeFileSync(`${game}/Prefabs/Parts/cut.tts`, readFileSync(HUT).subarray(0, 40));
  return game;
}

const game = makeGame();
const editor = await startEditor();
const { page } = editor;
const { keyboard } = page;
await editor.drop(game);
await page.locator('#browser[open]').waitFor();
await keyboard.press('Escape');

async function openListed(name: string): Promise<void> {
  await keyboard.press('b');
  await page.getByRole('button', { name: `Open ${name}` }).click();
  await editor.opened(`${name}.tts`);
}

const lookDownAt = (x: number, z: number) =>
  editor.aim([x + 0.5, 9, z + 0.4], [x + 0.5, 1, z + 0.5]);

test('the browser searches and filters the prefabs, with sizes and previews', async () => {
  const listed = () => page.locator('.card strong').allTextContents();
  await editor.pick('#open-folder', game);
  await page.locator('#browser[open]').waitFor();
  await editor.sees('#browser-about', /2 modlets/);
  await page.click('#browser-warnings summary');
  await editor.sees('#browser-warnings li', /cut\.tts/);
  await editor.sees('.card small', '7 × 5 × 6 · tier 2 · ResidentialOld');
  await page.locator('.card canvas[width="320"]').first().waitFor();
  assert.deepEqual(await listed(), [MARKUP, 'hut']);
  for (const [filter, value, expected] of [
    ['dir', 'Prefabs/Parts', MARKUP],
    ['difficulty', 'Tier 2', 'hut'],
    ['zoning', 'residentialold', 'hut'],
    ['tag', 'market', 'hut'],
  ]) {
    await page.selectOption(`#filter-${filter}`, value);
    assert.deepEqual(await listed(), [expected]);
    await page.selectOption(`#filter-${filter}`, '');
  }
  await page.fill('#browser-search', 'RURAL hu');
  assert.deepEqual(await listed(), ['hut']);
  await page.fill('#browser-search', '');
  await page.click('#browser .close');
});

test('names that hold markup are shown as text', async () => {
  await openListed(MARKUP);
  await lookDownAt(0, 0);
  await editor.sees('#block-name', MARKUP);
  await editor.seesFact('Group', MARKUP);
  await page.selectOption('#palette-category', MARKUP);
  await editor.sees('#palette-count', '1 block');
  await page.click('#palette-list button');
  await editor.sees('#held-name', MARKUP);
  assert.equal(await page.locator('img').count(), 0);
});

test('a prefab is shown the right way round, with its definitions and switches', async () => {
  await openListed('hut');
  await editor.seesFact('Ground', 'y = 1');
  // Looking north, east is on the right.
  await editor.aim([4.5, 9, 0], [4.5, 1, 3.5]);
  await editor.seesFact('Cell', '4, 0, 3');
  await editor.moveMouse(75, 0);
  await editor.seesFact('Cell', '5, 0, 3');

  await lookDownAt(2, 4);
  await editor.sees('#block-name', 'marketStall');
  await editor.seesFact('Cell', '1, 1, 4');
  await editor.seesFact('Covers', '6 cells');
  await editor.seesFact('Accuracy', 'estimated');
  await editor.seesFact('Material', 'Mwood'); // by way of Extends
  for (const [key, isMarked] of [
    ['m', ([r, , b]: number[]) => b > r + 20],
    ['e', ([r, , b]: number[]) => r > b + 150],
  ] as const) {
    await editor.seesPixels('the plain stall', (pixels) => !pixels.some(isMarked));
    await keyboard.press(key);
    await editor.seesPixels(`the mark of ${key}`, (pixels) => pixels.some(isMarked));
    await keyboard.press(key);
  }
  await editor.aim([2.9, 9, 4.4], [2.9, 3, 4.5]);
  await editor.seesPixels('the outline', (pixels) =>
    pixels.some((pixel) => Math.min(...pixel) > 250),
  );

  await keyboard.press('g');
  await editor.enter('feet', [4.5, 1, 3.5]);
  await editor.seesPoint('eye', ([x, , z]) => x === 4.5 && z === 3.5);
  await editor.enter('target', [4.5, 2.62, 9]);
  await keyboard.press('d');
  await editor.seesPoint('feet', ([x, , z]) => x > 4.5 && z === 3.5);
  await keyboard.press('o');
});

test('a multi-block is refused, rotated and placed, and the saved prefab holds just the edits', async (t) => {
  await openListed('hut');
  await editor.hold('marketStall');
  await lookDownAt(4, 2);
  await editor.sees('#verdict.conflict', /./);
  await editor.click();
  await editor.sees('.notice.refusal', /./);
  assert.ok(await page.isDisabled('#undo'));

  await keyboard.press('r');
  await editor.sees('#held-detail', 'rotation 1');
  await editor.sees('#verdict', 'Place at 4, 1, 2');
  await editor.click();
  await editor.hold('gardenArch'); // from a modlet
  await editor.hold('crate');
  await lookDownAt(4, 1); // a cell that the stall only covers
  await editor.sees('#verdict', 'Place at 4, 3, 1');
  await lookDownAt(6, 3);
  await editor.click();
  await editor.sees('#block-name', 'crate');
  await keyboard.press('Control+z');
  await editor.sees('#block-name', 'terrLoam');

  await keyboard.press('5');
  await page.click('#paints [value="9"]');
  await lookDownAt(5, 0);
  await editor.seesFact('Cell', '5, 1, 0');
  const [[, , bare]] = await editor.middlePixels();
  await editor.click();
  await editor.seesFact('Paint', '9');
  await editor.seesPixels('the paint', ([[, , blue]]) => blue > bare + 10);

  const folder = emptyFolder(t);
  const files = await editor.save('.tts', folder, 4);
  const covered = ['4,1,1', '4,1,2', '4,1,3', '4,2,1', '4,2,2', '4,2,3'];
  assert.deepEqual(
    changes(HUT, path.join(folder, 'hut.tts'), '--game-dir', game),
    Object.fromEntries(covered.map((cell) => [cell, 'marketStall turned 1 from 4,1,2'])),
  );
  const saved = files.sort((a, b) => +b.endsWith('.tts') - +a.endsWith('.tts')).map(readFile);
  assert.equal(Build.load(saved).paintAt([5, 1, 0], 'up'), 9);

  const [archive] = await editor.save('.zip', folder);
  const members = saved.map(({ name, bytes }) => [path.basename(name), new Uint8Array(bytes)]);
  assert.deepEqual(
    { ...unzipSync(new Uint8Array(readFileSync(archive))) },
    Object.fromEntries(members),
  );
});
