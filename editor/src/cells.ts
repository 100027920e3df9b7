import type { Area, Box, Vec3 } from 'trueshape';

export const SECTION_SIDE = 16;

export const plus = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
export const minus = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
export const keyOf = ({ x, y, z }: Vec3) => `${x},${y},${z}`;
export const cellOf = ({ x, y, z }: Vec3): Vec3 => ({
  x: Math.floor(x),
  y: Math.floor(y),
  z: Math.floor(z),
});
export const cellBox = ({ x, y, z }: Vec3): Box => [x, y, z, x + 1, y + 1, z + 1];

export const sizeOf = ({ min, max }: Area): Vec3 => plus(minus(max, min), { x: 1, y: 1, z: 1 });
export const sizeText = ({ x, y, z }: Vec3) => `${x} × ${y} × ${z}`;
