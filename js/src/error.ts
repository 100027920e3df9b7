export type ErrorCode =
  'argument' | 'memory' | 'limit' | 'format' | 'unsupported' | 'not_found' | 'refused' | 'io';

/** The message names the file, the place and the cause. */
export class TrueshapeError extends Error {
  override readonly name = 'TrueshapeError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}
