// Questions about cells and boxes that need no world.
import { ERROR, check, defer, produce, scoped } from '../runtime/call';
import { c } from '../runtime/instance';
import { put, read } from '../runtime/structs';
import { context, indexIn, putCell } from '../runtime/values';
import { type Box, FACES, type Face, type Vec3, type Vec3Like } from '../types';
import type { Hit } from './ray';

/** The cell that touches this face of a cell. */
export function cellBeside(cell: Vec3Like, face: Face): Vec3 {
  return scoped(() => {
    const result = put('ts_cell');
    c.ts_cell_beside(result, putCell(cell), indexIn(FACES, face, 'face'));
    return read('ts_cell', result);
  });
}

export type BoxHit = Pick<Hit, 'face' | 'point' | 'distance' | 'inside'>;

/** Where a ray first meets a box, or null. Like a block's, the box must lie within ±128. */
export function rayAtBox(box: Readonly<Box>, from: Vec3Like, to: Vec3Like): BoxHit | null {
  return scoped(() => {
    const pool = produce((result) => c.ts_shape_pool_create(context, result, ERROR));
    defer(() => c.ts_shape_pool_destroy(pool));
    const boxes = put('ts_box', { min: box.slice(0, 3), max: box.slice(3) });
    const shape = produce((result) => c.ts_shape_from_boxes(pool, boxes, 1, result, ERROR));
    const found = put('ts_hit');
    check(c.ts_shape_cast_ray(shape, put('ts_cell'), put('ts_ray', { from, to }), found, ERROR));
    const { hit, face, point, distance, inside } = read('ts_hit', found);
    return hit ? { face: FACES[face], point, distance, inside } : null;
  });
}
