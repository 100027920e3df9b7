// Joins the panels, the picture and the worker, and gives each button and key its command.
import type { Transform } from 'trueshape';
import { ask, isCommitting, on } from './client';
import { isPack } from './engine/uploads';
import { Pointer } from './pointer';
import type { Piece, Report, Summary, Tool, Upload } from './protocol';
import { TOOLS, Tools } from './tools';
import { Browser } from './ui/browser';
import { byId, choose, counted, onChoice, onClick, pointField } from './ui/dom';
import { showBuild, showPlayer, showTitle } from './ui/inspector';
import { showAllKeys, showHints } from './ui/keys';
import {
  clearNotices,
  followProgress,
  notify,
  report,
  setMeshing,
  withProgress,
  withdraw,
} from './ui/notices';
import { showSave } from './ui/save';
import { onDropped, onPicked } from './ui/uploads';
import { ViewPanel } from './ui/view-panel';
import { type CameraMode, Cameras } from './view/cameras';
import { Stage } from './view/stage';

const IN_FLUID =
  'The library has no rules for moving in a fluid, so you are flying now. Point at dry ground and press G to walk again.';

export class Editor {
  private readonly stage = new Stage(byId<HTMLCanvasElement>('picture'));
  private readonly cameras = new Cameras(this.stage);
  private readonly pointer = new Pointer(this.stage.canvas, this.cameras);
  private readonly view = new ViewPanel(this.stage);
  private readonly tools = new Tools(
    this.stage,
    this.view,
    () => this.summary && this.pointer.ray(),
  );
  private readonly browser = new Browser({
    Open: ({ name, path }) => this.mayDiscard() && this.open(name, ask('openListed', path)),
    Paste: ({ name, path }) => this.takePiece(name, ask('pieceFromListed', path)),
  });
  private summary?: Summary;

  async start(): Promise<void> {
    followProgress();
    this.followWorker();
    this.followCamera();
    this.listenToFiles();
    this.listenToButtons();
    addEventListener('keydown', (event) => this.press(event));
    addEventListener('beforeunload', (event) => this.hasChanges && event.preventDefault());
    await this.open('the demo', ask('openDemo'));
  }

  private followWorker(): void {
    const { stage, tools } = this;
    const adopt = (summary: Summary, keepCut: boolean) => {
      this.summary = summary;
      showBuild(summary);
      stage.fit(summary);
      this.view.fit(summary, keepCut);
    };
    on('opened', ({ summary, keepView }) => {
      clearNotices();
      stage.begin(summary);
      adopt(summary, keepView);
      tools.reset(summary.isPrefab);
      if (!keepView || this.cameras.mode === 'walk') this.frame();
    });
    on('changed', (summary) => adopt(summary, true));
    on('meshes', ({ meshes, done, total }) => {
      stage.update(meshes, done === total);
      if (done < total) return;
      const sections = `${counted(stage.sectionCount, 'section')}, ${total.toLocaleString('en')} just meshed`;
      byId('mesh-count').textContent = `${counted(stage.faces, 'face')} in ${sections}`;
      tools.forget();
    });
    stage.onComplete = () => {
      setMeshing(false);
      if (!this.summary) return;
      showTitle(this.summary); // only now, as it repaints the browser's whole window
      void tools.palette.fillBlocks();
    };
  }

  private followCamera(): void {
    const { cameras, tools } = this;
    const showEye = pointField('eye', (eye) => cameras.look(eye, cameras.target));
    const showTarget = pointField('target', (target) => cameras.look(cameras.eye, target));
    const showFeet = pointField('feet', (feet) => cameras.walkFrom(feet));
    cameras.onMove = () => {
      showEye(cameras.eye);
      showTarget(cameras.target);
      void tools.refresh();
    };
    cameras.onStep = (step) => {
      showFeet(step.player.position);
      showPlayer(step);
      if (step.player.outcome !== 'in_fluid') return;
      this.setMode('fly');
      notify('warning', IN_FLUID);
    };
    tools.onChoose = () => showHints(cameras.mode, tools.tool);
    this.pointer.listen({
      move: tools.refresh,
      use: (ray) => tools.use(ray),
      pick: (ray) => tools.pick(ray),
    });
  }

  private listenToFiles(): void {
    const openFiles = (uploads: Upload[]) => this.openFiles(uploads);
    onPicked('open-input', openFiles);
    onPicked('folder-input', (uploads) => this.openFolder(uploads));
    onPicked('paste-input', (uploads) =>
      this.takePiece(uploads[0].path, ask('pieceFromFiles', uploads)),
    );
    onDropped(openFiles);
  }

