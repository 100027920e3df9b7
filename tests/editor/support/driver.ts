// Works the real page with mouse and keys. It waits on what the page shows, never on time.
import assert from 'node:assert/strict';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Dialog, Download, Page } from 'playwright-core';

export type Point = [x: number, y: number, z: number];

export const PAGE = pathToFileURL('build/editor.html').href;
const PATIENCE = 120_000; // milliseconds; only a failure takes it

export class Driver {
  /** Requests for anything but the page and its own blobs, and errors that reached the console. */
  readonly faults: string[] = [];

  private constructor(readonly page: Page) {
    page.setDefaultTimeout(PATIENCE);
    page.context().on('request', (request) => {
      const url = request.url();
      if (url !== PAGE && !/^(blob|data):/.test(url)) this.faults.push(`requested ${url}`);
    });
    page.on('pageerror', ({ message }) => this.faults.push(message));
    page.on('console', (line) => line.type() === 'error' && this.faults.push(line.text()));
  }

  /** Software rendering costs by the pixel, so the window is small by default. */
  static async start(browser: Browser, viewport = { width: 900, height: 600 }): Promise<Driver> {
    const driver = new Driver(await browser.newPage({ viewport, offline: true }));
    await driver.page.goto(PAGE);
    await driver.opened('demo.schem');
    return driver;
  }

  /** Opens a build, and agrees to lose any changes. */
  async open(file: string): Promise<void> {
    const accept = (dialog: Dialog) => void dialog.accept();
    this.page.on('dialog', accept);
    await this.pick('#open', file);
    await this.opened(path.basename(file));
    this.page.off('dialog', accept);
  }

  async sees(selector: string, text: string | RegExp): Promise<void> {
    const exact = (plain: string) => new RegExp(`^${plain.replace(/[^\w\s]/g, '\\$&')}$`);
    const hasText = typeof text === 'string' ? exact(text) : text;
    try {
      await this.page.locator(selector, { hasText }).first().waitFor();
    } catch {
      const shown = await this.page.locator(`${selector}, .notice p`).allTextContents();
      assert.fail(`${selector} should show ${text}; the page has ${JSON.stringify(shown)}`);
    }
  }

  /** A row of the panels on the right. */
  seesFact(term: string, value: string | RegExp): Promise<void> {
    return this.sees(`dt:text-is("${term}") + dd`, value);
  }

  async seesPoint(id: string, isRight: (point: Point) => boolean): Promise<Point> {
    for (const end = Date.now() + PATIENCE; ; await this.nextFrame()) {
      const text = await this.page.inputValue(`#${id}`);
      const point = text.split(',').map(Number) as Point;
      if (text && isRight(point)) return point;
      assert.ok(Date.now() < end, `#${id} stays at ${text}`);
    }
  }

  async nextFrame(): Promise<void> {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async settled(): Promise<void> {
    await this.page.locator('#stage[aria-busy=false]').waitFor();
  }

  /** Until the last and finest frame of a picture that stands still. */
  async atRest(): Promise<void> {
    await this.page.waitForFunction(() => {
      const canvas = document.getElementById('picture') as HTMLCanvasElement;
      return canvas.width > canvas.clientWidth;
    });
  }

  async opened(name: string): Promise<void> {
    await this.sees('#build-name', name);
    await this.settled();
  }

  /** Clicks a button that opens the system's dialog, and picks these there. */
  async pick(button: string, files: string | string[]): Promise<void> {
    const [chooser] = await Promise.all([
      this.page.waitForEvent('filechooser'),
      this.page.click(button),
    ]);
    await chooser.setFiles(files);
  }

  async enter(id: string, point: Point): Promise<void> {
    await this.page.fill(`#${id}`, point.join(' '));
    await this.page.keyboard.press('Enter');
  }

  /** Looks from one point at another, and puts the mouse on the latter. */
  async aim(eye: Point, target: Point): Promise<void> {
    await this.enter('eye', eye);
    await this.enter('target', target);
    await this.moveMouse(0, 0);
  }

  /** To a number of pixels right of and below the middle of the picture. */
  async moveMouse(right: number, down: number): Promise<void> {
    const { x, y } = await this.middle();
    await this.page.mouse.move(x + right, y + down);
  }

  /** The red, green and blue of each pixel on screen around the middle of the picture. */
  async middlePixels(): Promise<number[][]> {
    const SIDE = 48;
    await this.settled();
    await this.nextFrame();
    const { x, y } = await this.middle();
    const clip = { x: x - SIDE / 2, y: y - SIDE / 2, width: SIDE, height: SIDE };
    const bytes = await this.page.evaluate(
      async (png) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
        const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
        canvas?.drawImage(image, 0, 0);
        return [...(canvas?.getImageData(0, 0, image.width, image.height).data ?? [])];
      },
      [...(await this.page.screenshot({ clip }))],
    );
    return Array.from({ length: bytes.length / 4 }, (_, i) => bytes.slice(4 * i, 4 * i + 3));
  }

  /** Waits for those pixels to pass a check, as the picture can lag behind the panels. */
  async seesPixels(what: string, areRight: (pixels: number[][]) => boolean): Promise<void> {
    const end = Date.now() + PATIENCE;
    while (!areRight(await this.middlePixels()))
      assert.ok(Date.now() < end, `${what} is not shown`);
  }

  private async middle(): Promise<{ x: number; y: number }> {
    const box = (await this.page.locator('#picture').boundingBox()) ?? assert.fail();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** Drags a file or a folder from the desktop onto the page. */
  async drop(file: string): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await session.send('Input.dispatchDragEvent', { type, data, ...(await this.middle()) });
  }

  async click(): Promise<void> {
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  /** Takes the first block that a search finds. */
  async hold(name: string): Promise<void> {
    await this.page.keyboard.press('/');
    await this.page.keyboard.insertText(name);
    await this.page.keyboard.press('Enter');
    await this.sees('#held-name', name);
  }

  /** Saves into a folder, and returns the paths of the downloads. */
  async save(extension: string, folder: string, count = 1): Promise<string[]> {
    const { page } = this;
    const downloads: Download[] = [];
    await page.keyboard.press('Control+s');
    await page.check(`#save-formats [value="${extension}"]`);
    await Promise.all([
      page.waitForEvent('download', (download) => downloads.push(download) === count),
      page.getByRole('button', { name: 'Download' }).click(),
    ]);
    const files = downloads.map((download) => path.join(folder, download.suggestedFilename()));
    await Promise.all(downloads.map((download, i) => download.saveAs(files[i])));
    return files;
  }
}
