// What differs between Node and browsers. The build maps `#platform` to this file or browser.ts.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { constants, deflateSync, gunzipSync, gzipSync, inflateSync } from 'node:zlib';

export function moduleBytes(): Uint8Array<ArrayBuffer> {
  return readFileSync(path.join(__dirname, 'trueshape.wasm'));
}

/** Returns nothing if the result is longer than `limit`, and throws if the input is damaged. */
export function inflate(input: Uint8Array, gzip: boolean, limit: number): Uint8Array | undefined {
  const options = {
    maxOutputLength: Math.max(limit, 1),
    chunkSize: Math.max(limit + 1, constants.Z_MIN_CHUNK),
  };
  try {
    return (gzip ? gunzipSync : inflateSync)(input, options);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw error;
  }
}

export function deflate(input: Uint8Array, gzip: boolean): Uint8Array {
  return (gzip ? gzipSync : deflateSync)(input);
}
