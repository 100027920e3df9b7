// Copies between an array of C structs and a typed array for each of their fields.
import { refuseArgument, temporary } from './call';
import { heapBytes } from './instance';
import { ARRAYS, fieldsOf, sizeOf } from './structs';
import type { Fields, Scalar, StructName } from './structs';

/** For each field, its values in many structs. */
export type Columns<Name extends StructName> = {
  -readonly [Key in keyof Fields<Name>]: Fields<Name>[Key] extends readonly [
    number,
    infer Type extends Scalar,
    number,
  ]
    ? (typeof ARRAYS)[Type]['prototype']
    : never;
};

type Column = (typeof ARRAYS)[Scalar]['prototype'];

/** Each record starts `stride` bytes after the last. */
interface Records {
  buffer: ArrayBufferLike;
  byteOffset: number;
  stride: number;
}

/** Copies bits as one of three kinds of array: V8 is many times slower in a loop that sees seven. */
function copyRecords(from: Records, to: Records, count: number, size: number, width: number): void {
  if (count === 0) return;
  const Units = width === 1 ? Uint8Array : width === 2 ? Uint16Array : Uint32Array;
  const unit = Units.BYTES_PER_ELEMENT;
  const [source, target] = [from, to].map(
    ({ buffer, byteOffset, stride }) =>
      new Units(buffer as ArrayBuffer, byteOffset, ((count - 1) * stride + size) / unit),
  );
  const [units, fromStep, toStep] = [size, from.stride, to.stride].map(
    (bytes) => (bytes / unit) | 0,
  );
  for (let i = 0; i < count; i++)
    for (let part = 0; part < units; part++)
      target[i * toStep + part] = source[i * fromStep + part];
}

function copyColumn(
  direction: 'in' | 'out',
  column: Column,
  field: number,
  stride: number,
  count: number,
): void {
  const { buffer, byteOffset, byteLength, BYTES_PER_ELEMENT } = column;
  const packed = { buffer, byteOffset, stride: byteLength / count };
  const spread = { buffer: heapBytes().buffer, byteOffset: field, stride };
  const [from, to] = direction === 'in' ? [packed, spread] : [spread, packed];
  copyRecords(from, to, count, packed.stride, BYTES_PER_ELEMENT);
}

function asColumn(type: Scalar, values: ArrayLike<number>): Column {
  if (type !== 'bool') return values instanceof ARRAYS[type] ? values : new ARRAYS[type](values);
  const switches = new Uint8Array(values.length);
  for (let i = 0; i < switches.length; i++) switches[i] = values[i] ? 1 : 0;
  return switches;
}

/** A temporary array of `count` structs, from an array for each of some of their fields. */
export function scatter<Name extends StructName>(
  name: Name,
  count: number,
  columns: Partial<Record<keyof Fields<Name>, ArrayLike<number>>>,
): number {
  const base = temporary(count * sizeOf(name));
  for (const [key, [offset, type, length]] of Object.entries(fieldsOf(name))) {
    const values = columns[key as keyof Fields<Name>];
    if (values === undefined) continue;
    if (values.length !== count * length)
      refuseArgument(`${key} must hold ${count * length} numbers, not ${values.length}`);
    copyColumn('in', asColumn(type as Scalar, values), base + offset, sizeOf(name), count);
  }
  return base;
}

/** The reverse of `scatter`, for every field. */
export function gather<Name extends StructName>(
  name: Name,
  base: number,
  count: number,
): Columns<Name> {
  const columns: Record<string, Column> = {};
  for (const [key, [offset, type, length]] of Object.entries(fieldsOf(name))) {
    columns[key] = new ARRAYS[type as Scalar](count * length);
    copyColumn('out', columns[key], base + offset, sizeOf(name), count);
  }
  return columns as Columns<Name>;
}

/** How many items of `length` numbers an array holds. */
export function countOf(key: string, values: ArrayLike<number>, length: number): number {
  if (!Number.isInteger(values?.length / length))
    refuseArgument(`${key} must be an array whose length is a multiple of ${length}`);
  return values.length / length;
}
