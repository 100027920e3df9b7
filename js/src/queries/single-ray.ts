// The one call that every single ray goes through. It allocates nothing in C, and is kept small
// enough for V8 to compile into its caller.
import { ts_hit } from '../abi';
import type { Registry } from '../registry';
import { ERROR, check } from '../runtime/call';
import { c } from '../runtime/instance';
import { Slate } from '../runtime/slate';
import { PlainCell, PlainPoint, toVec3 } from '../runtime/structs';
import { FACES, type Vec3, type Vec3Like } from '../types';
import type { Hit } from './ray';

const HIT = new Slate(ts_hit.SIZE);
const castInC = c.tsjs_cast_ray;

// This makes a plain object. Once a caller has kept many from a literal, V8 puts all the later ones
// in its old generation, and a ray then takes nearly twice as long.
const PlainHit = function (this: Hit, registry: Registry) {
  const { doubles, words, bytes } = HIT.views;
  const cell = ts_hit.cell / 4;
  const point = ts_hit.point / 8;
  const state = words[ts_hit.state / 4];
  this.cell = new PlainCell(words[cell], words[cell + 1], words[cell + 2]);
  this.state = state;
  this.face = FACES[bytes[ts_hit.face]];
  this.point = new PlainPoint(doubles[point], doubles[point + 1], doubles[point + 2]);
  this.distance = doubles[ts_hit.distance / 8];
  this.inside = bytes[ts_hit.inside] !== 0;
  this.unloaded = bytes[ts_hit.unloaded] !== 0;
  this.box = words[ts_hit.box / 4];
  this.block = registry.text(state); // last, as it may grow the memory
} as unknown as { new (registry: Registry): Hit; prototype: object };
PlainHit.prototype = Object.prototype;

/** @internal `options` points to a `ts_ray_options`, or is 0. */
export function castRay(
  world: number,
  registry: Registry,
  from: Vec3Like,
  to: Vec3Like,
  options: number,
): Hit | null {
  if (!from || !to) return castConverted(world, registry, from, to, options);
  const { x, y, z } = from as Partial<Vec3>;
  const { x: toX, y: toY, z: toZ } = to as Partial<Vec3>;
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
    return castConverted(world, registry, from, to, options);
  if (typeof toX !== 'number' || typeof toY !== 'number' || typeof toZ !== 'number')
    return castConverted(world, registry, from, to, options);
  const outcome = castInC(world, x, y, z, toX, toY, toZ, options, HIT.pointer, ERROR);
  if (outcome < 0) return new PlainHit(registry);
  check(outcome);
  return null;
}

const castConverted: typeof castRay = (world, registry, from, to, options) =>
  castRay(world, registry, toVec3(from, 'from'), toVec3(to, 'to'), options);
