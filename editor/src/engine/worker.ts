// The library runs here, off the page's thread. Calls are answered one at a time, in order.
import type { Answer, Question } from '../protocol';
import { api } from './api';

const calls = api as Record<string, (...values: unknown[]) => unknown>;

onmessage = ({ data: [id, name, values] }: MessageEvent<Question>) => {
  try {
    postMessage({ id, value: calls[name](...values) } satisfies Answer);
  } catch (error) {
    postMessage({ id, error: (error as Error).message } satisfies Answer);
  }
};