  private listenToButtons(): void {
    onClick('open', () => byId('open-input').click());
    onClick('open-folder', () => byId('folder-input').click());
    onClick('paste-choose', () => byId('paste-input').click());
    onClick('browse', () => this.browser.show());
    onClick('save', () => this.summary && showSave(this.summary));
    onClick('undo', () => this.retrace('undo'));
    onClick('redo', () => this.retrace('redo'));
    onClick('turn', () => this.transform({ rotate: 90 }));
    onClick('mirror-x', () => this.transform({ mirror: 'x' }));
    onClick('mirror-z', () => this.transform({ mirror: 'z' }));
    onClick('frame', () => this.frame());
    onClick('keys', showAllKeys);
    onChoice<Tool>('tools', (tool) => this.tools.choose(tool));
    onChoice<CameraMode>('modes', (mode) => this.setMode(mode));
    for (const button of document.querySelectorAll<HTMLElement>('dialog .close'))
      button.onclick = () => button.closest('dialog')?.close();
  }

  private press(event: KeyboardEvent): void {
    if (document.querySelector('dialog[open]') || event.altKey) return;
    const target = event.target as HTMLElement;
    const withControl = event.ctrlKey || event.metaKey;
    const key = `${withControl ? 'ctrl+' : ''}${withControl && event.shiftKey ? 'shift+' : ''}${event.key.toLowerCase()}`;
    const isField = target.matches('select, input:is([type=text], [type=search], [type=number])');
    // A field of a dialog that has just closed can keep the focus until the next frame.
    if (isField && !target.closest('dialog')) {
      if (key === 'escape') target.blur();
      if (key !== 'ctrl+s' && key !== 'ctrl+o') return;
    }
    const command = this.commandFor(key, target);
    const moves = !withControl && this.cameras.press(event.code);
    if (moves || command) event.preventDefault();
    if (!moves) void command?.();
  }

  private commandFor(key: string, focused: HTMLElement): (() => unknown) | undefined {
    const { tools } = this;
    const click = (id: string) => () => byId(id).click();
    const tool = TOOLS[Number(key) - 1];
    if (tool) return () => tools.choose(tool);
    if (key === 'enter' && tools.tool === 'paste' && !focused.matches('button:focus-visible'))
      return click('paste-apply');
    const commands: Record<string, () => unknown> = {
      'ctrl+o': click('open'),
      'ctrl+s': click('save'),
      'ctrl+z': () => this.retrace('undo'),
      'ctrl+y': () => this.retrace('redo'),
      'ctrl+shift+z': () => this.retrace('redo'),
      b: click('browse'),
      c: click('show-collision'),
      m: click('show-multi'),
      e: click('show-estimated'),
      o: () => this.setMode('orbit'),
      f: () => this.setMode('fly'),
      g: () => this.setMode('walk'),
      r: () => tools.rotate(),
      home: click('frame'),
      escape: () => (tools.tool === 'paste' ? tools.paste.cancel() : tools.forget()),
      '[': () => this.view.moveCut(-1),
      ']': () => this.view.moveCut(1),
      pagedown: () => this.view.moveCut(-1),
      pageup: () => this.view.moveCut(1),
      '?': showAllKeys,
      '/': () => {
        tools.choose('place');
        byId<HTMLInputElement>('palette-search').select();
      },
    };
    return commands[key];
  }

  private setMode(mode: CameraMode): void {
    const { cameras } = this;
    withdraw(IN_FLUID);
    if (mode === 'walk') cameras.walkFrom(this.pointer.ray() ?? cameras.ray(0, 0));
    else cameras.setMode(mode);
    // Space must not press the button that has the focus.
    if (mode !== 'orbit') (document.activeElement as HTMLElement | null)?.blur();
    document.body.dataset.mode = mode;
    choose('modes', mode);
    showHints(mode, this.tools.tool);
  }

  private frame(): void {
    this.setMode('orbit');
    if (this.summary) this.cameras.frame(this.summary.bounds);
  }

  private get hasChanges(): boolean {
    return this.summary?.modified || isCommitting();
  }

  private mayDiscard(): boolean {
    return !this.hasChanges || confirm(`Discard the unsaved changes to ${this.summary?.name}?`);
  }

  private async open(name: string, opening: Promise<Report>): Promise<void> {
    report(await withProgress(`Opening ${name}`, opening));
  }

  private async openFiles(uploads: Upload[]): Promise<void> {
    const names = uploads.map(({ path }) => path).join(', ');
    const arePacks = uploads.every(isPack);
    if (!arePacks && !this.mayDiscard()) return;
    await this.open(names, ask('openFiles', uploads));
    if (!arePacks) return;
    this.tools.reset(this.summary?.isPrefab ?? false);
    notify('done', `Applied ${names}`);
  }

  private async openFolder(uploads: Upload[]): Promise<void> {
    this.browser.setFolder(await withProgress('Reading the folder', ask('openFolder', uploads)));
    this.browser.show();
  }

  private async takePiece(name: string, reading: Promise<Piece | undefined>): Promise<void> {
    const piece = await withProgress(`Reading ${name}`, reading);
    this.tools.choose('paste');
    this.tools.paste.take(piece);
  }

  private async retrace(direction: 'undo' | 'redo'): Promise<void> {
    report(
      await withProgress(direction === 'undo' ? 'Undoing' : 'Redoing', ask('retrace', direction)),
    );
  }

  private async transform(transform: Transform): Promise<void> {
    const title = transform.mirror ? 'Mirroring the build' : 'Turning the build';
    report(await withProgress(title, ask('transform', transform)));
  }
}
