// What lies under the pointer, and where a block would go.
import type { Face, Hit, Outcome, Vec3 } from 'trueshape';
import { minus, plus } from '../cells';
import type { Ghost, Inspection, Ray } from '../protocol';
import type { Document } from './document';

/** Keeps an outline clear of its faces. */
export const INFLATE = 0.004;
const CONFLICTS_SHOWN = 20_000;

const NORMALS: Record<Face, Vec3> = {
  down: { x: 0, y: -1, z: 0 },
  up: { x: 0, y: 1, z: 0 },
  north: { x: 0, y: 0, z: -1 },
  south: { x: 0, y: 0, z: 1 },
  west: { x: -1, y: 0, z: 0 },
  east: { x: 1, y: 0, z: 0 },
};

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
  if (hit) {
    const normal = NORMALS[hit.face];
    const { footprint } = document.build.registry.describe(hit.state);
    if (footprint.length === 0) return plus(hit.cell, normal);
    // A multi-block's face can be far from the cell that stores it, so this goes by the point.
    const behind = (axis: keyof Vec3) => Math.floor(hit.point[axis] - 1e-6 * normal[axis]);
    return plus({ x: behind('x'), y: behind('y'), z: behind('z') }, normal);
  }
  const { x, y, z } = minus(ray.to, ray.from);
  const share = (document.groundY - ray.from.y) / y;
  if (!(share > 0 && share <= 1)) return undefined;
  return {
    x: Math.floor(ray.from.x + share * x),
    y: document.groundY,
    z: Math.floor(ray.from.z + share * z),
  };
}

export function ghostOf(at: Vec3, { cells, conflicts, message }: Outcome): Ghost {
  return {
    ...{ at, cells, boxes: [], edges: [] },
    conflicts: conflicts.slice(0, CONFLICTS_SHOWN),
    conflictCount: conflicts.length,
    refusal: message,
  };
}
