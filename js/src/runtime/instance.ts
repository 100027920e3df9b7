// The one WebAssembly instance, and views of its memory.
import { moduleBytes } from '#platform';
import type { Exports } from '../abi';

type HostFunction = (...values: never[]) => unknown;

const hostFunctions: Record<string, HostFunction> = {};

/** Supplies functions that js/wasm/host.c imports. They must not throw. */
export function provide(functions: Record<string, HostFunction>): void {
  Object.assign(hostFunctions, functions);
}

function instantiate(): WebAssembly.Exports {
  const WASI_NOT_SUPPORTED = 52;
  const module = new WebAssembly.Module(moduleBytes());
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    // The C library's printf brings in a few system calls, which formatting a string never makes.
    (imports[from] ??= {})[name] =
      from === 'wasi_snapshot_preview1'
        ? () => WASI_NOT_SUPPORTED
        : (...values: never[]) => hostFunctions[name](...values);
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  (exports._initialize as () => void)();
  return exports;
}

const exported = instantiate();
const memory = exported.memory as WebAssembly.Memory;

/** The C functions. */
export const c = exported as unknown as Exports;

let byteView = new Uint8Array(memory.buffer);
let dataView = new DataView(memory.buffer);

/** Any C call that allocates may grow the memory, which empties older views: do not keep them. */
export function heap(): DataView {
  if (byteView.length === 0) {
    byteView = new Uint8Array(memory.buffer);
    dataView = new DataView(memory.buffer);
  }
  return dataView;
}

export function heapBytes(): Uint8Array<ArrayBuffer> {
  heap();
  return byteView;
}

export const bytesAt = (pointer: number, size: number) =>
  heapBytes().subarray(pointer, pointer + size);
export const wordAt = (pointer: number) => heap().getUint32(pointer, true);
export const setWord = (pointer: number, word: number) => heap().setUint32(pointer, word, true);

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

export const encode = (text: string) => encoder.encode(text);

/** A null pointer gives the empty string. */
export function textAt(pointer: number): string {
  const bytes = heapBytes();
  return pointer ? decoder.decode(bytes.subarray(pointer, bytes.indexOf(0, pointer))) : '';
}
