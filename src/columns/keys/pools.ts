// Columns that are codes into short lists of values, as Parquet stores most, are looked up once for each set of codes.
import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { gatherIntegers, scatter } from '../rows/selection.js';
import type { Pool, Texts } from '../texts/texts.js';
import type { Entered } from './key-table.js';

/** Enters some columns' rows in a table. `rows` says which of the whole they are, unless they are all. */
type Enter = (columns: readonly Texts[], rows?: Int32Array) => Entered;

/** What `enter` gives for all rows. It may be shown only those whose codes have not come before. */
export function enterPooled(columns: readonly Texts[], enter: Enter): Entered {
  const pools = columns.flatMap(({ pool }) => pool ?? []);
  const codeCount = pools.reduce((product, { values }) => product * values.length, 1);
  if (pools.length === 0 || pools.length < columns.length || 2 * codeCount > columns[0].length) return enter(columns);

  const codes = jointCodes(pools);
  const firsts = firstRowsOf(codes, codeCount);
  const distinct = columns.map((column) => column.take(firsts));
  const { ids, firstRows } = enter(distinct, firsts);
  const idsByCode = scatter(ids, gatherIntegers(codes, firsts), codeCount);
  return { ids: gatherIntegers(idsByCode, codes), firstRows: gatherIntegers(firsts, firstRows) };
}

function jointCodes([first, ...others]: Pool[]): Int32Array {
  return others.reduce((joint, { codes, values }) => {
    const out = scratch.integers(codes.length);
    kernel.joinCodes(scratch.place(joint), scratch.place(codes), values.length, codes.length, out.byteOffset);
    return out;
  }, first.codes);
}

function firstRowsOf(codes: Int32Array, codeCount: number): Int32Array {
  const seen = scratch.bytes(codeCount).fill(0);
  const out = scratch.address(4 * codeCount);
  return integersAt(out, kernel.listFirstRows(scratch.place(codes), codes.length, seen.byteOffset, out));
}
