// Elements are made from nodes and never from markup, so that users' text stays text.
import type { Picture, Vec3 } from 'trueshape';

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Kind;
}

export const field = (id: string) => byId<HTMLInputElement>(id);

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function onClick(id: string, act: () => unknown): void {
  byId(id).addEventListener('click', () => void act());
}

/** Fills a list of terms. Rows with no value are left out. */
export function fillRows(list: HTMLElement, rows: [string, Node | string | undefined][]): void {
  list.replaceChildren(
    ...rows.flatMap(([term, value]) =>
      value ? [make('dt', '', term), make('dd', '', value)] : [],
    ),
  );
}

export function fillOptions(id: string, anyLabel: string, values: string[]): void {
  byId(id).replaceChildren(
    new Option(anyLabel, ''),
    ...values.map((value) => new Option(value, value)),
  );
}

const WARNINGS_SHOWN = 200;

/** Fills a <details> element, which is hidden when there are none. */
export function fillWarnings(id: string, warnings: string[]): void {
  byId(id).hidden = warnings.length === 0;
  byId(id).replaceChildren(
    make('summary', '', counted(warnings.length, 'warning')),
    make('ul', '', ...warnings.slice(0, WARNINGS_SHOWN).map((text) => make('li', '', text))),
  );
}

/** Marks one of a group's buttons as the chosen one. */
export function choose(group: string, value: string): void {
  for (const button of byId(group).querySelectorAll('button'))
    button.ariaPressed = String(button.value === value);
}

export function onChoice<Value extends string>(group: string, act: (value: Value) => void): void {
  byId(group).addEventListener('click', ({ target }) => {
    const button = (target as Element).closest('button');
    if (button) act(button.value as Value);
  });
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const shortName = (name: string) => name.replace(/^minecraft:/, '');

export const pointText = ({ x, y, z }: Vec3, digits = 2) =>
  [x, y, z].map((value) => Number(value.toFixed(digits))).join(', ');

const NUMBER = /-?\d*\.?\d+(e[-+]?\d+)?/gi;

/** A field for three numbers, punctuated as any log has them. Returns the function that shows a point in it. */
export function pointField(id: string, act: (point: Vec3) => void): (point: Vec3) => void {
  const input = field(id);
  input.addEventListener('keydown', ({ key }) => key === 'Enter' && input.blur());
  input.addEventListener('change', () => {
    const numbers = input.value.match(NUMBER)?.map(Number) ?? [];
    if (numbers.length !== 3 || !numbers.every((number) => Math.abs(number) < 1e8))
      throw new Error(`"${input.value}" is not a point such as 10, 64, -3.5`);
    act({ x: numbers[0], y: numbers[1], z: numbers[2] });
  });
  return (point) => {
    if (document.activeElement !== input) input.value = pointText(point);
  };
}

export function paint(canvas: HTMLCanvasElement, { width, height, pixels }: Picture): void {
  Object.assign(canvas, { width, height });
  canvas.getContext('2d')?.putImageData(new ImageData(pixels, width, height), 0, 0);
}

/** Does slow work for elements while they are in view, for one at a time. */
export class Lazy {
  private readonly work = new WeakMap<Element, () => Promise<unknown>>();
  private readonly inView = new Set<Element>();
  private isRunning = false;
  private readonly observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries)
      this.inView[isIntersecting ? 'add' : 'delete'](target);
    if (!this.isRunning) void this.run();
  });

  whenSeen(element: Element, work: () => Promise<unknown>): void {
    this.work.set(element, work);
    this.observer.observe(element);
  }

  reset(): void {
    this.observer.disconnect();
    this.inView.clear();
  }

  private async run(): Promise<void> {
    this.isRunning = true;
    for (const element of this.inView) {
      this.inView.delete(element);
      this.observer.unobserve(element);
      await this.work
        .get(element)?.()
        .catch(({ message }: Error) => element.setAttribute('title', message));
    }
    this.isRunning = false;
  }
}
