// The list of blocks to place, and the paints.
import { ask, coalesced } from '../client';
import type { PaletteItem } from '../protocol';
import {
  Lazy,
  byId,
  choose,
  counted,
  field,
  fillOptions,
  make,
  onChoice,
  paint,
  shortName,
} from './dom';

const PAGE = 100;

export class Palette {
  paint = 1;
  private isFilled = { blocks: false, paints: false };
  private readonly lazy = new Lazy();
  private readonly list = byId('palette-list');
  private held?: PaletteItem;

  private readonly search = coalesced(async () => {
    await this.addPage(0);
    this.list.scrollTop = 0;
  });

  /** `onChoose` follows a choice from the list, and `onHold` any change to the held block. */
  constructor(
    private readonly onChoose: () => void,
    private readonly onHold: () => void,
  ) {
    byId('palette-search').addEventListener('input', this.search);
    byId('palette-category').addEventListener('change', this.search);
    byId('palette-search').addEventListener('keydown', async ({ key }) => {
      if (key !== 'Enter') return;
      byId('palette-search').blur();
      const [first] = (await this.find(0)).items;
      if (first) await this.hold(first.state);
    });
    onChoice('palette-list', (state) => void this.hold(Number(state)));
    onChoice('paints', (id) => this.setPaint(Number(id)));
    byId('paint-id').addEventListener('change', () =>
      this.setPaint(field('paint-id').valueAsNumber),
    );
  }

  /** For another build, or one that has taken a pack. */
  reset(): void {
    this.isFilled = { blocks: false, paints: false };
    this.lazy.reset();
    this.list.replaceChildren();
    field('palette-search').value = '';
    byId('palette-category').replaceChildren();
    this.held = undefined;
    byId('held').hidden = true;
  }

  /** The lists are made once the build is on screen, as a game can have 24,000 blocks. */
  async fillBlocks(): Promise<void> {
    if (this.isFilled.blocks) return;
    this.isFilled.blocks = true;
    fillOptions('palette-category', 'All categories', await ask('categories'));
    await this.search();
  }

  async fillPaints(): Promise<void> {
    if (this.isFilled.paints) return;
    this.isFilled.paints = true;
    const swatches = Array.from(await ask('paints'), (colour = 0, id) => {
      const swatch = make('button', '', id ? String(id) : '∅');
      if (id) swatch.style.background = `#${(colour & 0xffffff).toString(16).padStart(6, '0')}`;
      return Object.assign(swatch, { value: String(id), title: id ? `Paint ${id}` : 'No paint' });
    });
    byId('paints').replaceChildren(...swatches);
    this.setPaint(this.paint);
  }

  setPaint(id: number): void {
    this.paint = Math.min(Math.max(Math.round(id) || 0, 0), 255);
    field('paint-id').value = String(this.paint);
    choose('paints', String(this.paint));
  }

  async showHeld(item: PaletteItem | undefined): Promise<void> {
    if (!item) return;
    this.held = item;
    byId('held').hidden = false;
    byId('held-name').textContent = shortName(item.name);
    byId('held-detail').textContent = item.detail || 'faces as a player would place it';
    choose('palette-list', String(item.state));
    this.onHold();
    paint(byId<HTMLCanvasElement>('held-picture'), await ask('thumbnail', item.state));
  }

  private async hold(state: number): Promise<void> {
    this.onChoose();
    await this.showHeld(await ask('hold', state));
  }

  private find(start: number) {
    return ask(
      'search',
      field('palette-search').value,
      field('palette-category').value,
      start,
      PAGE,
    );
  }

  private async addPage(start: number): Promise<void> {
    const { items, total } = await this.find(start);
    if (start === 0) {
      this.lazy.reset();
      this.list.replaceChildren();
    }
    this.list.append(...items.map((item) => this.row(item)));
    byId('palette-count').textContent = counted(total, 'block');
    if (start + PAGE >= total) return;
    const end = this.list.appendChild(make('div', 'more'));
    this.lazy.whenSeen(end, () => this.addPage(start + PAGE));
  }

  private row({ state, name, detail }: PaletteItem): HTMLElement {
    const picture = make('canvas');
    const label = make('span', '', shortName(name), make('small', '', detail));
    const row = make('button', 'block', picture, label);
    this.lazy.whenSeen(picture, async () => paint(picture, await ask('thumbnail', state)));
    row.ariaPressed = String(state === this.held?.state);
    return Object.assign(row, { value: String(state), title: name });
  }
}
