// The page's end of the conversation with the worker.
import type { Api } from './engine/api';
import type { Answer, Events, Question } from './protocol';

const worker = new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE])));
const listeners = new EventTarget();
const waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
let lastId = 0;

worker.onmessage = ({ data }: MessageEvent<Answer>) => {
  if ('event' in data) {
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
): Promise<ReturnType<Api[Name]>> {
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    worker.postMessage([lastId, name, values] satisfies Question);
  });
}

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
