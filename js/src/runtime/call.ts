// Temporary memory and errors for calls into C.
import { ts_error } from '../abi';
import { type ErrorCode, TrueshapeError } from '../error';
import { bytesAt, c, encode, heapBytes, textAt, wordAt } from './instance';

const LARGEST_BLOCK = 2 ** 31 - 1;

/** Zeroed memory that the caller frees, or keeps for good. */
export function allocate(size: number): number {
  const pointer = size <= LARGEST_BLOCK ? c.calloc(1, Math.max(size, 1)) : 0;
  if (!pointer) throw new TrueshapeError('memory', `out of memory: ${size} more bytes are needed`);
  return pointer;
}

/** The last argument of every call that can fail. */
export const ERROR = allocate(ts_error.SIZE);

export const errorMessage = () => textAt(ERROR + ts_error.message);

export function check(status: number): void {
  if (status === 0) return;
  const code = textAt(c.ts_status_name(status)) as ErrorCode;
  throw new TrueshapeError(code, errorMessage());
}

export function refuseArgument(message: string): never {
  throw new TrueshapeError('argument', message);
}

const cleanups: (() => void)[] = [];

/** Runs `work`, then frees the temporary memory that it took. Scopes may nest. */
export function scoped<Result>(work: () => Result): Result {
  const outer = cleanups.length;
  try {
    return work();
  } finally {
    unwindTo(outer);
  }
}

/** A cleanup may throw what a callback threw, and the rest must still run. */
function unwindTo(outer: number): void {
  try {
    while (cleanups.length > outer) cleanups.pop()?.();
  } finally {
    if (cleanups.length > outer) unwindTo(outer);
  }
}

/** Runs when the innermost scope ends. */
export function defer(cleanup: () => void): void {
  cleanups.push(cleanup);
}

/** Zeroed memory that lasts until the innermost scope ends. */
export function temporary(size: number): number {
  const pointer = allocate(size);
  defer(() => c.free(pointer));
  return pointer;
}

export function putBytes(array: ArrayBufferView, spare = 0): number {
  const pointer = temporary(array.byteLength + spare);
  heapBytes().set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), pointer);
  return pointer;
}

/** No text gives a null pointer. */
export function putText(text: string | undefined): number {
  if (text === undefined) return 0;
  if (typeof text !== 'string') refuseArgument(`expected a string, not ${String(text)}`);
  if (text.includes('\0')) refuseArgument(`${JSON.stringify(text)} holds a NUL character`);
  return putBytes(encode(text), 1);
}

export const copyBytes = (pointer: number, size: number) => bytesAt(pointer, size).slice();

/** The pointer or number that a call stores through an argument. Throws if the call fails. */
export function produce(call: (result: number) => number): number {
  const result = temporary(4);
  check(call(result));
  return wordAt(result);
}

/** The same for a call that returns whether it found anything. */
export function find(call: (result: number) => number): number | undefined {
  const result = temporary(4);
  return call(result) ? wordAt(result) : undefined;
}

/** For a call that writes up to `capacity` items and returns how many there are. */
export function collect<Item>(
  itemSize: number,
  call: (items: number, capacity: number) => number,
  read: (item: number) => Item,
): Item[] {
  for (let capacity = 64; ;) {
    const items = temporary(capacity * itemSize);
    const count = call(items, capacity);
    if (count <= capacity) return listOf(count, (i) => read(items + i * itemSize));
    capacity = count;
  }
}

export function listOf<Item>(length: number, item: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => item(index));
}
