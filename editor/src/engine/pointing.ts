// What lies under the pointer, and where a block would go.
import { type Box, type Hit, type Outcome, type Vec3, cellBeside, rayAtBox } from 'trueshape';
import { cellOf, keyOf } from '../cells';
import type { Ghost, Inspection, Ray } from '../protocol';
import type { Document } from './document';

/** Keeps an outline clear of its faces. */
export const INFLATE = 0.004;
const CONFLICTS_SHOWN = 20_000;
/** No box may be wider, so rays are shrunk sideways until this one spans every coordinate. */
const GROUND: Box = [-128, -1, -128, 128, 0, 128];
const GROUND_SCALE = 2 ** 23;

export function inspect({ build, mesher }: Document, hit: Hit): Inspection {
  const { registry, isPrefab } = build;
  const { cell, face } = hit;
  const { name, properties, legacy, rotation, footprint } = registry.describe(hit.state);
  return {
    ...{ cell, name, properties, legacy, footprint },
    ...build.shape(cell, { layer: mesher.view.layer, inflate: INFLATE }),
    face: registry.faceName(face),
    ...(isPrefab && { rotation, paint: build.paintAt(cell, face) }),
    definition: registry.definitions?.properties(name),
  };
}

/** The cell in front of the face that a ray meets, or else the one on the ground. */
export function cellInFront(document: Document, ray: Ray, hit: Hit | null): Vec3 | undefined {
  return hit ? cellBefore(document, hit) : cellOnGround(document, ray);
}

function cellBefore({ build }: Document, { cell, face, point, state }: Hit): Vec3 {
  if (build.registry.describe(state).footprint.length === 0) return cellBeside(cell, face);
  // A multi-block's face can be far from the cell that stores it, so this goes by the point.
  let next = cellOf(point);
  while (build.occupants(next).map(keyOf).includes(keyOf(cell))) next = cellBeside(next, face);
  return next;
}

function cellOnGround({ groundY }: Document, { from, to }: Ray): Vec3 | undefined {
  const shrunk = ({ x, y, z }: Vec3) => [x / GROUND_SCALE, y - groundY, z / GROUND_SCALE];
  const hit = rayAtBox(GROUND, shrunk(from), shrunk(to));
  if (hit?.face !== 'up' || hit.inside) return undefined;
  return cellOf({ x: hit.point.x * GROUND_SCALE, y: groundY, z: hit.point.z * GROUND_SCALE });
}

export function ghostOf(at: Vec3, { cells, conflicts, message }: Outcome): Ghost {
  return {
    ...{ at, cells, boxes: [], edges: [] },
    conflicts: conflicts.slice(0, CONFLICTS_SHOWN),
    conflictCount: conflicts.length,
    refusal: message,
  };
}
