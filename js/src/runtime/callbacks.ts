// Lets C call the user's functions. An exception must not unwind through C, which would leak and
// lose its stack, so it waits until the scope of the call ends.
import type { Progress, Vec3 } from '../types';
import { defer } from './call';
import { c, provide, textAt } from './instance';

type Callback = (...values: never[]) => unknown;

const waiting: { callback: Callback; thrown: unknown[] }[] = [];
let running = 0;

/** Returns the `user` argument that leads back to this callback, until the scope ends. */
function enrol(callback: Callback): number {
  const thrown: unknown[] = [];
  defer(() => {
    waiting.pop();
    if (thrown.length > 0) throw thrown[0];
  });
  return waiting.push({ callback, thrown }) - 1;
}

function invoke(user: number, ...values: unknown[]): unknown {
  const { callback, thrown } = waiting[user];
  if (thrown.length > 0) return false;
  running++;
  try {
    return callback(...(values as never[]));
  } catch (error) {
    thrown.push(error);
    return false;
  } finally {
    running--;
  }
}

provide({
  progress: (user: number, task: number, done: bigint, total: bigint) =>
    invoke(user, textAt(task), Number(done), Number(total)),
  block: (user: number, state: number, x: number, y: number, z: number) =>
    Boolean(invoke(user, state, { x, y, z })),
});

/** Whether a C call is under way further up the stack. */
export const isInCallback = () => running > 0;

/** The two fields of an options struct that report progress. */
export function progressFields(progress: Progress | undefined) {
  return progress && { progress: c.tsjs_progress(), progressUser: enrol(progress) };
}

/** The `user` argument for `c.tsjs_filter()` and `c.tsjs_visit()`. */
export const enrolBlockCallback = (callback: (state: number, cell: Vec3) => boolean) =>
  enrol(callback);
