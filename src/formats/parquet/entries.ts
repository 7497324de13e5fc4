// The entries of some stretches of pages, as one column in scratch memory.
import { copyInto } from '../../base/arrays.js';
import { NO_TEXT } from '../../columns/texts/spans.js';
import { Texts } from '../../columns/texts/texts.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import type { Page } from './pages.js';
import type { Values } from './values.js';

/** Some rows of one leaf of the schema. */
export interface Entries {
  /** The bytes of each entry. One that is no value lies at `NO_TEXT`. */
  cells: Texts;
  /** The same, where their dictionary is much shorter than they are. */
  coded?: Coded;
  /** Whether they are known to be strings of ASCII. */
  isAscii: boolean;
  /** Whether all are known to be values. */
  isFull: boolean;
  /** A level for each entry and then a zero. */
  levels: (name: 'definitions' | 'repetitions') => Int32Array;
}

/** Unless all entries are values, the dictionary has one more, which is none. */
interface Coded {
  codes: Int32Array;
  dictionary: Texts;
}

export type OpenPage = Omit<Page, 'values'> & Values & { taken: number; valuesTaken: number };

/** The entries of a page from `start` to `end`. */
export interface Stretch {
  page: OpenPage;
  start: number;
  end: number;
}

/** `highest` is the level of definition that a value has. */
export function entriesOf(stretches: Stretch[], highest: number, dictionary?: OpenPage): Entries {
  const count = stretches.reduce((sum, { start, end }) => sum + end - start, 0);
  const isFull = stretches.every(({ page }) => page.valueCount === page.entries);

  /** `write` takes the address of a stretch's levels, and gives the page's next value as the kernel's spreading does. */
  function spread(
    width: number,
    write: (page: OpenPage, levels: number, length: number, out: number) => number,
  ): Int32Array {
    const all = scratch.integers(width * count);
    let out = all.byteOffset;
    for (const { page, start, end } of stretches) {
      page.valuesTaken = write(page, page.definitions?.subarray(start).byteOffset ?? 0, end - start, out);
      if (page.valuesTaken < 0) throw new Error('a value is not in its dictionary');
      out += 4 * width * (end - start);
    }
    return all;
  }

  function asSpans(): Pick<Entries, 'cells'> {
    const spans = spread(2, ({ stored, codes, valuesTaken }, levels, length, out) =>
      kernel.spreadEntries(stored, codes?.byteOffset ?? 0, valuesTaken, levels, highest, length, NO_TEXT, out),
    );
    return { cells: Texts.ofSpans(spans) };
  }

  function asCodes(own: OpenPage): Pick<Entries, 'cells' | 'coded'> {
    const codes = spread(1, (page, levels, length, out) =>
      kernel.spreadCodes(own.entries, page.codes!.byteOffset, page.valuesTaken, levels, highest, length, out),
    );
    const values = valuesIn(own, isFull);
    return { cells: Texts.pooled({ values, codes }), coded: { codes, dictionary: values } };
  }

  const isCoded =
    dictionary && 2 * dictionary.entries <= count && stretches.every(({ page }) => page.stored === dictionary.stored);
  return {
    ...(isCoded ? asCodes(dictionary) : asSpans()),
    isAscii: stretches.every(({ page }) => page.isAscii),
    isFull,
    levels: (name) => levelsOf(stretches, count, name, name === 'definitions' ? highest : 0),
  };
}

function valuesIn({ stored, entries }: OpenPage, isFull: boolean): Texts {
  const spans = scratch.integers(2 * (entries + 1));
  kernel.spreadEntries(stored, 0, 0, 0, 0, entries, NO_TEXT, spans.byteOffset);
  spans.set([NO_TEXT, 0], 2 * entries);
  return Texts.ofSpans(isFull ? spans.subarray(0, -2) : spans);
}

/** A page that lists no such levels has the `usual` one throughout. */
function levelsOf(stretches: Stretch[], count: number, name: 'definitions' | 'repetitions', usual: number): Int32Array {
  const all = scratch.integers(count + 1);
  all.fill(usual).fill(0, count);
  let at = 0;
  for (const { page, start, end } of stretches) {
    if (page[name]) copyInto(all, page[name].subarray(start, end), at);
    at += end - start;
  }
  return all;
}
