import { deflate, inflate } from '#platform';
import { TS_ERR_FORMAT, TS_ERR_LIMIT, TS_ERR_MEMORY, TS_OK, TS_WRAPPER_GZIP } from '../abi';
import { bytesAt, heapBytes, provide, setWord } from '../runtime/instance';

function codec(convert: typeof inflate) {
  return (
    _user: number,
    wrapper: number,
    input: number,
    size: number,
    output: number,
    capacity: number,
    written: number,
  ) => {
    try {
      const result = convert(bytesAt(input, size), wrapper === TS_WRAPPER_GZIP, capacity);
      if (!result || result.length > capacity) return TS_ERR_LIMIT;
      heapBytes().set(result, output);
      setWord(written, result.length);
      return TS_OK;
    } catch (error) {
      return error instanceof RangeError ? TS_ERR_MEMORY : TS_ERR_FORMAT;
    }
  };
}

/** An LZ4 block is a run of sequences: some literal bytes, then a copy of earlier output. */
function expandLz4(input: Uint8Array, output: Uint8Array): boolean {
  const SHORTEST_COPY = 4;
  let from = 0;
  let to = 0;
  const readLength = (length: number) => {
    for (let more = length === 15; more && from < input.length; more = input[from++] === 255)
      length += input[from];
    return length;
  };
  while (from < input.length) {
    const token = input[from++];
    const literals = readLength(token >> 4);
    if (literals > input.length - from || literals > output.length - to) return false;
    for (const end = to + literals; to < end;) output[to++] = input[from++];
    if (from === input.length) return to === output.length;
    if (from + 2 > input.length) return false;
    const back = input[from++] | (input[from++] << 8);
    const end = to + readLength(token & 15) + SHORTEST_COPY;
    if (back === 0 || back > to || end > output.length) return false;
    for (; to < end; to++) output[to] = output[to - back];
  }
  return false;
}

provide({
  inflate: codec(inflate),
  deflate: codec(deflate),
  expandLz4: (_user: number, input: number, size: number, output: number, outputSize: number) =>
    expandLz4(bytesAt(input, size), bytesAt(output, outputSize)) ? TS_OK : TS_ERR_FORMAT,
});
