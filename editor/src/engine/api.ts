// Everything that the page can ask of the library.
import { Build, type Definitions, type FileLike, type Input, Registry } from 'trueshape';
import type { Transform, Vec3 } from 'trueshape';
import demo from '../../../data/demo.schem';
import { minus, sizeOf } from '../cells';
import type { Piece, Ray, Report, Upload, ViewOptions } from '../protocol';
import { Document } from './document';
import { emit, progress } from './events';
import { readFolder } from './folder';
import { Hand } from './hand';
import { inflated } from './inflate';
import { Palette } from './palette';
import { cellInFront, ghostOf, inspect } from './pointing';
import { Uploads, isPack, isPrefab, nameOf, read } from './uploads';
import { finishesOf, sectionMeshOf } from './vertices';
import { Walker } from './walker';

const PREVIEW = { width: 320, height: 200, samples: 1, outline: false } as const;

let view: ViewOptions = { layer: 'selection', multiBlocks: false };
let packs: FileLike[] = [];
let definitions: Definitions | undefined;
/** Opening a registry of a whole game takes longer than drawing a preview, so previews share one. */
let previewRegistry: Registry | undefined;
let folder = new Uploads([]);

// The page's first call opens the demo, and so sets these two.
let document: Document;
let hand: Hand;
let palette: Palette | undefined;
let walker: Walker | undefined;
let piece: { name: string; build: Build } | undefined;

const paletteOf = () => (palette ??= new Palette(document.build.registry));

/** A pack that was given for an earlier build may not suit this one, and must not keep it shut. */
function load(files: FileLike[], newPacks: FileLike[] = []): { build: Build; warnings: string[] } {
  const options = { definitions: isPrefab(files[0].name) ? definitions : undefined, progress };
  const loadWith = (given: FileLike[]) => Build.load(files, { ...options, packs: given });
  const earlier = packs.filter(({ name }) => !newPacks.some((pack) => pack.name === name));
  try {
    return { build: loadWith([...earlier, ...newPacks]), warnings: [] };
  } catch (error) {
    if (earlier.length === 0) throw error;
    const warning = `Earlier packs were left out: ${(error as Error).message}`;
    return { build: loadWith(newPacks), warnings: [warning] };
  }
}

function dropPiece(): void {
  piece?.build.dispose();
  piece = undefined;
}

/** The open build stays as it is unless the new one can be read. */
function open(files: FileLike[], newPacks: FileLike[] = []): Report {
  const { build, warnings } = load(files, newPacks);
  const keepView = files === document?.files;
  if (!keepView) view = { ...view, cutY: undefined };
  document?.close();
  document = new Document(build, files, view);
  hand = new Hand(document);
  palette = walker = undefined;
  dropPiece();
  emit('opened', { summary: document.summary(), keepView });
  document.mesher.requestAll();
  return { warnings };
}

async function openChosen(files: FileLike[], newPacks?: FileLike[]): Promise<Report> {
  return open(await Promise.all(files.map(inflated)), newPacks);
}

/** Reading the build again lets a pack define the blocks that were unknown, but would lose edits. */
function applyPacks(newPacks: FileLike[]): Report {
  if (document.isUntouched) return open(document.files, newPacks);
  try {
    for (const pack of newPacks) document.build.registry.loadPack(pack);
  } finally {
    hand = new Hand(document);
    palette = undefined;
    emit('changed', document.summary());
    document.mesher.requestAll();
  }
  return { warnings: [] };
}

function buildAmong(uploads: Uploads): FileLike[] {
  const build = uploads.firstBuild();
  if (build) return uploads.readBuild(build);
  throw new Error(`${uploads.all[0].path} is not a build: choose it together with its build`);
}

function describePiece(warnings: string[]): Piece | undefined {
  if (!piece) return undefined;
  const { name, build } = piece;
  const mesh = sectionMeshOf(build.mesh({ fluids: true }), finishesOf(build.registry));
  mesh.origin = minus(mesh.origin, build.area.min);
  return { name, size: sizeOf(build.area), mesh, warnings };
}

