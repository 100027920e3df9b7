// The twin of node.ts for pages and workers. The module is embedded, so nothing is fetched.
import { gunzipSync, gzipSync, unzlibSync, zlibSync } from 'fflate';
import embedded from 'trueshape.wasm';

export const moduleBytes = () => embedded;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0, { length } = bytes; i < length; i++)
    crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc;
}

function adler32(bytes: Uint8Array): number {
  const MODULUS = 65521;
  const LONGEST_RUN = 3800; // before the sums could pass 31 bits
  let low = 1;
  let high = 0;
  for (let i = 0; i < bytes.length; low %= MODULUS, high %= MODULUS) {
    for (const end = Math.min(i + LONGEST_RUN, bytes.length); i < end; i++) high += low += bytes[i];
  }
  return (high << 16) | low;
}

/** fflate checks no checksum and does not say where the stream ended, so this looks for it. */
function holdsChecksum(input: Uint8Array, output: Uint8Array, gzip: boolean): boolean {
  const view = new DataView(input.buffer, input.byteOffset, input.length);
  const checksum = gzip ? crc32(output) : adler32(output);
  for (let at = input.length - (gzip ? 8 : 4); at >= 0; at--) {
    if (view.getInt32(at, gzip) !== checksum) continue;
    if (!gzip || view.getUint32(at + 4, true) === output.length) return true;
  }
  return false;
}

export function inflate(input: Uint8Array, gzip: boolean, limit: number): Uint8Array | undefined {
  const out = new Uint8Array(limit + 1); // fflate drops what does not fit, without a word
  let output;
  try {
    output = (gzip ? gunzipSync : unzlibSync)(input, { out });
  } catch (error) {
    if (error instanceof RangeError) return undefined; // except in a stored block
    throw error;
  }
  if (output.length > limit) return undefined;
  if (!holdsChecksum(input, output, gzip)) throw new Error('the checksum is wrong');
  return output;
}

export function deflate(input: Uint8Array, gzip: boolean): Uint8Array {
  return gzip ? gzipSync(input, { mtime: 0 }) : zlibSync(input);
}
