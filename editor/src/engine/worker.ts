// The library runs here, off the page's thread. Calls are answered one at a time, in order.
import { type Answer, COMMITTING, type Question } from '../protocol';
import { api } from './api';
import { opened } from './events';

const calls = api as Record<string, (...values: unknown[]) => unknown>;

async function answer([id, name, values, heard]: Question): Promise<void> {
  try {
    if (heard !== opened && COMMITTING.has(name))
      throw new Error('That was not done, as another build was being opened.');
    postMessage({ id, value: await calls[name](...values) } satisfies Answer);
  } catch (error) {
    postMessage({ id, error: (error as Error).message } satisfies Answer);
  }
}

let answered = Promise.resolve();
onmessage = ({ data }: MessageEvent<Question>) => {
  answered = answered.then(() => answer(data));
};