function takePiece(files: FileLike[]): Piece | undefined {
  const { build, warnings } = load(files);
  try {
    // Builds that do not mix fail here, before the user has looked for a place.
    document.build.paste(build, document.area.min, { dryRun: true, replace: true });
  } catch (error) {
    build.dispose();
    throw error;
  }
  dropPiece();
  piece = { name: nameOf(files[0].name), build };
  return describePiece([...warnings, ...build.warnings]);
}

export const api = {
  openDemo: () => open([{ name: 'demo.schem', bytes: demo }]),
  openListed: (path: string) => openChosen(folder.readBuild(folder.get(path))),

  /** A build with its companions, packs, or both. */
  async openFiles(given: Upload[]): Promise<Report> {
    const newPacks = given.filter(isPack).map(read);
    const report =
      newPacks.length === given.length
        ? applyPacks(newPacks)
        : await openChosen(buildAmong(new Uploads(given)), newPacks);
    packs = [...new Map([...packs, ...newPacks].map((pack) => [pack.name, pack])).values()];
    return report;
  },

  openFolder(given: Upload[]) {
    const uploads = new Uploads(given);
    const found = readFolder(uploads);
    folder = uploads;
    if (found.definitions) {
      definitions?.dispose();
      previewRegistry?.dispose();
      definitions = found.definitions;
      previewRegistry = new Registry({ definitions });
      if (document.build.isPrefab && document.isUntouched) open(document.files);
    }
    return found.folder;
  },

  preview(path: string) {
    const files = folder.readBuild(folder.get(path));
    const registry = isPrefab(path) ? previewRegistry : undefined;
    const build = Build.load(files, { registry });
    try {
      return build.render(PREVIEW);
    } finally {
      build.dispose();
    }
  },

  setView: (options: ViewOptions) => document.mesher.setView((view = options)),
  save: (stem: string, extension: string) => document.save(stem, extension),

  inspect(ray: Ray) {
    const hit = document.hit(ray);
    return hit ? inspect(document, hit) : undefined;
  },
  cellInFront: (ray: Ray) => cellInFront(document, ray, document.hit(ray)),

  categories: () => paletteOf().categories(),
  search: (...asked: Parameters<Palette['search']>) => paletteOf().search(...asked),
  thumbnail: (state: number) => paletteOf().thumbnail(state),
  paints: () => paletteOf().paints(),

  hold: (state: number) => hand.hold(state),
  pick: (ray: Ray) => hand.pick(ray),
  rotateHeld: (ray?: Ray) => hand.rotate(ray),
  ghost: (ray: Ray) => hand.ghost(ray),
  place: (ray: Ray) => hand.place(ray),

  remove: (ray: Ray) => document.editHit(ray, (build, { cell }) => build.remove(cell)),
  rotateBlock: (ray: Ray) => document.editHit(ray, (build, { cell }) => build.rotateBlock(cell)),
  paint: (ray: Ray, paint: number) =>
    document.editHit(ray, (build, { cell, face }) => build.paint(cell, face, paint)),
  transform: (transform: Transform) => document.edit((build) => build.transform(transform)),
  retrace: (direction: 'undo' | 'redo') => document.retrace(direction),

  pieceFromFiles: (given: Upload[]) => takePiece(buildAmong(new Uploads(given))),
  pieceFromListed: (path: string) => takePiece(folder.readBuild(folder.get(path))),
  transformPiece: (transform: Transform) =>
    describePiece(piece?.build.transform(transform).warnings ?? []),
  dropPiece,
  pasteGhost: (at: Vec3) =>
    piece && ghostOf(at, document.build.paste(piece.build, at, { dryRun: true })),
  paste(at: Vec3, replace: boolean) {
    const source = piece?.build;
    return source && document.edit((build) => build.paste(source, at, { replace }));
  },

  /** From a position, or from where a ray lands. */
  startWalk(from: Vec3 | Ray) {
    walker = new Walker(document, 'to' in from ? Walker.startFor(document, from) : from);
  },
  walk: (input: Input, ticks: number) => walker?.step(input, ticks),
};

export type Api = typeof api;
