import { c, heapBytes, textAt } from './runtime/instance';

export { Build } from './build';
export type { BuildOptions, Outcome, PasteOptions, SaveOptions, Saved } from './build';
export { Definitions } from './definitions';
export type { Definition, DefinitionFiles } from './definitions';
export { QUAD_FLAGS } from './draw';
export type { DrawOptions, Mesh, MeshOptions, Picture, RenderOptions } from './draw';
export { type ErrorCode, TrueshapeError } from './error';
export { type PrefabEntry, type PrefabEntryOptions, prefabEntry } from './prefabs';
export { type BoxHit, cellBeside, rayAtBox } from './queries/geometry';
export { REASONS } from './queries/move';
export type * from './queries/move';
export { INPUT_FLAGS, KEYS, POSES, TICK_OUTCOMES } from './queries/player';
export type * from './queries/player';
export { SIGHTS } from './queries/ray';
export type { Hit, Hits, RayOptions, Sight } from './queries/ray';
export { Registry } from './registry';
export type { BlockInfo, RegistryOptions, StateInfo } from './registry';
export type { Shape, ShapeOptions } from './shape';
export type { Space } from './space';
export * from './types';
export { World, type WorldOptions } from './world';

/** The library's version, such as `1.0.0`. */
export const version: string = textAt(c.ts_version());

/** The size of the WebAssembly memory in bytes. It never shrinks, but what is released is reused. */
export function memorySize(): number {
  return heapBytes().length;
}
