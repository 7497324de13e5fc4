import { usageError } from '../../base/errors.js';
import type { OpenInput } from '../../storage/sources/open.js';
import type { InputOptions } from '../options.js';
import { afterLines } from './layout.js';

/** The start of an input, from which its layout is settled. */
export interface Opening {
  name: string;
  head: Buffer;
  /** Whether the head is all there is. */
  isWhole: boolean;
  /** After the byte order mark and `--skip`. */
  start: number;
  /** Which of a folder's formats was chosen, where it has several. */
  format?: string;
  /** Whether it starts as an earlier input does, so that a few of its rows are sample enough. */
  isFamiliar?: boolean;
}

export function openingOf(input: OpenInput, options: InputOptions, format?: string): Opening {
  const { name, head } = input;
  const isWhole = input.size === head.length;
  const start = afterLines(head, head.toString('utf8', 0, 3) === '\ufeff' ? 3 : 0, options.skip ?? 0);
  if (start === head.length && !isWhole) throw usageError(`${name}: --skip reaches past the limit of 1 MiB`);
  return { name, head, isWhole, start, format };
}

/** Its first KiB, if it is longer. */
export function firstLineOf({ head }: OpenInput): string {
  return head.toString('latin1', 0, afterLines(head.subarray(0, 1024), 0, 1));
}

export function commentsOf({ comment = '' }: InputOptions): string[] {
  return [comment].flat().filter((prefix) => prefix !== '');
}
