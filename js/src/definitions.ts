import { TS_ROTATION_COUNT } from './abi';
import { TrueshapeError } from './error';
import { ERROR, collect, listOf, produce, putText, scoped } from './runtime/call';
import { progressFields } from './runtime/callbacks';
import { Handle, Holding } from './runtime/handle';
import { c, textAt, wordAt } from './runtime/instance';
import { putOptions, read } from './runtime/structs';
import { context, putFiles, warningsAt } from './runtime/values';
import type { FileLike, Progress, Vec3 } from './types';

export interface DefinitionFiles<File = FileLike> {
  /** The game's blocks.xml, and its shapes.xml and materials.xml if it has them. */
  config: readonly File[];
  /** The files of those names from each modlet, in the order they apply. */
  patches?: readonly File[];
}

/** A string is empty if its property is absent. */
export interface Definition {
  name: string;
  shape: string;
  model: string;
  material: string;
  texture: string;
  categories: string[];
  /** Of a variant, its name in shapes.xml. */
  variantShape: string;
  /** In games up to Alpha 16; otherwise -1. */
  id: number;
  /** 0xAARRGGBB: the map colour, else a guess from the names. */
  colour: number;
  /** The rotation indices that it may be placed with. */
  rotations: number[];
  /** Its size in cells. */
  multiBlock: Vec3;
  isVariant: boolean;
  isTerrain: boolean;
  stopsMovement: boolean;
}

/** @internal */
export const splitList = (list: string) =>
  list
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);

/** @internal The indices of the bits that are set. */
export const rotationsIn = (bits: number) =>
  listOf(TS_ROTATION_COUNT, (bit) => bit).filter((bit) => (bits >>> bit) & 1);

function definitionAt(pointer: number): Definition {
  const found = read('ts_definition', pointer);
  const { id, colour, multiBlock, isVariant, isTerrain, stopsMovement } = found;
  return {
    name: textAt(found.name),
    shape: textAt(found.shape),
    model: textAt(found.model),
    material: textAt(found.material),
    texture: textAt(found.texture),
    categories: splitList(textAt(found.categories)),
    variantShape: textAt(found.variantShape),
    rotations: rotationsIn(found.allowedRotations),
    ...{ id, colour, multiBlock, isVariant, isTerrain, stopsMovement },
  };
}

function readFiles({ config, patches = [] }: DefinitionFiles, progress?: Progress): Holding {
  return scoped(() => {
    const options = putOptions('ts_definitions_options', {
      config: putFiles(config),
      configCount: config.length,
      patches: putFiles(patches),
      patchCount: patches.length,
      ...progressFields(progress),
    });
    const made = produce((result) => c.ts_definitions_read(context, options, result, ERROR));
    return new Holding(made, c.ts_definitions_destroy);
  });
}

const CONFIG_FILE = /^(.*\/)?config\/(?:blocks|shapes|materials)\.xml$/;

/** The blocks of 7 Days to Die, after modlets, inheritance and shape variants. */
export class Definitions extends Handle {
  constructor(files: DefinitionFiles, options: { progress?: Progress } = {}) {
    super(readFiles(files, options.progress));
  }

  /**
   * Picks, from the paths of all the files in a game folder, the few that need reading: those in
   * Config/ or Data/Config/, then those of each folder in Mods/ that has a ModInfo.xml.
   */
  static locate(paths: readonly string[]): Required<DefinitionFiles<string>> {
    const plain = (path: string) => path.replaceAll('\\', '/').toLowerCase();
    const all = new Set(paths.map(plain));
    const found = paths
      .filter((path) => CONFIG_FILE.test(plain(path)))
      .map((path) => ({ path, owner: CONFIG_FILE.exec(plain(path))?.[1] ?? '' }))
      .sort((a, b) => (a.owner.slice(0, -1) < b.owner.slice(0, -1) ? -1 : +(a.owner !== b.owner)));
    const [game] = found
      .map(({ owner }) => owner)
      .filter((owner) => all.has(`${owner}config/blocks.xml`) && !all.has(`${owner}modinfo.xml`))
      .sort((a, b) => a.length - b.length);
    if (game === undefined)
      throw new TrueshapeError('not_found', 'the folder has no Config/blocks.xml');
    // The game's own folder may itself be called Data.
    const mods = [`${game}mods/`, game.replace(/(^|\/)data\/$/, '$1mods/')];
    const isModlet = (owner: string) =>
      mods.includes(owner.replace(/[^/]+\/$/, '')) && all.has(`${owner}modinfo.xml`);
    return {
      config: found.filter(({ owner }) => owner === game).map(({ path }) => path),
      patches: found.filter(({ owner }) => isModlet(owner)).map(({ path }) => path),
    };
  }

  get warnings(): string[] {
    return warningsAt(c.ts_definitions_warnings(this.pointer));
  }

  get count(): number {
    return c.ts_definitions_count(this.pointer);
  }

  private lookUp(name: string): number {
    return scoped(() => c.ts_definitions_find(this.pointer, putText(name)));
  }

  find(name: string): Definition | undefined {
    const found = this.lookUp(name);
    return found ? definitionAt(found) : undefined;
  }

  /** Every property of a block after inheritance. A member of a group is called `Group.name`. */
  properties(name: string): Record<string, string> | undefined {
    const found = this.lookUp(name);
    if (!found) return undefined;
    return Object.fromEntries(
      listOf(c.ts_definition_property_count(found), (i) => [
        textAt(c.ts_definition_property_name(found, i)),
        textAt(c.ts_definition_property_value(found, i)),
      ]),
    );
  }

  /** Those in the category with every word in their name, shape, model, material or categories. */
  search({
    words,
    category,
    limit,
  }: { words?: string; category?: string; limit?: number } = {}): Definition[] {
    return scoped(() => {
      const asked = [this.pointer, putText(words), putText(category)] as const;
      return collect(4, (indices, room) => c.ts_definitions_search(...asked, indices, room), wordAt)
        .slice(0, limit)
        .map((index) => definitionAt(c.ts_definitions_item(this.pointer, index)));
    });
  }
}
