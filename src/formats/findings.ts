// What is learnt while reading that can be judged only when all of an input, or all inputs, have been read.
import { dataError, type Place } from '../base/errors.js';
import type { Unit } from '../columns/vector.js';

/** A bad row that was left out, as the rejects file has it. */
export interface Reject {
  file: string;
  line: number;
  reason: string;
  row: string;
  base64?: string;
}

export function rejectLine(reject: Reject): string {
  return `${JSON.stringify(reject)}\n`;
}

export interface Located {
  /** Orders places across inputs. */
  position: number;
  place: Place;
}

export interface Findings {
  rows: number;
  /** Every row's position is below this. */
  end: number;
  separatorRows: number;
  headerRows: number;
  totalRows: number;
  skippedRows: number;
  firstSkipped?: Located & { reason: string };
  /** The last few rows, where a format asks for them. */
  lastRows: Located[];
  /** The columns that some record has. */
  seen: string[];
  /** For each lookup table that has no match for some rows: how many, and the first one's position and key. */
  unmatched: { table: number; count: number; position: number; key: string[] }[];
  /** The first place of each currency or unit in each column. */
  currencies: (Located & Unit)[];
}

/** How many rows at an input's end are checked for totals and notes. */
export const LAST_ROWS = 12;

export function noFindings(): Findings {
  return {
    rows: 0,
    end: 0,
    separatorRows: 0,
    headerRows: 0,
    totalRows: 0,
    skippedRows: 0,
    lastRows: [],
    seen: [],
    unmatched: [],
    currencies: [],
  };
}

export function mergeFindings(all: Findings[]): Findings {
  const total = (count: (findings: Findings) => number): number => all.reduce((sum, each) => sum + count(each), 0);
  const inOrder = <T extends { position: number }>(pick: (findings: Findings) => T[] | T | undefined): T[] =>
    all.flatMap((each) => pick(each) ?? []).sort((a, b) => a.position - b.position);
  const currencies = inOrder((each) => each.currencies).reverse();
  const unmatched: Findings['unmatched'] = [];
  for (const found of inOrder((each) => each.unmatched)) addUnmatched(unmatched, found);
  return {
    unmatched,
    rows: total((each) => each.rows),
    end: all.reduce((end, each) => Math.max(end, each.end), 0),
    separatorRows: total((each) => each.separatorRows),
    headerRows: total((each) => each.headerRows),
    totalRows: total((each) => each.totalRows),
    skippedRows: total((each) => each.skippedRows),
    firstSkipped: inOrder((each) => each.firstSkipped).at(0),
    lastRows: inOrder((each) => each.lastRows).slice(-LAST_ROWS),
    seen: [...new Set(all.flatMap((each) => each.seen))],
    currencies: [...new Map(currencies.map((each) => [`${each.currency} ${each.column}`, each])).values()],
  };
}

/** They must be added in the order of their positions. */
export function addUnmatched(unmatched: Findings['unmatched'], found: Findings['unmatched'][number]): void {
  const known = unmatched.find(({ table }) => table === found.table);
  if (known) known.count += found.count;
  else unmatched.push({ ...found });
}

export function refuseTwoCurrencies({ currencies }: Pick<Findings, 'currencies'>): void {
  const firstOfColumn = new Map<string, Findings['currencies'][number]>();
  for (const found of currencies.toSorted((a, b) => a.position - b.position)) {
    const subject = `${found.kind} ${found.column}`;
    const first = firstOfColumn.get(subject) ?? found;
    firstOfColumn.set(subject, first);
    if (first.currency === found.currency) continue;
    if (found.kind) throw (found.kind === 'measure' ? unlikeUnits : severalOffsets)(first, found);
    const reason = `two currencies: ${found.currency} here, and ${first.currency} at ${first.place.file}:${first.place.line}`;
    const bare = `replace(x, '${found.currency}', '')`;
    const hint = `--where picks the rows of one currency; if a key or a rate allows for them, ${bare} drops one`;
    throw dataError({ column: found.column, reason, hint }, found.place);
  }
}

function unlikeUnits(first: Located & Unit, found: Located & Unit): Error {
  const [earlier, here] = [first, found].map(({ written }) => written || 'no unit');
  const reason = `unlike units: ${here} here, and ${earlier} at ${first.place.file}:${first.place.line}`;
  const unit = (found.written || first.written)?.replaceAll("'", "''");
  const pattern = unit?.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const hint = [
    '--where picks the rows of one unit',
    'duration(x) and bytes(x) convert theirs',
    `if(x ~ '[\\d ]${pattern}$|^${pattern} ?\\d', FACTOR * replace(x, '${unit}', ''), number(x)) converts any`,
  ].join('; ');
  return dataError({ column: found.column, reason, hint }, found.place);
}

function severalOffsets(first: Located & Unit, found: Located & Unit): Error {
  const reason = `several offsets: ${found.currency} here, and ${first.currency} at ${first.place.file}:${first.place.line}`;
  const hint = 'periods shorter than a day need one clock: --tz UTC, or a place such as --tz Europe/London';
  return dataError({ column: found.column, reason, hint }, found.place);
}
