// Hands JSON to C token by token. JSON.parse alone would hide repeated keys, reorder numeric ones,
// and in most engines not say where a fault is.
import { TS_ERR_FORMAT, TS_ERR_MEMORY, TS_OK } from '../abi';
import { TrueshapeError } from '../error';
import { putBytes, scoped } from '../runtime/call';
import { bytesAt, c, encode, provide, setWord } from '../runtime/instance';

const TOKEN =
  /([ \t\r\n]*)("[^"\\]*(?:\\.[^"\\]*)*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|[^]|$)/y;

class Reader {
  /** The next token, and where it starts. It is empty at the end. */
  token = '';
  start = 0;

  constructor(
    private readonly text: string,
    private readonly tree: number,
  ) {
    this.advance();
  }

  private advance(): void {
    TOKEN.lastIndex = this.start + this.token.length;
    const from = TOKEN.lastIndex;
    const [, blanks = '', token = ''] = TOKEN.exec(this.text) ?? [];
    this.start = from + blanks.length;
    this.token = token;
  }

  private accept(token: string): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  /** Throws a SyntaxError if the token is not a whole string, number or word. */
  private literal(): unknown {
    const value: unknown = JSON.parse(this.token);
    this.advance();
    return value;
  }

  private member(): number {
    if (!this.token.startsWith('"')) return TS_ERR_FORMAT;
    const key = putBytes(encode(this.literal() as string), 1);
    return this.accept(':') ? this.value(key) : TS_ERR_FORMAT;
  }

  private items(end: string, item: () => number): number {
    if (!this.accept(end)) {
      do {
        const status = scoped(item);
        if (status !== TS_OK) return status;
      } while (this.accept(','));
      if (!this.accept(end)) return TS_ERR_FORMAT;
    }
    return c.ts_tree_close(this.tree);
  }

  /** The tree refuses to nest past the limit, which bounds the recursion. */
  value(key: number): number {
    const { tree } = this;
    if (this.accept('['))
      return c.ts_tree_open_array(tree, key) || this.items(']', () => this.value(0));
    if (this.accept('{'))
      return c.ts_tree_open_object(tree, key) || this.items('}', () => this.member());
    const value = this.literal();
    if (typeof value === 'number') return c.ts_tree_add_number(tree, key, value);
    if (typeof value === 'boolean') return c.ts_tree_add_bool(tree, key, Number(value));
    if (typeof value === 'string')
      return c.ts_tree_add_string(tree, key, putBytes(encode(value), 1));
    return c.ts_tree_add_null(tree, key);
  }
}

provide({
  parseJson(_user: number, bytes: number, size: number, tree: number, fault: number) {
    const text = new TextDecoder().decode(bytesAt(bytes, size));
    const reader = new Reader(text, tree);
    try {
      return scoped(() => reader.value(0)) || (reader.token ? TS_ERR_FORMAT : TS_OK);
    } catch (error) {
      return error instanceof TrueshapeError ? TS_ERR_MEMORY : TS_ERR_FORMAT;
    } finally {
      setWord(fault, encode(text.slice(0, reader.start)).length);
    }
  },
});
