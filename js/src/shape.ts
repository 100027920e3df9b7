import { collect, listOf } from './runtime/call';
import { c, heap } from './runtime/instance';
import { boxAt, sizeOf } from './runtime/structs';
import { ACCURACIES, type Accuracy, type Box, type Layer, type Vec3 } from './types';

export interface Shape {
  /** Relative to the low corner of the cell, which they may leave. */
  boxes: Box[];
  /** The outline of the solid: segments from one point to another, each as long as possible. */
  edges: Box[];
  accuracy: Accuracy;
}

export interface ShapeOptions {
  /** Default: `selection`. */
  layer?: Layer;
  /** Pushes the edges out by this much. The games use 0.002. */
  inflate?: number;
}

/** @internal Needs a scope. */
export function readShape(shape: number, accuracy: number, inflate = 0, shift?: Vec3): Shape {
  const by = shift ? [shift.x, shift.y, shift.z] : [0, 0, 0];
  const shiftedAt = (pointer: number) => boxAt(heap(), pointer).map((n, i) => n + by[i % 3]) as Box;
  const boxes = c.ts_shape_boxes(shape);
  return {
    boxes: listOf(c.ts_shape_box_count(shape), (i) => shiftedAt(boxes + i * sizeOf('ts_box'))),
    edges: collect(
      sizeOf('ts_edge'),
      (edges, capacity) => c.ts_shape_outline(shape, inflate, edges, capacity),
      shiftedAt,
    ),
    accuracy: ACCURACIES[accuracy],
  };
}
