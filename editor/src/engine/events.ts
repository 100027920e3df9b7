import type { Answer, Events } from '../protocol';

/** How many builds the page has been told of. */
export let opened = 0;

export function emit<Name extends keyof Events>(
  event: Name,
  value: Events[Name],
  transfer: Transferable[] = [],
): void {
  if (event === 'opened') opened++;
  postMessage({ event, value } satisfies Answer, { transfer });
}

const PROGRESS_INTERVAL = 50; // milliseconds
let reported = 0;

export function progress(task: string, done: number, total: number): void {
  if (performance.now() - reported < PROGRESS_INTERVAL) return;
  reported = performance.now();
  emit('progress', { task, done, total });
}
