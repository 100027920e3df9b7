import { execFile, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** Resolves to the program's standard output, and passes its diagnostics on. */
export function run(program: string, words: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, words, { maxBuffer: 1 << 28 }, (error, output, diagnostics) => {
      process.stderr.write(diagnostics);
      if (!error) resolve(output);
      else if (error.code === 'ENOENT') reject(new Error(`${program} is not installed`));
      else reject(new Error(`${output}${program} failed`));
    });
  });
}

export function isInstalled(program: string): boolean {
  return spawnSync(program, ['--version']).status === 0;
}

/** Every file under a folder that has this extension, sorted. */
export function filesUnder(folder: string, extension: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      const file = `${folder}/${entry.name}`;
      if (entry.isDirectory()) return filesUnder(file, extension);
      return file.endsWith(extension) ? [file] : [];
    })
    .sort();
}

/** Leaves the file's date alone, and returns false, if it already holds this text. */
export function writeIfChanged(file: string, text: string): boolean {
  if (existsSync(file) && readFileSync(file, 'utf8') === text) return false;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
  return true;
}
