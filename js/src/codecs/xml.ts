// XML through xmldom and xpath, which unlike DOMParser also work in Node and in workers.
import { type Attr, DOMParser, type Document, type Element, Node } from '@xmldom/xmldom';
import {
  TS_ERR_FORMAT,
  TS_OK,
  TS_XML_ATTRIBUTE,
  TS_XML_DOCUMENT,
  TS_XML_ELEMENT,
  TS_XML_OTHER,
  ts_xml_fault,
  ts_xml_info,
} from '../abi';
import { bytesAt, encode, heapBytes, provide, setWord, textAt } from '../runtime/instance';
import { selectNodes } from './xpath';

const KINDS: Record<number, number> = {
  [Node.DOCUMENT_NODE]: TS_XML_DOCUMENT,
  [Node.ELEMENT_NODE]: TS_XML_ELEMENT,
  [Node.ATTRIBUTE_NODE]: TS_XML_ATTRIBUTE,
};
const NAME = /^[\p{L}_:][\p{L}\p{N}_:.-]*$/u;

/** C knows a node by a number, which lasts until its document is destroyed. */
const nodes = new Map<number, Node>();
const numbers = new Map<Node, Map<Node, number>>();
let lastNumber = 0;

function numberOf(node: Node | null): number {
  if (!node) return 0;
  const known = numbers.get(node.ownerDocument ?? node) as Map<Node, number>;
  if (!known.has(node)) {
    known.set(node, ++lastNumber);
    nodes.set(lastNumber, node);
  }
  return known.get(node) as number;
}

const nodeAt = <Kind extends Node>(number: number) => nodes.get(number) as Kind;

function elementFrom(node: Node | null): Node | null {
  while (node && node.nodeType !== Node.ELEMENT_NODE) node = node.nextSibling;
  return node;
}

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first === 0x3c && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second === 0x3c)) return 'utf-16be';
  const start = String.fromCharCode(...bytes.subarray(0, 200));
  const declared = /^<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)/.exec(start)?.[1] ?? 'utf-8';
  return /^utf-?16/i.test(declared) ? 'utf-8' : declared; // it was legible as single bytes
}

interface Fault {
  message: string;
  locator?: { lineNumber?: number; columnNumber?: number };
}

const refuse = (fault: Fault) => Object.assign(new Error(), fault);

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const [legible] = new TextDecoder(encoding).decode(bytes).split('\ufffd', 1);
    const locator = { lineNumber: legible.split('\n').length };
    throw refuse({ message: `the text is not valid ${encoding}`, locator });
  }
}

/** Throws a Fault. */
function parse(bytes: Uint8Array): Document {
  const text = decode(bytes);
  let fault: Fault | undefined;
  const parser = new DOMParser({
    onError(_level, message, { locator }: Pick<Fault, 'locator'>) {
      if (message.startsWith('Unicode replacement character')) return;
      fault ??= { message, locator: { ...locator } };
      throw new Error(message);
    },
  });
  try {
    const document = parser.parseFromString(text, 'text/xml');
    if (!document.doctype?.internalSubset?.includes('<!ENTITY')) return document;
    fault = { message: 'it declares an entity, and entities are not read' };
  } catch (error) {
    fault ??= error as Fault;
  }
  throw refuse(fault);
}

/** Writes the strings if they fit, each ending in NUL, and returns the room that they need. */
function putStrings(strings: string[], pointer: number, capacity: number): number {
  const bytes = encode(strings.map((text) => `${text}\0`).join(''));
  if (bytes.length <= capacity) heapBytes().set(bytes, pointer);
  return bytes.length;
}

function attempt(change: () => unknown): number {
  try {
    change();
    return TS_OK;
  } catch {
    return TS_ERR_FORMAT;
  }
}

provide({
  xmlParse(_user: number, bytes: number, size: number, result: number, fault: number) {
    try {
      const document = parse(bytesAt(bytes, size));
      numbers.set(document, new Map());
      setWord(result, numberOf(document));
      return TS_OK;
    } catch (error) {
      const { message, locator } = error as Fault;
      const room = ts_xml_fault.SIZE - ts_xml_fault.message;
      setWord(fault + ts_xml_fault.line, locator?.lineNumber ?? 0);
      setWord(fault + ts_xml_fault.column, locator?.columnNumber ?? 0);
      const cause = message.split('\n')[0].slice(0, (room - 1) / 3);
      putStrings([cause], fault + ts_xml_fault.message, room);
      return TS_ERR_FORMAT;
    }
  },

  xmlDestroy(_user: number, number: number) {
    const document = nodeAt(number);
    numbers.get(document)?.forEach((each) => nodes.delete(each));
    numbers.delete(document);
    if (numbers.size === 0) lastNumber = 0;
  },

  xmlDescribe(_user: number, number: number, info: number, strings: number, capacity: number) {
    const node = nodeAt(number);
    const kind = KINDS[node.nodeType] ?? TS_XML_OTHER;
    const attributes = kind === TS_XML_ELEMENT ? Array.from((node as Element).attributes) : [];
    const parent = kind === TS_XML_ATTRIBUTE ? (node as Attr).ownerElement : node.parentNode;
    setWord(info + ts_xml_info.kind, kind);
    setWord(info + ts_xml_info.line, node.lineNumber ?? 0);
    setWord(info + ts_xml_info.attributeCount, attributes.length);
    setWord(info + ts_xml_info.parent, numberOf(parent));
    setWord(info + ts_xml_info.firstChild, numberOf(elementFrom(node.firstChild)));
    setWord(info + ts_xml_info.nextSibling, numberOf(elementFrom(node.nextSibling)));
    if (kind !== TS_XML_ELEMENT && kind !== TS_XML_ATTRIBUTE) return 0;
    const pairs = attributes.flatMap(({ name, value }) => [name, value]);
    return putStrings([node.nodeName, ...pairs], strings, capacity);
  },

  xmlText(_user: number, number: number, string: number, capacity: number) {
    const node = nodeAt(number);
    const text = node.nodeType === Node.ATTRIBUTE_NODE ? (node as Attr).value : node.textContent;
    return putStrings([text ?? ''], string, capacity);
  },

  xmlSelect: (
    _user: number,
    document: number,
    path: number,
    matches: number,
    capacity: number,
    count: number,
  ) =>
    attempt(() => {
      const found = selectNodes(nodeAt(document), textAt(path));
      found.slice(0, capacity).forEach((node, i) => setWord(matches + 4 * i, numberOf(node)));
      setWord(count, found.length);
    }),

  xmlSetAttribute: (_user: number, element: number, name: number, value: number) =>
    attempt(() => {
      if (!NAME.test(textAt(name))) throw new Error('not a name');
      if (value) nodeAt<Element>(element).setAttribute(textAt(name), textAt(value));
      else nodeAt<Element>(element).removeAttribute(textAt(name));
    }),

  xmlInsert: (_user: number, source: number, parent: number, before: number) =>
    attempt(() => {
      const copy = (nodeAt(parent).ownerDocument as Document).importNode(nodeAt(source), true);
      nodeAt(parent).insertBefore(copy, before ? nodeAt(before) : null);
    }),

  xmlRemove: (_user: number, element: number) =>
    attempt(() => nodeAt(element).parentNode?.removeChild(nodeAt(element))),
});
