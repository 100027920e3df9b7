// The library inflates in JavaScript, as it cannot wait. The browser's own inflater is much faster.
import type { FileLike } from 'trueshape';

const NBT = /\.(schem|schematic|litematic|nbt)$/i;
const MOST_BYTES = 1 << 27;

/** Any file that this cannot inflate is left as it is, for the library to read or to refuse. */
export async function inflated(file: FileLike): Promise<FileLike> {
  if (!NBT.test(file.name)) return file;
  const chunks: Uint8Array[] = [];
  let size = 0;
  const write = (chunk: Uint8Array) => {
    if ((size += chunk.length) > MOST_BYTES) throw new RangeError('too large');
    chunks.push(chunk);
  };
  try {
    await new Response(file.bytes as BodyInit).body
      ?.pipeThrough(new DecompressionStream('gzip'))
      .pipeTo(new WritableStream({ write }));
  } catch {
    return file;
  }
  const bytes = new Uint8Array(size);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return { name: file.name, bytes };
}
