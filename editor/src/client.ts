// The page's end of the conversation with the worker.
import type { Api } from './engine/api';
import { type Answer, COMMITTING, type Events, type Question } from './protocol';

const worker = new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE])));
const listeners = new EventTarget();
const waiting = new Map<
  number,
  { name: string; resolve(value: unknown): void; reject(error: Error): void }
>();
let lastId = 0;
let opened = 0;

worker.onmessage = ({ data }: MessageEvent<Answer>) => {
  if ('event' in data) {
    if (data.event === 'opened') opened++;
    listeners.dispatchEvent(new CustomEvent(data.event, { detail: data.value }));
    return;
  }
  if ('error' in data) waiting.get(data.id)?.reject(new Error(data.error));
  else waiting.get(data.id)?.resolve(data.value);
  waiting.delete(data.id);
};

export function ask<Name extends keyof Api>(
  name: Name,
  ...values: Parameters<Api[Name]>
): Promise<Awaited<ReturnType<Api[Name]>>> {
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, { name, resolve, reject });
    worker.postMessage([lastId, name, values, opened] satisfies Question);
  });
}

/** Whether the worker has yet to finish an edit or a save. */
export const isCommitting = () => [...waiting.values()].some(({ name }) => COMMITTING.has(name));

export function on<Name extends keyof Events>(name: Name, listen: (value: Events[Name]) => void) {
  listeners.addEventListener(name, (event) => listen((event as CustomEvent).detail));
}

/** Runs `work` when called, but never twice at once: calls made meanwhile become one more run. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}
