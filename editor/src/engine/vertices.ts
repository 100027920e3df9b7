// Turns the library's rectangles into the arrays that the page uploads as they are.
import { type Box, type Mesh, QUAD_FLAGS, type Registry } from 'trueshape';
import {
  FACE_ORDER,
  FINISHES,
  MARKS,
  type SectionMesh,
  type Surface,
  VERTEX_SIZE,
} from '../protocol';

const SMOOTH = FINISHES.indexOf('smooth');
const ACCURACY_MARKS = [0, MARKS.estimated, MARKS.unknown];
const RANKS = FACE_ORDER.map((_, face) => FACE_ORDER.indexOf(face));

/** For each face, its corners anticlockwise. Bits 0, 1 and 2 choose the high x, y and z. */
const CORNERS = Uint8Array.from(
  [
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ].flat(),
);

export type FinishOf = (state: number) => number;

export function finishesOf(registry: Registry): FinishOf {
  const byName = new Map<string, number>();
  const byState = new Map<number, number>();
  const learn = (state: number) => {
    const [name] = registry.text(state).split('[');
    let finish = byName.get(name);
    if (finish === undefined) {
      finish = FINISHES.length - 1;
      while (finish > 0 && !registry.hasTag(state, `look:${FINISHES[finish]}`)) finish--;
    }
    byName.set(name, finish);
    byState.set(state, finish);
    return finish;
  };
  return (state) => byState.get(state) ?? learn(state);
}

export const plainFinish: FinishOf = () => SMOOTH;

function surfaceOf(mesh: Mesh, opaque: boolean, finishOf: FinishOf): Surface | undefined {
  const { count, min, max, face, colour, paint } = mesh;
  const starts = Array<number>(RANKS.length + 1).fill(0);
  for (let i = 0; i < count; i++) {
    if ((colour[i] >>> 24 === 255) === opaque) starts[RANKS[face[i]] + 1]++;
  }
  for (let rank = 1; rank < starts.length; rank++) starts[rank] += starts[rank - 1];
  if (starts[RANKS.length] === 0) return undefined;

  const vertices = new Float32Array(4 * VERTEX_SIZE * starts[RANKS.length]);
  const next = [...starts];
  for (let i = 0; i < count; i++) {
    const alpha = colour[i] >>> 24;
    if ((alpha === 255) !== opaque) continue;
    const marks =
      ACCURACY_MARKS[mesh.accuracy[i]] |
      (mesh.flags[i] & QUAD_FLAGS.multiBlock ? MARKS.multiBlock : 0) |
      (paint[i] ? MARKS.painted : 0);
    const finish = paint[i] ? SMOOTH : finishOf(mesh.state[i]);
    const look = alpha | (face[i] << 8) | (finish << 11) | (marks << 15);
    for (let k = 0, at = 4 * VERTEX_SIZE * next[RANKS[face[i]]]++; k < 4; k++) {
      const corner = CORNERS[4 * face[i] + k];
      vertices[at++] = corner & 1 ? max[3 * i] : min[3 * i];
      vertices[at++] = corner & 2 ? max[3 * i + 1] : min[3 * i + 1];
      vertices[at++] = corner & 4 ? max[3 * i + 2] : min[3 * i + 2];
      vertices[at++] = colour[i] & 0xffffff;
      vertices[at++] = look | ((corner & 2) << 18);
    }
  }
  return { vertices, starts };
}

function boundsOf({ count, min, max }: Mesh): Box {
  const bounds: Box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let axis = 0; axis < 3; axis++) {
    for (let i = axis; i < 3 * count; i += 3) {
      if (min[i] < bounds[axis]) bounds[axis] = min[i];
      if (max[i] > bounds[axis + 3]) bounds[axis + 3] = max[i];
    }
  }
  return bounds;
}

export function sectionMeshOf(mesh: Mesh, finishOf: FinishOf): SectionMesh {
  return {
    origin: mesh.origin,
    bounds: boundsOf(mesh),
    opaque: surfaceOf(mesh, true, finishOf),
    seeThrough: surfaceOf(mesh, false, finishOf),
    multiBlockCells: [],
  };
}

export const buffersOf = ({ opaque, seeThrough }: SectionMesh) =>
  [opaque, seeThrough].flatMap((surface) => surface?.vertices.buffer ?? []);
