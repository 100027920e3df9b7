/** A point, a vector or a cell. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** Arguments may also be arrays of three numbers. A cell's coordinates are rounded down. */
export type Vec3Like = Readonly<Vec3> | ArrayLike<number>;

/** The low corner, then the high one. */
export type Box = [x0: number, y0: number, z0: number, x1: number, y1: number, z1: number];

/** The cells from `min` to `max`, both included. */
export interface Area<Corner = Vec3> {
  min: Corner;
  max: Corner;
}

/** Text such as `oak_stairs[facing=east]`, or a state's number in its registry. */
export type BlockLike = string | number;

/** A file in memory. The name appears in messages and tells companions apart. */
export interface FileData {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** A string stands for its UTF-8 bytes. */
export interface FileLike {
  name: string;
  bytes: Uint8Array | ArrayBuffer | string;
}

/** A block pack: a file, its bytes, its text, or the parsed JSON. */
export type PackLike = FileLike | FileLike['bytes'] | object;

/** Called during long work. `total` is 0 when it is not known. */
export type Progress = (task: string, done: number, total: number) => void;

/** Typed arrays hold indices into these lists. North is -z, as in Minecraft. */
export const FACES = ['down', 'up', 'north', 'south', 'west', 'east'] as const;
export const LAYERS = ['selection', 'collision'] as const;
export const ACCURACIES = ['exact', 'estimated', 'unknown'] as const;

export type Face = (typeof FACES)[number];
export type Layer = (typeof LAYERS)[number];
export type Accuracy = (typeof ACCURACIES)[number];

/** What blocks such as scaffolding and powder snow ask about whoever meets them. */
export interface Entity {
  feetY: number;
  fallDistance?: number;
  sneak?: boolean;
  /** Wears leather boots. */
  walksOnSnow?: boolean;
  holdsScaffolding?: boolean;
  holdsLight?: boolean;
}

/** A mirror image, and then a turn. */
export interface Transform {
  /** `x` swaps east and west. */
  mirror?: 'x' | 'z';
  /** In degrees, a multiple of 90, clockwise as seen from above. */
  rotate?: number;
}
