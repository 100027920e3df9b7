// What the chosen tool shows under the pointer, and what a click does with it.
import { cellBox, minus } from './cells';
import { ask, coalesced } from './client';
import { Paste } from './paste';
import type { Ghost, Inspection, Ray, Tool } from './protocol';
import { byId, choose, pointText } from './ui/dom';
import { clearBlock, showBlock } from './ui/inspector';
import { report } from './ui/notices';
import { Palette } from './ui/palette';
import type { ViewPanel } from './ui/view-panel';
import { COLOURS, Marker } from './view/markers';
import type { Stage } from './view/stage';

export const TOOLS: Tool[] = ['inspect', 'place', 'remove', 'pick', 'paint', 'paste'];

export class Tools {
  tool: Tool = 'inspect';
  onChoose?: () => void;

  /** Looks again at what lies under the pointer. */
  readonly refresh = coalesced(async () => {
    const { tool } = this;
    const ray = this.pointerRay();
    const [block, ghost] = await Promise.all([
      ray && ask('inspect', ray),
      ray && tool === 'place' ? ask('ghost', ray) : undefined,
      tool === 'paste' && this.paste.follow(ray),
    ]);
    this.draw(this.kept ?? block, ghost);
  });

  readonly palette = new Palette(() => this.choose('place'), this.refresh);
  readonly paste: Paste;
  private readonly hover = new Marker();
  private readonly ghost = new Marker();
  /** A block that was clicked, whose details stay while the pointer moves on. */
  private kept?: Inspection;
  private drawn = '';

  constructor(
    private readonly stage: Stage,
    private readonly view: ViewPanel,
    private readonly pointerRay: () => Ray | undefined,
  ) {
    stage.world.add(this.hover, this.ghost);
    this.paste = new Paste(stage, this.refresh);
  }

  /** For another build. */
  reset(isPrefab: boolean): void {
    byId<HTMLButtonElement>('tool-paint').disabled = !isPrefab;
    this.palette.reset();
    this.paste.take(undefined);
    this.draw(undefined, undefined);
    clearBlock();
    this.choose('inspect');
  }

  /** After the build or the view has changed. */
  forget(): void {
    this.kept = undefined;
    this.paste.forgetConflicts();
    void this.refresh();
  }

  choose(tool: Tool): void {
    if (byId<HTMLButtonElement>(`tool-${tool}`).disabled) return;
    this.tool = tool;
    choose('tools', tool);
    const panel = tool === 'paint' || tool === 'paste' ? tool : 'blocks';
    for (const each of ['blocks', 'paint', 'paste']) byId(`${each}-panel`).hidden = each !== panel;
    if (tool !== 'paste') this.paste.hide();
    if (tool === 'paint') void this.palette.fillPaints();
    this.forget();
    this.onChoose?.();
  }

  async use(ray: Ray): Promise<void> {
    switch (this.tool) {
      case 'inspect': {
        const block = await ask('inspect', ray);
        this.kept =
          block && this.kept && pointText(block.cell) === pointText(this.kept.cell)
            ? undefined
            : block;
        return this.refresh();
      }
      case 'place':
        return report(await ask('place', ray));
      case 'remove':
        return report(await ask('remove', ray));
      case 'pick':
        return this.pick(ray);
      case 'paint':
        return report(await ask('paint', ray, this.palette.paint));
      case 'paste':
        return this.paste.click(ray);
    }
  }

  /** Takes the block for placing, and in a prefab the paint of its face too. */
  async pick(ray: Ray): Promise<void> {
    const [item, block] = await Promise.all([ask('pick', ray), ask('inspect', ray)]);
    if (!item) return;
    if (block?.paint) this.palette.setPaint(block.paint);
    if (this.tool !== 'paint') this.choose('place');
    await this.palette.showHeld(item);
  }

  async rotate(): Promise<void> {
    const ray = this.pointerRay();
    if (this.tool === 'place') await this.palette.showHeld(await ask('rotateHeld', ray));
    else if (this.tool === 'paste') await this.paste.transform({ rotate: 90 });
    else if (ray) report(await ask('rotateBlock', ray));
  }

  private draw(block: Inspection | undefined, ghost: Ghost | undefined): void {
    const drawn = JSON.stringify([block, ghost, this.tool, this.view.layer, !this.kept]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    this.hover.reset(block?.cell);
    this.ghost.reset(ghost?.at);
    if (block) showBlock(block);
    if (block && !ghost && this.tool !== 'paste') this.drawHover(block);
    if (ghost) this.drawGhost(ghost);
    byId('kept').hidden = !this.kept;
    byId('verdict').hidden = !ghost;
    this.stage.invalidate();
  }

  private drawHover({ edges, boxes, footprint }: Inspection): void {
    const { hover } = this;
    const colour = this.tool === 'remove' ? COLOURS.conflict : COLOURS.hover;
    hover.frames(footprint.map(cellBox), COLOURS.multiBlock, 0.7, false);
    hover.fill(boxes, colour, this.tool === 'remove' ? 0.35 : 0.14);
    if (this.view.layer === 'collision') hover.frames(boxes, COLOURS.collision, 0.9, false);
    hover.outline(edges, this.view.layer === 'collision' ? COLOURS.collision : colour);
  }

  private drawGhost({ at, boxes, edges, cells, conflicts, refusal }: Ghost): void {
    const { ghost } = this;
    const colour = refusal ? COLOURS.conflict : COLOURS.ghost;
    const relative = (list: Ghost['cells']) => list.map((cell) => cellBox(minus(cell, at)));
    ghost.frames(relative(cells), colour, 0.6, false);
    ghost.fill(boxes, refusal ? COLOURS.hover : colour, refusal ? 0.3 : 0.55);
    ghost.fill(relative(conflicts), COLOURS.conflict, 0.45, false);
    ghost.outline(edges, colour);
    byId('verdict').textContent = refusal ?? `Place at ${pointText(at)}`;
    byId('verdict').className = refusal ? 'conflict' : '';
  }
}
