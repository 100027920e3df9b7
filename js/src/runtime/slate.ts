// A struct that stays in one place, for the calls that run millions of times. V8 makes less
// code for a typed array than for a DataView.
import { allocate } from './call';
import { heapBytes } from './instance';

function viewsOf(pointer: number, size: number) {
  const { buffer } = heapBytes();
  return {
    doubles: new Float64Array(buffer, pointer, size >> 3),
    floats: new Float32Array(buffer, pointer, size >> 2),
    words: new Int32Array(buffer, pointer, size >> 2),
    halves: new Uint16Array(buffer, pointer, size >> 1),
    bytes: new Uint8Array(buffer, pointer, size),
  };
}

export type Views = ReturnType<typeof viewsOf>;

export class Slate {
  readonly pointer: number;
  private known: Views;

  constructor(private readonly size: number) {
    this.pointer = allocate(size);
    this.known = viewsOf(this.pointer, size);
  }

  /** Any C call that allocates may grow the memory, which empties these: do not keep them. */
  get views(): Views {
    if (this.known.words.length === 0) this.known = viewsOf(this.pointer, this.size);
    return this.known;
  }
}
