// The library runs here, off the page's thread. Calls are answered one at a time, in order.
import { type Answer, COMMITTING, type Question } from '../protocol';
import { api } from './api';
import { opened } from './events';

const calls = api as Record<string, (...values: unknown[]) => unknown>;

onmessage = ({ data: [id, name, values, heard] }: MessageEvent<Question>) => {
  try {
    if (heard !== opened && COMMITTING.has(name))
      throw new Error('That was not done, as another build was being opened.');
    postMessage({ id, value: calls[name](...values) } satisfies Answer);
  } catch (error) {
    postMessage({ id, error: (error as Error).message } satisfies Answer);
  }
};
