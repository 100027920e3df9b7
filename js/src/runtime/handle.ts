/// <reference lib="esnext.disposable" preserve="true" />
import { refuseArgument } from './call';
import { isInCallback } from './callbacks';

/** A C object, which is destroyed once its handle and all that were made from it have gone. */
class Lease {
  private users = 1;

  constructor(
    private readonly destroy: () => void,
    private readonly needs: Lease[],
  ) {
    for (const lease of needs) lease.users++;
  }

  release(): void {
    if (--this.users > 0) return;
    this.destroy();
    for (const lease of this.needs) lease.release();
  }
}

const collected = new FinalizationRegistry<Lease>((lease) => lease.release());

/** @internal How a handle holds its C object. */
export class Holding {
  constructor(
    readonly pointer: number,
    /** Absent if the object is a part of `needs[0]`, and goes with it. */
    readonly destroy: ((pointer: number) => void) | undefined,
    readonly needs: (Handle | undefined)[] = [],
  ) {}
}

/** Something that lives in WebAssembly memory. */
export abstract class Handle {
  private address: number;
  private readonly lease: Lease;

  /** @internal */
  protected constructor({ pointer, destroy, needs }: Holding) {
    this.address = pointer;
    const leases = needs.flatMap((handle) => (handle ? [handle.lease] : []));
    this.lease = new Lease(destroyer(pointer, destroy), leases);
    collected.register(this, this.lease, this);
  }

  /** @internal */
  get pointer(): number {
    return this.address || refuseArgument('this object has been disposed');
  }

  /** @internal The pointer, for a call that changes the object. */
  get writable(): number {
    if (isInCallback()) refuseArgument('a callback may ask questions, but change nothing');
    return this.pointer;
  }

  /**
   * Releases the memory now, without waiting for the garbage collector. Whatever was made from
   * this object keeps working. Disposing twice does nothing.
   */
  dispose(): void {
    if (!this.address || !this.writable) return;
    this.address = 0;
    collected.unregister(this);
    this.lease.release();
  }

  /** For `using`, where the engine has it. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** @internal C would read whatever a wrong pointer led to. An absent option passes. */
export function requireKind(value: unknown, kind: { prototype: Handle }, message: string): void {
  if (value !== undefined && !Object.prototype.isPrototypeOf.call(kind.prototype, value as object))
    refuseArgument(message);
}

/** Made out here so that it holds no reference to the handle. */
const destroyer = (pointer: number, destroy: Holding['destroy']) => () => destroy?.(pointer);
