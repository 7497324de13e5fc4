import { dataError, KaggError, messageOf } from '../../base/errors.js';

/** Data that may be sound, but is past what its library reads. */
export class Unsupported extends Error {
  constructor(
    reason: string,
    readonly hint: string,
  ) {
    super(reason);
  }
}

export function cutOff(): Error {
  return new Error('unexpected end of file');
}

/** For a library whose own words would tell a user nothing. */
export function undecodable(cause: unknown): Error {
  return new Error('it does not decode, or fails its checksum', { cause });
}

/** Words a library's failure to read `kind` data from the input `name`. */
export function failureOf(name: string, kind: string, error: unknown): KaggError {
  if (error instanceof KaggError) return error;
  if (error instanceof Unsupported) return dataError({ reason: `${name}: ${error.message}`, hint: error.hint });
  return dataError({ reason: `${name}: the ${kind} data is damaged or cut off: ${messageOf(error)}` });
}
