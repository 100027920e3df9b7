// The one call that every single ray goes through. It allocates nothing in C, and is kept small
// enough for V8 to compile into its caller.
import { ts_hit } from '../abi';
import type { Registry } from '../registry';
import { ERROR, allocate, check } from '../runtime/call';
import { c, heapBytes } from '../runtime/instance';
import { PlainCell, toVec3 } from '../runtime/structs';
import { FACES, type Vec3Like } from '../types';
import type { Hit } from './ray';

const HIT = allocate(ts_hit.SIZE);
const castInC = c.tsjs_cast_ray;

const viewsOfHit = ({ buffer } = heapBytes()) => ({
  doubles: new Float64Array(buffer, HIT, ts_hit.SIZE / 8),
  words: new Int32Array(buffer, HIT, ts_hit.SIZE / 4),
  bytes: new Uint8Array(buffer, HIT, ts_hit.SIZE),
});
let { doubles, words, bytes } = viewsOfHit();

function readHit(registry: Registry): Hit {
  if (words.length === 0) ({ doubles, words, bytes } = viewsOfHit()); // the memory has grown
  const cell = ts_hit.cell / 4;
  const point = ts_hit.point / 8;
  const state = words[ts_hit.state / 4];
  return {
    cell: new PlainCell(words[cell], words[cell + 1], words[cell + 2]),
    state,
    face: FACES[bytes[ts_hit.face]],
    point: { x: doubles[point], y: doubles[point + 1], z: doubles[point + 2] },
    distance: doubles[ts_hit.distance / 8],
    inside: bytes[ts_hit.inside] !== 0,
    unloaded: bytes[ts_hit.unloaded] !== 0,
    box: words[ts_hit.box / 4],
    block: registry.text(state), // last, as it may grow the memory
  };
}

/** @internal `options` points to a `ts_ray_options`, or is 0. */
export function castRay(
  world: number,
  registry: Registry,
  from: Vec3Like,
  to: Vec3Like,
  options: number,
): Hit | null {
  const start = toVec3(from, 'from');
  const end = toVec3(to, 'to');
  const outcome = castInC(
    world,
    start.x,
    start.y,
    start.z,
    end.x,
    end.y,
    end.z,
    options,
    HIT,
    ERROR,
  );
  if (outcome < 0) return readHit(registry);
  check(outcome);
  return null;
}
