// An open folder: the definitions of a 7 Days to Die game in it, and the builds that it holds.
import { Definitions, TrueshapeError, prefabEntry } from 'trueshape';
import type { Folder, Listing, Upload } from '../protocol';
import { progress } from './events';
import { type Uploads, dirOf, isBuild, isPrefab, nameOf, read } from './uploads';

function locate(uploads: Uploads) {
  try {
    return Definitions.locate(uploads.all.map(({ path }) => path));
  } catch (error) {
    if (error instanceof TrueshapeError && error.code === 'not_found') return undefined;
    throw error;
  }
}

function list(uploads: Uploads, build: Upload): Listing {
  const { path } = build;
  const dir = dirOf(path.slice(path.indexOf('/') + 1));
  if (!isPrefab(path)) return { path, dir, name: nameOf(path) };
  const properties = uploads.beside(build, '.xml');
  const entry = prefabEntry((properties ? [build, properties] : [build]).map(read)) ?? undefined;
  const preview = uploads.beside(build, '.jpg')?.file;
  return { path, dir, name: entry?.name ?? nameOf(path), entry, preview };
}

export function readFolder(uploads: Uploads): { folder: Folder; definitions?: Definitions } {
  const name = uploads.all[0]?.path.split('/')[0] ?? 'The folder';
  const located = locate(uploads);
  const builds = uploads.all.filter(isBuild).sort((a, b) => a.path.localeCompare(b.path));
  if (!located && builds.length === 0)
    throw new Error(`${name} has neither builds nor a Config/blocks.xml`);

  const readAll = (paths: readonly string[]) => paths.map((path) => read(uploads.get(path)));
  const definitions =
    located &&
    new Definitions(
      { config: readAll(located.config), patches: readAll(located.patches) },
      { progress },
    );
  const warnings = definitions?.warnings ?? [];
  const listings = builds.flatMap((build, done) => {
    progress('listing builds', done, builds.length);
    try {
      return list(uploads, build);
    } catch (error) {
      warnings.push((error as Error).message);
      return [];
    }
  });
  const modlets = new Set(located?.patches.map(dirOf)).size;
  return {
    folder: { name, listings, definitions: definitions?.count ?? 0, modlets, warnings },
    definitions,
  };
}
