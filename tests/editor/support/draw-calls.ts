import type { Page } from 'playwright-core';

/** Starts counting WebGL's draw calls. Returns a function that tells the most made in one frame. */
export async function countDrawCalls(page: Page): Promise<() => Promise<number>> {
  const counter = await page.evaluateHandle(() => {
    const calls = { now: 0, most: 0 };
    const context = WebGL2RenderingContext.prototype;
    for (const name of [
      'drawElements',
      'drawArrays',
      'drawElementsInstanced',
      'drawArraysInstanced',
    ] as const) {
      const draw = context[name];
      context[name] = function (this: unknown, ...values: unknown[]) {
        if (calls.now++ === 0) queueMicrotask(() => (calls.now = 0));
        calls.most = Math.max(calls.most, calls.now);
        Reflect.apply(draw, this, values);
      };
    }
    return calls;
  });
  return () => counter.evaluate(({ most }) => most);
}
