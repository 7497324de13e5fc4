import { Matching } from '../../kernel/bindings.generated.js';
import { KeyTable, type Entered } from '../keys/key-table.js';
import { enterPooled } from '../keys/pools.js';
import type { Texts } from './texts.js';

/** After a batch with few repeats, so many are taken as they are. */
export const UNTRIED_BATCHES = 31;

/** Rows with the same bytes share an id. */
export function repeatsIn(texts: Texts): Entered {
  const table = new KeyTable(Matching.Bytes);
  const found = enterPooled([texts], ([own]) => table.intern(own.spans()));
  table.free();
  return found;
}

/** Has a costly function of text work only on the distinct cells of a batch, for as long as that pays. */
export function perDistinct<T extends { take(rows: Int32Array): T }>(
  compute: (texts: Texts) => T,
): (texts: Texts) => T {
  let untried = 0;
  return (texts) => {
    if (untried-- > 0) return compute(texts);
    const { ids, firstRows } = repeatsIn(texts);
    untried = 2 * firstRows.length > texts.length ? UNTRIED_BATCHES : 0;
    return compute(texts.take(firstRows)).take(ids);
  };
}
