// What the page and its worker say to each other. Every point and cell is in the game's own axes.
import type { Accuracy, Area, Box, Face, Layer, PrefabEntry, Vec3 } from 'trueshape';

export interface Ray {
  from: Vec3;
  to: Vec3;
}

/** `path` is relative to what was dropped or picked. */
export interface Upload {
  path: string;
  file: Blob;
}

export interface Summary {
  name: string;
  format: string;
  game: string;
  isPrefab: boolean;
  area: Area;
  /** Around the blocks, without the air that a file may have round them. */
  bounds: Area;
  groundY: number;
  blocks: number;
  warnings: string[];
  canUndo: boolean;
  canRedo: boolean;
  modified: boolean;
}

export interface ViewOptions {
  layer: Layer;
  /** Blocks above it are neither drawn nor hit. */
  cutY?: number;
  multiBlocks: boolean;
}

/** The patterns that packs choose with `look:` tags. Of several, the last wins. */
export const FINISHES = [
  ...['grain', 'smooth', 'planks', 'bark', 'bricks', 'rubble', 'rails', 'foliage', 'turf'],
  ...['glass', 'glow', 'plant', 'flower', 'lantern', 'torch'],
] as const;
export type Finish = (typeof FINISHES)[number];

export const MARKS = { estimated: 1, unknown: 2, multiBlock: 4, painted: 8 } as const;

/**
 * The order of a surface's rectangles, as indices into the library's faces: down, north, west, up,
 * south, east. Those that can look towards a camera then lie close together.
 */
export const FACE_ORDER = [0, 2, 4, 1, 3, 5];

export const VERTEX_SIZE = 3;

/** Rectangles of four vertices each. */
export interface Surface {
  /**
   * Three words for each vertex. The first two hold 16 bits each, from the lowest, of x, y, z (all
   * signed, in steps) and its look. The third is 0xAARRGGBB. From the lowest bit, a look has 3 bits
   * of face, 4 of finish, 4 of `MARKS`, and 1 for a rectangle's upper corners.
   */
  vertices: Int32Array;
  /** The first rectangle of each face in `FACE_ORDER`, then the count. */
  starts: number[];
}

export interface SectionMesh {
  origin: Vec3;
  /** Around both surfaces, and like them relative to `origin`. */
  bounds: Box;
  /** The unit of the vertices, in blocks: a power of two, and for most sections 1/1024. */
  step: number;
  opaque?: Surface;
  seeThrough?: Surface;
  multiBlockCells: Vec3[];
}

/** What the worker tells the page unasked. */
export interface Events {
  /** `total` is 0 when it is not known. */
  progress: { task: string; done: number; total: number };
  /** `keepView` is set when the same build was read again. */
  opened: { summary: Summary; keepView: boolean };
  changed: Summary;
  meshes: { meshes: SectionMesh[]; done: number; total: number };
}

export type Tool = 'inspect' | 'place' | 'remove' | 'pick' | 'paint' | 'paste';

export interface Inspection {
  cell: Vec3;
  name: string;
  properties: Record<string, string>;
  legacy?: string;
  rotation?: number;
  face: Face;
  paint?: number;
  accuracy: Accuracy;
  definition?: Record<string, string>;
  /** These are relative to `cell`. */
  edges: Box[];
  boxes: Box[];
  footprint: Vec3[];
}

/** What a placement or a paste would do. */
export interface Ghost {
  at: Vec3;
  boxes: Box[];
  edges: Box[];
  cells: Vec3[];
  /** The first of `conflictCount`. */
  conflicts: Vec3[];
  conflictCount: number;
  refusal?: string;
}

export interface PaletteItem {
  state: number;
  name: string;
  /** Its properties, rotation or size. */
  detail: string;
}

export interface Piece {
  name: string;
  size: Vec3;
  mesh: SectionMesh;
  warnings: string[];
}

/** A build in an open folder. Only a prefab has an `entry`. */
export interface Listing {
  path: string;
  name: string;
  dir: string;
  entry?: PrefabEntry;
  preview?: Blob;
}

export interface Folder {
  name: string;
  listings: Listing[];
  definitions: number;
  modlets: number;
  warnings: string[];
}

/** What the user should hear of an edit. */
export interface Report {
  refusal?: string;
  warnings: string[];
}

/** The calls that change or save the open build, and so must never reach a later one. */
export const COMMITTING = new Set<string>([
  ...['place', 'remove', 'rotateBlock', 'paint', 'transform', 'retrace', 'paste', 'save'],
]);

/** `opened` counts the `opened` events that the page had heard when it asked. */
export type Question = [id: number, name: string, values: unknown[], opened: number];
export type Answer =
  | { id: number; value: unknown }
  | { id: number; error: string }
  | { event: keyof Events; value: unknown };
