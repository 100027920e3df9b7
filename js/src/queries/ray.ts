import { ts_hit, ts_ray_options } from '../abi';
import type { Registry } from '../registry';
import {
  ERROR,
  allocate,
  check,
  copyBytes,
  putBytes,
  refuseArgument,
  scoped,
  temporary,
} from '../runtime/call';
import { countOf, gather } from '../runtime/columns';
import { enrolBlockCallback } from '../runtime/callbacks';
import { bytesAt, c, setWord } from '../runtime/instance';
import { putOptions } from '../runtime/structs';
import { indexIn, layerIndex, putEntity } from '../runtime/values';
import type { BlockLike, Entity, Face, Layer, Vec3, Vec3Like } from '../types';
import { castRay } from './single-ray';

const RULES = ['geometric', 'game'] as const;
export const SIGHTS = ['clear', 'blocked', 'unloaded'] as const;

/** `unloaded`: nothing loaded is in the way, but a section is missing. */
export type Sight = (typeof SIGHTS)[number];

export interface RayOptions {
  /** Default: `selection`. */
  layer?: Layer;
  /** The nearest point of any box (the default), or the game version's own traversal. */
  rules?: (typeof RULES)[number];
  /** Rays pass through every state of these blocks. */
  ignore?: readonly BlockLike[];
  /** Rays pass through where this returns false. It may be asked about blocks that are missed. */
  filter?: (state: number, cell: Vec3) => boolean;
  entity?: Entity;
}

export interface Hit {
  /** Where the block is stored, even if its box reaches out of that cell. */
  cell: Vec3;
  state: number;
  block: string;
  face: Face;
  point: Vec3;
  distance: number;
  /** The ray starts inside the box. */
  inside: boolean;
  /** On its way the ray crossed a missing section of a streamed world. */
  unloaded: boolean;
  /** An index into the shape's boxes. */
  box: number;
}

/** An entry, or three, for each ray. On a miss all but `unloaded` are zero. */
export interface Hits {
  hit: Uint8Array;
  cell: Int32Array;
  state: Uint32Array;
  /** Indices into `FACES`. */
  face: Uint8Array;
  point: Float64Array;
  distance: Float64Array;
  inside: Uint8Array;
  unloaded: Uint8Array;
  box: Uint32Array;
}

const rulesIndex = (rules: RayOptions['rules'] = 'geometric') => indexIn(RULES, rules, 'rules');

/** A layer's name in their place would otherwise be ignored. */
function requireObject(options: RayOptions): void {
  if (typeof options !== 'object') refuseArgument('options must be an object, such as { layer }');
}

function ignoredFields(registry: Registry, blocks: readonly BlockLike[]) {
  const ignoredCount = registry.stateCount;
  const ignored = temporary(ignoredCount);
  for (const each of blocks) {
    const block = c.ts_state_block(registry.pointer, registry.state(each));
    const first = c.ts_block_first_state(registry.pointer, block);
    bytesAt(ignored + first, c.ts_block_state_count(registry.pointer, block)).fill(1);
  }
  return { ignored, ignoredCount };
}

function putRayOptions(registry: Registry, options: RayOptions = {}): number {
  requireObject(options);
  const { layer, rules, ignore, filter, entity } = options;
  return putOptions('ts_ray_options', {
    layer: layerIndex(layer),
    rules: rulesIndex(rules),
    entity: putEntity(entity),
    ...(ignore && ignoredFields(registry, ignore)),
    ...(filter && { filter: c.tsjs_filter(), filterUser: enrolBlockCallback(filter) }),
  });
}

function castInScope(
  world: number,
  registry: Registry,
  from: Vec3Like,
  to: Vec3Like,
  options: RayOptions,
): Hit | null {
  return scoped(() => castRay(world, registry, from, to, putRayOptions(registry, options)));
}

// A ray with simple options reuses these, and so allocates nothing in C.
const SIMPLE_OPTIONS = allocate(ts_ray_options.SIZE);
setWord(SIMPLE_OPTIONS + ts_ray_options.size, ts_ray_options.SIZE);

/** @internal */
export function castRayWith(
  world: number,
  registry: Registry,
  from: Vec3Like,
  to: Vec3Like,
  options: RayOptions,
): Hit | null {
  requireObject(options);
  if (options.ignore || options.filter || options.entity)
    return castInScope(world, registry, from, to, options);
  setWord(SIMPLE_OPTIONS + ts_ray_options.layer, layerIndex(options.layer));
  setWord(SIMPLE_OPTIONS + ts_ray_options.rules, rulesIndex(options.rules));
  return castRay(world, registry, from, to, SIMPLE_OPTIONS);
}

const putRays = (rays: ArrayLike<number>) =>
  putBytes(rays instanceof Float64Array ? rays : Float64Array.from(rays));

/** @internal */
export function castRays(
  world: number,
  registry: Registry,
  rays: ArrayLike<number>,
  options?: RayOptions,
): Hits {
  return scoped(() => {
    const count = countOf('rays', rays, 6);
    const hits = temporary(count * ts_hit.SIZE);
    const given = putRayOptions(registry, options);
    check(c.ts_world_cast_rays(world, putRays(rays), count, given, hits, ERROR));
    return gather('ts_hit', hits, count);
  });
}

/** @internal */
export function testSights(
  world: number,
  registry: Registry,
  rays: ArrayLike<number>,
  options?: RayOptions,
): Uint8Array {
  return scoped(() => {
    const count = countOf('rays', rays, 6);
    const sights = temporary(count);
    const given = putRayOptions(registry, options);
    check(c.ts_world_test_sight(world, putRays(rays), count, given, sights, ERROR));
    return copyBytes(sights, count);
  });
}
