// Lists in which whatever repeats between blocks and versions is stored once.

/** Runs of C initialisers. An equal run gets the offset of the first. */
export class Pool {
  readonly items: string[] = [];
  private readonly offsets = new Map<string, number>();

  add(run: readonly (string | number)[]): number {
    const key = run.join('\n');
    let offset = this.offsets.get(key);
    if (offset === undefined) {
      offset = this.items.length;
      this.offsets.set(key, offset);
      for (const item of run) this.items.push(String(item));
    }
    return offset;
  }

  /** Adds one struct and returns its index. */
  addStruct(...fields: (string | number)[]): number {
    return this.add([struct(...fields)]);
  }
}

export function struct(...fields: (string | number)[]): string {
  return `{${fields.join(',')}}`;
}

/** TSI_TEXT_PAGE_SIZE in src/blocks/tables.h. */
const PAGE_SIZE = 4000;

/** ASCII strings in pages, because C promises no longer literal than 4095 bytes. */
export class TextPool {
  private readonly pages: string[][] = [];
  private readonly offsets = new Map<string, number>();
  private used = PAGE_SIZE;

  add(text: string): number {
    let offset = this.offsets.get(text);
    if (offset === undefined) {
      if (!/^[\w:=,[\]]+$/.test(text)) throw new Error(`"${text}" would need escaping`);
      if (this.used + text.length + 1 >= PAGE_SIZE) {
        this.pages.push([]);
        this.used = 0;
      }
      offset = (this.pages.length - 1) * PAGE_SIZE + this.used;
      this.offsets.set(text, offset);
      this.pages.at(-1)?.push(`"${text}\\0"`);
      this.used += text.length + 1;
    }
    return offset;
  }

  get items(): string[] {
    return this.pages.map((page) => wrap(page).trimStart());
  }
}

function wrap(words: string[]): string {
  const WIDTH = 96;
  const lines: string[] = [];
  let line = '';
  for (const word of words) {
    if (line && line.length + word.length >= WIDTH) {
      lines.push(line);
      line = '';
    }
    line += line ? ` ${word}` : word;
  }
  return [...lines, line].map((text) => `    ${text}`).join('\n');
}

export function cArray(declaration: string, items: string[]): string {
  return `${declaration} = {\n${wrap(items.map((item) => `${item},`))}\n};\n`;
}
