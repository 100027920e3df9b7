// Copies between C structs and JavaScript objects, by the layouts that the compiler reported.
import { layouts } from '../abi';
import type { Box, Vec3, Vec3Like } from '../types';
import { refuseArgument, temporary } from './call';
import { heap, heapBytes } from './instance';

type Layouts = typeof layouts;
export type StructName = keyof Layouts;
export type Fields<Name extends StructName> = Layouts[Name]['fields'];
type Field = readonly [offset: number, type: string, length: number];

type Value<F, Vector> = F extends readonly [number, infer Type, infer Length]
  ? Type extends StructName
    ? Struct<Type, Vector>
    : Length extends 1
      ? Type extends 'bool'
        ? boolean
        : number
      : Length extends 3
        ? Vector
        : Length extends 6
          ? Box
          : number[]
  : never;

/** Three numbers in a row are a vector, and six are a box. */
export type Struct<Name extends StructName, Vector = Vec3> = {
  -readonly [Key in keyof Fields<Name>]: Value<Fields<Name>[Key], Vector>;
};

export const ARRAYS = {
  bool: Uint8Array,
  u8: Uint8Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
};
export type Scalar = keyof typeof ARRAYS;

const isStruct = (type: string): type is StructName => type in layouts;
export const fieldsOf = (name: StructName): Record<string, Field> => layouts[name].fields;
export const sizeOf = (name: StructName): number => layouts[name].size;

function viewAt(type: Scalar, pointer: number, length: number) {
  return new ARRAYS[type](heapBytes().buffer, pointer, length);
}

function isVec3(value: unknown): value is Vec3 {
  const given = value as Vec3 | undefined;
  return typeof given?.x === 'number' && typeof given.y === 'number' && typeof given.z === 'number';
}

export function toVec3(value: Vec3Like, what = 'a vector'): Readonly<Vec3> {
  return isVec3(value) ? value : fromArray(value as ArrayLike<number>, what);
}

function fromArray(value: ArrayLike<number>, what: string): Vec3 {
  const vector = value?.length === 3 && { x: value[0], y: value[1], z: value[2] };
  if (isVec3(vector)) return vector;
  return refuseArgument(`${what} must be {x, y, z} or an array of three numbers`);
}

/** Reads each coordinate once: ticks spend a good part of their time here. */
export function setVector(doubles: Float64Array, at: number, value: Vec3Like, what: string): void {
  const { x, y, z } = (value ?? []) as Partial<Vec3>;
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
    return setVector(doubles, at, fromArray(value as ArrayLike<number>, what), what);
  doubles[at] = x;
  doubles[at + 1] = y;
  doubles[at + 2] = z;
}

interface PlainMaker {
  new (x: number, y: number, z: number): Vec3;
  prototype: object;
}

// These make plain objects, each kind with a layout of its own. Literals share theirs with every
// other {x, y, z} in the program, and V8 then allocates whole numbers and fractions alike.
export const PlainPoint = function (this: Vec3, x: number, y: number, z: number) {
  this.x = x;
  this.y = y;
  this.z = z;
} as unknown as PlainMaker;
export const PlainCell = function (this: Vec3, x: number, y: number, z: number) {
  this.x = x;
  this.y = y;
  this.z = z;
} as unknown as PlainMaker;
PlainPoint.prototype = PlainCell.prototype = Object.prototype;

export function pointAt(view: DataView, pointer: number): Vec3 {
  return new PlainPoint(
    view.getFloat64(pointer, true),
    view.getFloat64(pointer + 8, true),
    view.getFloat64(pointer + 16, true),
  );
}

export function cellAt(view: DataView, pointer: number): Vec3 {
  return new PlainCell(
    view.getInt32(pointer, true),
    view.getInt32(pointer + 4, true),
    view.getInt32(pointer + 8, true),
  );
}

export function boxAt(view: DataView, pointer: number): Box {
  return [
    view.getFloat64(pointer, true),
    view.getFloat64(pointer + 8, true),
    view.getFloat64(pointer + 16, true),
    view.getFloat64(pointer + 24, true),
    view.getFloat64(pointer + 32, true),
    view.getFloat64(pointer + 40, true),
  ];
}

/** Whole numbers are rounded down, and refused if they would wrap. */
function writeNumbers(key: string, type: Scalar, pointer: number, values: ArrayLike<number>): void {
  const view = viewAt(type, pointer, values.length);
  const isWhole = !type.startsWith('f');
  for (let i = 0; i < values.length; i++) {
    const value = type === 'bool' ? Number(Boolean(values[i])) : values[i];
    view[i] = isWhole ? Math.floor(value) : value;
    if (typeof value !== 'number' || (isWhole && view[i] !== Math.floor(value)))
      refuseArgument(`${key} cannot be ${String(value)}`);
  }
}

function writeField(
  key: string,
  [offset, type, length]: Field,
  base: number,
  value: unknown,
): void {
  if (isStruct(type)) return write(type, base + offset, value as never);
  let values = (length === 1 ? [value] : value) as ArrayLike<number>;
  if (length === 3) {
    const { x, y, z } = toVec3(value as Vec3Like, key);
    values = [x, y, z];
  }
  if (values?.length !== length) refuseArgument(`${key} must be ${length} numbers`);
  writeNumbers(key, type as Scalar, base + offset, values);
}

/** Fields that are undefined stay as they are. */
export function write<Name extends StructName>(
  name: Name,
  pointer: number,
  values: Partial<Struct<Name, Vec3Like>>,
): void {
  const fields = fieldsOf(name);
  for (const [key, value] of Object.entries(values)) {
    if (value !== undefined) writeField(key, fields[key], pointer, value);
  }
}

/** A temporary struct, with zero in the fields that are not given. */
export function put<Name extends StructName>(
  name: Name,
  values: Partial<Struct<Name, Vec3Like>> = {},
): number {
  const pointer = temporary(sizeOf(name));
  write(name, pointer, values);
  return pointer;
}

/** The same for a struct that begins with its own size. */
export function putOptions<Name extends StructName>(
  name: Name,
  values: Partial<Struct<Name, Vec3Like>>,
): number {
  return put(name, { ...values, size: sizeOf(name) });
}

/** Temporary numbers. No numbers give a null pointer. */
export function putNumbers(key: string, type: Scalar, values?: ArrayLike<number>): number {
  if (values === undefined) return 0;
  const pointer = temporary(values.length * ARRAYS[type].BYTES_PER_ELEMENT);
  writeNumbers(key, type, pointer, values);
  return pointer;
}

function readField([offset, type, length]: Field, base: number): unknown {
  if (isStruct(type)) return read(type, base + offset);
  if (type === 'u64') return Number(heap().getBigUint64(base + offset, true));
  const view = viewAt(type as Scalar, base + offset, length);
  if (length === 1) return type === 'bool' ? view[0] !== 0 : view[0];
  return length === 3 ? { x: view[0], y: view[1], z: view[2] } : Array.from(view);
}

export function read<Name extends StructName>(name: Name, pointer: number): Struct<Name> {
  const result: Record<string, unknown> = {};
  const fields = fieldsOf(name);
  for (const key in fields) result[key] = readField(fields[key], pointer);
  return result as Struct<Name>;
}
