// The words by which a row calls itself a total.
import { distinctOf } from '../../../columns/texts/dictionary.js';
import { EdgeWords } from '../../../columns/texts/edge-words.js';
import type { Texts } from '../../../columns/texts/texts.js';
import { range } from '../../../kernel/ranges.js';
import { splitDate } from '../../../scalars/date-text.js';
import { cellAt } from './figures.js';

/**
 * Nothing but a total is called `Subtotal` (plain), though a firm is called `Total` (word). `East Total` and `Total for
 * Ann` (group) are likelier to be one than `Total Recall` or `All ages` is (phrase).
 */
export type LabelKind = 'plain' | 'word' | 'group' | 'phrase' | 'statistic';

export interface Label {
  kind: LabelKind;
  /** In lower case, without punctuation around it. */
  text: string;
  column: number;
}

const listOf = (words: string): string[] => words.split(/,\s+/);

const PLAIN = listOf(`(total), subtotal, subtotals, sub-total, sub total, grand total, grand totals, overall total,
  total general, total général, total geral, totale complessivo, sous-total, subtotale, subtotaal, eindtotaal, gesamtsumme, gesamtbetrag,
  gesamtergebnis, zwischensumme, общий итог, 小计, 小計, 소계, 总计, 總計, 総計, 총계`);
const WORDS = listOf(`total, totals, totale, totales, totaux, totaal, totalt, gesamt, insgesamt, razem, ogółem, celkem,
  toplam, yhteensä, összesen, итого, всего, всього, σύνολο, الإجمالي, الاجمالي, المجموع, סה"כ, कुल, รวม, tổng cộng,
  合计, 合計, 計, 합계, 계, i alt, ukupno, skupaj, kokku, kopā, iš viso, общо, укупно, разом, усього,
  মোট, جمع کل`);
/** These are ordinary words too, so they count only at the start of a row. */
const SUMS = listOf('sum, summe, suma, summa, somme, somma, jumlah');
const OPENERS = [
  ...WORDS,
  ...SUMS,
  ...listOf('all, overall, alle, todos, tous, ensemble, zusammen, spolu, subtotal, zwischensumme, ytd'),
];
export const CLOSING_BALANCES = listOf('closing balance, ending balance, endsaldo, solde final, saldo final');
/** These say no more than a phrase that starts with one of those does. */
const PHRASES = [
  ...listOf('both sexes, ambos sexos, ambos os sexos, beide geschlechter, altogether, combined, full year'),
  ...listOf('year to date, tot, ttl, kontostand'),
  ...CLOSING_BALANCES,
];
const CLOSERS = [...WORDS, ...listOf('subtotal, sum, summe, ergebnis, итог')];
export const MEANS = listOf(`average, avg, mean, mittelwert, durchschnitt, durchschn, moyenne, promedio, gemiddelde,
  średnia, среднее, 平均, 平均值, 평균`);
const STATISTICS = [...MEANS, ...listOf('median, min, max, minimum, maximum, count, stdev, std dev')];

export const BALANCE = /\b(?:balance|solde|kontostand)\b|saldo\b/i;
const BALANCES = listOf('balance, solde, kontostand, saldo, anfangssaldo, beginsaldo, eindsaldo, schlusssaldo');

const EDGES = new EdgeWords([...new Set([PLAIN.slice(1), OPENERS, PHRASES, CLOSERS, STATISTICS, BALANCES].flat())]);
const LONGEST_LABEL = 80;
const SHORT_COLUMN = 1000;
const END_ROWS = 20;

/** The label of each row that has one: that of its first such cell, unless a later one is surer. */
export function findLabels(columns: readonly Texts[]): Map<number, Label> {
  const labels = new Map<number, Label>();
  columns.forEach((cells, column) => {
    const rows = likelyRows(cells, column);
    if (rows.length === 0) return;
    const { codes, values } = distinctOf(cells.take(rows));
    const known = values.map((cell) => labelOf(cell, column));
    const balances = values.map((cell) => balanceAmongDates(cell, cells, column));
    const opensRow = (row: number): boolean => columns.slice(0, column).every((left) => left.isMissing(row));
    for (const [index, row] of rows.entries()) {
      const balance = balances[codes[index]];
      let label = known[codes[index]] ?? (balance && opensRow(row) ? balance : undefined);
      if (!label) continue;
      if (SUMS.includes(label.text) && !opensRow(row)) label = { ...label, kind: 'phrase' };
      const held = labels.get(row);
      // Beside `Average`, `all` says of what.
      if (!held || (isMean(held) ? isBare(label) : rankOf(label) > rankOf(held))) labels.set(row, label);
    }
  });
  return labels;
}

/** Among names, `Opening balance` may be a row like any other, and `New Balance` is a firm. After an id, `Balance due` is a state. */
function balanceAmongDates(cell: string, cells: Texts, column: number): Label | undefined {
  const isDate = (row: number): boolean => splitDate(cellAt(cells, row)) !== undefined;
  if (cell.length > LONGEST_LABEL || !BALANCE.test(cell) || !range(0, Math.min(cells.length, 3)).some(isDate))
    return undefined;
  return { kind: 'phrase', text: cell.toLowerCase(), column };
}

/** Past the first column, one that starts with numbers is searched only at its ends: elsewhere blanks give a total away. */
function likelyRows(cells: Texts, column: number): Int32Array {
  const { length } = cells;
  if (column === 0 || length <= SHORT_COLUMN || ![1, 2].every((row) => /^-?\d/.test(cellAt(cells, row))))
    return EDGES.find(cells);
  const ends = Int32Array.of(0, ...range(length - END_ROWS, length));
  return EDGES.find(cells.take(ends)).map((index) => ends[index]);
}

/** Whether a label says "total" and nothing else. */
export function isBare(label: Label | undefined): boolean {
  return label?.kind === 'plain' || label?.kind === 'word';
}

/** As `Total costs` does, and `All ages` does not. */
export function opensAsTotal({ kind, text }: Label): boolean {
  return kind === 'phrase' && WORDS.includes(text.split(' ')[0]);
}

export function isMean({ text }: Label): boolean {
  return MEANS.includes(text);
}

/** How much a label speaks for a total by itself. */
export function rankOf(label: Label | undefined): number {
  return isBare(label) ? 2 : Number(label?.kind === 'group');
}

export function labelOf(cell: string, column: number): Label | undefined {
  if (cell.length > LONGEST_LABEL) return undefined;
  const lower = cell.toLowerCase();
  const bare = lower.replace(/^[\s"'*=>(-]+|(?<=\S) \(.*\):?$|[\s"'*:.<=)-]+$/g, '');
  const text = PLAIN.includes(lower) ? lower : bare;
  const kind = kindOf(text);
  return kind && { kind, text, column };
}

function kindOf(text: string): LabelKind | undefined {
  if (PLAIN.includes(text)) return 'plain';
  if (WORDS.includes(text) || SUMS.includes(text)) return 'word';
  if (OPENERS.includes(text)) return 'group';
  if (STATISTICS.includes(text)) return 'statistic';
  const words = text.split(/[\s:,(]+/);
  if (words.length > 1 && CLOSERS.includes(words.at(-1)!)) return 'group';
  if (WORDS.includes(words[0]) && /^\S+(?::| for | - )/.test(text)) return 'group';
  return OPENERS.includes(words[0]) || PHRASES.includes(text) ? 'phrase' : undefined;
}
