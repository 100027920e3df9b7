// XPath for modlets. The xpath package sorts the candidates of every step, which takes seconds a
// path in a real blocks.xml, so the commonest paths are walked here and the rest get a quick order.
import { type Document, type Element, Node } from '@xmldom/xmldom';
import * as xpath from 'xpath';

const NAME = String.raw`[A-Za-z_][\w.-]*`;
const TEST = String.raw`\[\s*@(${NAME})\s*=\s*(?:'([^']*)'|"([^"]*)")\s*\]`;
const STEP = String.raw`/(${NAME})((?:${TEST})*)`;
/** Such as /blocks/block[@name='crate']/property[@name='Group']/@value. */
const PLAIN_PATH = new RegExp(`^(?<steps>(?:${STEP})+)(?:/@(?<attribute>${NAME}))?$`);

function walk(document: Document, steps: string): Element[] {
  let found: Node[] = [document];
  for (const [, name, conditions] of steps.matchAll(new RegExp(STEP, 'g'))) {
    const tests = [...conditions.matchAll(new RegExp(TEST, 'g'))];
    const passes = (node: Element) =>
      node.nodeType === Node.ELEMENT_NODE &&
      node.nodeName === name &&
      !node.namespaceURI &&
      tests.every(([, key, single, double]) => node.getAttribute(key) === (single ?? double));
    const parents = found;
    found = [];
    for (const parent of parents) {
      for (let child = parent.firstChild; child; child = child.nextSibling)
        if (passes(child as Element)) found.push(child);
    }
  }
  return found as Element[];
}

type Numbered = Node & { order: number };

function compareOrder(this: Numbered, other: Node): number {
  const { order } = other as Numbered;
  return order < this.order ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
}

/** xmldom compares two nodes by searching their parent, and this makes it a subtraction. */
function numberNodes(document: Document): void {
  let count = 0;
  const number = (node: Node) => {
    (node as Numbered).order = count++;
    node.compareDocumentPosition = compareOrder;
  };
  for (let node: Node | null = document; node;) {
    number(node);
    const { attributes } = node as Element;
    for (let i = 0; i < attributes?.length; i++) number(attributes[i]);
    let next: Node | null = node.firstChild;
    for (; !next && node; node = node.parentNode) next = node.nextSibling;
    node = next;
  }
}

interface Value {
  stringValue(): string;
}

/** XPath 1.0 lacks this one, and modlets may use it. */
const FUNCTIONS = {
  'ends-with'(_context: unknown, ...values: Value[]): boolean {
    if (values.length !== 2) throw new Error('ends-with takes two arguments');
    return values[0].stringValue().endsWith(values[1].stringValue());
  },
};

/** The package documents this call, but its types leave it out. */
const { parse } = xpath as unknown as {
  parse(path: string): { select(options: { node: Document; functions: object }): Node[] };
};

/** The matches in document order. Throws if the path is malformed, or gives anything but nodes. */
export function selectNodes(document: Document, path: string): Node[] {
  const plain = PLAIN_PATH.exec(path.startsWith('/') ? path : `/${path}`)?.groups;
  if (plain) {
    const elements = walk(document, plain.steps);
    if (!plain.attribute) return elements;
    return elements.flatMap((element) => element.getAttributeNode(plain.attribute) ?? []);
  }
  numberNodes(document);
  return parse(path).select({ node: document, functions: FUNCTIONS });
}
