// Tells builds, their companions and packs apart among the files that the user gave.
import type { FileLike } from 'trueshape';
import type { Upload } from '../protocol';

const BUILD = /\.(schem|schematic|litematic|nbt|mcstructure|mca|mcr|tts)$/i;
const COMPANION = /\.(nim|xml|ins|jpg|mesh|mcc)$/i;
const PREFAB_COMPANIONS = ['.blocks.nim', '.xml', '.ins'];

export const isBuild = ({ path }: Upload) => BUILD.test(path);
export const isPrefab = (path: string) => /\.tts$/i.test(path);
export const isPack = ({ path }: Upload) => /\.json$/i.test(path);
export const nameOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);
export const dirOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf('/'), 0));

export function read({ path, file }: Upload): FileLike {
  try {
    return { name: path, bytes: new FileReaderSync().readAsArrayBuffer(file) };
  } catch {
    throw new Error(`${path}: it cannot be read, or has changed since it was chosen`);
  }
}

export class Uploads {
  /** The games' own systems ignore case. */
  private readonly byPath: Map<string, Upload>;

  constructor(readonly all: Upload[]) {
    this.byPath = new Map(all.map((upload) => [upload.path.toLowerCase(), upload]));
  }

  get(path: string): Upload {
    const found = this.byPath.get(path.toLowerCase());
    if (!found) throw new Error(`${path} is not in the folder`);
    return found;
  }

  /** The file beside a prefab that has this ending in place of `.tts`. */
  beside(prefab: Upload, ending: string): Upload | undefined {
    return this.byPath.get(prefab.path.toLowerCase().replace(/\.tts$/, ending));
  }

  /** A file with an unusual name counts too, as the library goes by content. */
  firstBuild(): Upload | undefined {
    return (
      this.all.find(isBuild) ?? this.all.find((each) => !isPack(each) && !COMPANION.test(each.path))
    );
  }

  /** The build, and then its companions. */
  readBuild(build: Upload): FileLike[] {
    const isChunk = ({ path }: Upload) => /\.mcc$/i.test(path) && dirOf(path) === dirOf(build.path);
    const companions = isPrefab(build.path)
      ? PREFAB_COMPANIONS.flatMap((ending) => this.beside(build, ending) ?? [])
      : this.all.filter(isChunk);
    return [build, ...companions].map(read);
  }
}
