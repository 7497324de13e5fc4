// A last row that sums up the others would be counted twice.

const TOTAL =
  /^(?:(?:grand|sub|overall)[ -]?)?(?:totals?|totale|totaal|gesamt(?:summe|ergebnis)?|итого|всего|合计|总计|合計|總計|총계|합계)(?: général| general| \(.*\))?$/i;
/** These are ordinary words too, so they count only at the start of a row. */
const LEADING_TOTAL = /^(?:sum|summe|suma|somme|somma)$/i;

/** Every batch's last row is looked at, and nearly all fail this. */
const MAY_BE_TOTAL = /tota|gesamt|s[uo]m|[\u0400-\uffff]/i;

export const FOOTER_HINT = '--footer 1 drops it; --footer 0 keeps it';

/** The label, in lower case, by which a row of figures calls itself a total. */
export function totalLabel(row: string, delimiter: string): string | undefined {
  if (!MAY_BE_TOTAL.test(row)) return undefined;
  const cells = row
    .split(delimiter)
    .map((cell) => cell.replace(/^[\s"'*(]+|(?<![\s"'*:])[\s"'*:]+$/g, '').replace(/^([^(]*)\)$/, '$1'));
  const filled = cells.filter((cell) => cell !== '');
  const label = filled.find((cell, index) => TOTAL.test(cell) || (index === 0 && LEADING_TOTAL.test(cell)));
  return filled.some((cell) => cell !== label && /\d/.test(cell)) ? label?.toLowerCase() : undefined;
}

/** How many lines of `text` have this label. Where several do, it is a category like any other. */
export function countLabelled(text: Buffer, label: string, delimiter: string): number {
  const lines = text.toString().split(/[\r\n]+/);
  return lines.filter((line) => line.toLowerCase().includes(label) && totalLabel(line, delimiter) === label).length;
}
