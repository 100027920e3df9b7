import { existsSync } from 'node:fs';
import path from 'node:path';
import { type Browser, chromium } from 'playwright-core';

/** Starts the Chromium on the PATH, with its software renderer and no traffic of its own. */
export function launchChromium(): Promise<Browser> {
  const folders = process.env.PATH?.split(path.delimiter) ?? [];
  const executablePath = ['chromium', 'chromium-browser']
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error('Chromium is not installed');
  return chromium.launch({
    executablePath,
    args: [
      ...['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
      ...['--disable-background-networking', '--disable-component-update', '--disable-sync'],
    ],
  });
}
