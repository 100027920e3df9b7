// Errors, warnings and the progress of long work.
import { on } from '../client';
import type { Report } from '../protocol';
import { byId, make } from './dom';

const PROGRESS_INTERVAL = 500; // milliseconds
const MOST_NOTICES = 4;

type Kind = 'error' | 'refusal' | 'warning' | 'done';

/** Errors and warnings stay until they are dismissed, and the rest until the next click or key. */
export function notify(kind: Kind, text: string): void {
  const notices = byId('notices');
  const close = make('button', 'quiet', '×');
  const notice = make('div', `notice ${kind}`, make('p', '', text), close);
  close.ariaLabel = 'Dismiss';
  close.onclick = () => notice.remove();
  withdraw(text);
  notices.append(notice);
  if (notices.children.length > MOST_NOTICES) notices.firstElementChild?.remove();
}

export function withdraw(text: string): void {
  for (const words of byId('notices').querySelectorAll('p')) {
    if (words.textContent === text) words.parentElement?.remove();
  }
}

export function clearNotices(): void {
  byId('notices').replaceChildren();
}

export function report({ refusal, warnings }: Report = { warnings: [] }): void {
  if (refusal) notify('refusal', refusal);
  if (warnings.length > 0) notify('warning', warnings.join('\n'));
}

/** From here on whatever fails, in the page or the worker, is shown. */
export function startNotices(): void {
  for (const name of ['pointerdown', 'keydown']) {
    addEventListener(
      name,
      () => {
        for (const old of byId('notices').querySelectorAll('.refusal, .done')) old.remove();
      },
      { capture: true },
    );
  }
  addEventListener('error', ({ error, message }) => notify('error', error?.message ?? message));
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    notify('error', (event.reason as Error).message);
  });
}

let tasks = 0;
let progress = { task: '', done: 0, total: 0 };
let progressShown = 0;
let isMeshing = false;

function paintProgress(): void {
  const { task, done, total } = progress;
  progressShown = performance.now();
  byId('progress-step').textContent = task;
  byId<HTMLProgressElement>('progress-bar').value = total > 0 ? done / total : 0;
}

/** Each change repaints the page, which without a graphics card takes time from the work. */
function showProgress(task: string, done: number, total: number): void {
  const isNewTask = task !== progress.task;
  progress = { task, done, total };
  if (isNewTask || performance.now() - progressShown > PROGRESS_INTERVAL) paintProgress();
}

function showBusy(): void {
  const isBusy = tasks > 0 || isMeshing;
  byId('progress').hidden = !isBusy;
  byId('stage').ariaBusy = String(isBusy);
}

/** Shows progress until the work ends, and until any meshes that it made stale are on screen. */
export async function withProgress<Result>(title: string, work: Promise<Result>): Promise<Result> {
  byId('progress-title').textContent = title;
  showProgress('', 0, 0);
  tasks++;
  showBusy();
  try {
    return await work;
  } finally {
    tasks--;
    showBusy();
  }
}

export function setMeshing(value: boolean): void {
  if (value === isMeshing) return;
  if (value && tasks === 0) byId('progress-title').textContent = 'Updating the view';
  isMeshing = value;
  showBusy();
}

export function followProgress(): void {
  byId('progress').addEventListener('animationend', paintProgress); // as it appears
  on('progress', ({ task, done, total }) => showProgress(task, done, total));
  on('opened', () => setMeshing(true));
  on('meshes', ({ done, total }) => {
    showProgress('meshing', done, total);
    setMeshing(true);
  });
}
