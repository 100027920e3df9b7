// The dialog that lists the builds of a folder.
import { sizeText } from '../cells';
import { ask } from '../client';
import type { Folder, Listing } from '../protocol';
import { Lazy, byId, counted, field, fillOptions, fillWarnings, make, paint } from './dom';

const PAGE = 60;

const FILTERS: { id: string; any: string; valuesOf: (listing: Listing) => string[] }[] = [
  { id: 'filter-dir', any: 'Any folder', valuesOf: ({ dir }) => withParents(dir) },
  {
    id: 'filter-difficulty',
    any: 'Any difficulty',
    valuesOf: ({ entry }) => (entry ? [`Tier ${entry.difficulty}`] : []),
  },
  {
    id: 'filter-zoning',
    any: 'Any zoning',
    valuesOf: ({ entry }) => entry?.zoning.map(lower) ?? [],
  },
  { id: 'filter-tag', any: 'Any tag', valuesOf: ({ entry }) => entry?.tags.map(lower) ?? [] },
];

const lower = (text: string) => text.toLowerCase();
const withParents = (dir: string) =>
  dir ? dir.split('/').map((_, i, parts) => parts.slice(0, i + 1).join('/')) : [];

function wordsOf({ name, dir, entry }: Listing): string {
  return lower([name, dir, entry?.tags, entry?.zoning, entry?.editorGroups].join(' '));
}

export class Browser {
  private listings: Listing[] = [];
  private readonly cards = new Map<Listing, HTMLElement>();
  private readonly addresses: string[] = [];
  private readonly pictures = new Lazy();
  private readonly pages = new Lazy();
  private readonly dialog = byId<HTMLDialogElement>('browser');

  constructor(private readonly actions: Record<'Open' | 'Paste', (listing: Listing) => unknown>) {
    byId('browser-filters').addEventListener('input', () => this.filter());
  }

  setFolder({ name, listings, definitions, modlets, warnings }: Folder): void {
    this.listings = listings;
    this.cards.clear();
    this.pictures.reset();
    for (const address of this.addresses.splice(0)) URL.revokeObjectURL(address);
    byId('browse').hidden = false;
    byId('browser-title').textContent = name;
    byId('browser-about').textContent = definitions
      ? `${counted(definitions, 'block definition')}, ${counted(modlets, 'modlet')}`
      : 'No block definitions in this folder';
    fillWarnings('browser-warnings', warnings);
    field('browser-search').value = '';
    for (const { id, any, valuesOf } of FILTERS) {
      const values = [...new Set(listings.flatMap(valuesOf))];
      fillOptions(
        id,
        any,
        values.sort((a, b) => a.localeCompare(b, 'en', { numeric: true })),
      );
    }
    this.filter();
  }

  show(): void {
    if (!byId('browse').hidden) this.dialog.showModal();
  }

  private filter(): void {
    const words = lower(field('browser-search').value).split(/\s+/);
    const chosen = FILTERS.filter(({ id }) => field(id).value);
    const found = this.listings.filter(
      (listing) =>
        words.every((word) => wordsOf(listing).includes(word)) &&
        chosen.every(({ id, valuesOf }) => valuesOf(listing).includes(field(id).value)),
    );
    byId('browser-count').textContent =
      `${found.length} of ${counted(this.listings.length, 'build')}`;
    this.pages.reset();
    byId('browser-cards').replaceChildren();
    this.addPage(found);
  }

  private addPage(rest: Listing[]): void {
    byId('browser-cards').append(
      ...rest.slice(0, PAGE).map((each) => this.cards.get(each) ?? this.card(each)),
    );
    if (rest.length <= PAGE) return;
    const end = byId('browser-cards').appendChild(make('div', 'more'));
    this.pages.whenSeen(end, async () => {
      end.remove();
      this.addPage(rest.slice(PAGE));
    });
  }

  private card(listing: Listing): HTMLElement {
    const { name, dir, entry } = listing;
    const facts = entry
      ? [
          sizeText(entry.size),
          `tier ${entry.difficulty}`,
          ...entry.zoning.filter((zone) => zone !== 'none'),
        ]
      : [];
    const buttons = (['Open', 'Paste'] as const).map((label) => {
      const button = make('button', label.toLowerCase());
      button.ariaLabel = `${label} ${name}`;
      button.onclick = () => {
        this.dialog.close();
        void this.actions[label](listing);
      };
      return button;
    });
    buttons[0].title = listing.path;
    buttons[0].append(
      this.preview(listing),
      make('strong', '', name),
      make('small', '', facts.join(' · ')),
      make('small', '', dir),
      make('span', 'chips', ...(entry?.tags ?? []).map((tag) => make('code', '', tag))),
    );
    buttons[1].append('Paste');
    const card = make('article', 'card', ...buttons);
    this.cards.set(listing, card);
    return card;
  }

  /** The game's own picture if there is one that can be shown, and otherwise the library's. */
  private preview({ path, preview }: Listing): HTMLElement {
    const canvas = make('canvas');
    this.pictures.whenSeen(canvas, async () => paint(canvas, await ask('preview', path)));
    if (!preview) return canvas;
    const image = Object.assign(make('img'), { alt: '', loading: 'lazy' });
    image.onerror = () => image.replaceWith(canvas);
    image.src = URL.createObjectURL(preview);
    this.addresses.push(image.src);
    return image;
  }
}
