// Texts read as numbers or dates: by the kernel where it can, and else by TypeScript.
import type { Fault } from '../../base/errors.js';
import { tokensOf } from '../../base/json-tokens.js';
import { LIMITS } from '../../base/limits.js';
import { range } from '../../kernel/ranges.js';
import { readDate, splitDate } from '../../scalars/date-text.js';
import type { Moment } from '../../scalars/dates.js';
import { marksThatFit, MONEY_UNITS, NOT_IN_NUMBERS, splitNumber, THREE_PLACES } from '../../scalars/number-parts.js';
import { COLUMN_SLOT, pathSlot, notANumber, readNumber, type WrittenNumber } from '../../scalars/number-text.js';
import { quantityHint } from '../../scalars/quantities.js';
import type { ReadingRules } from '../../scalars/reading-rules.js';
import { readTruth } from '../../scalars/truth-text.js';
import { unitForm } from '../../scalars/units.js';
import type { Dates } from '../dates/dates.js';
import { nestedRows } from '../json/items.js';
import type { Numbers } from '../numbers/numbers.js';
import { rowsWithByte } from '../rows/selection.js';
import { ByteSet } from '../texts/spans.js';
import type { Texts } from '../texts/texts.js';
import { presentRows, type Doubt, type LazyFault, type Unit } from '../vector.js';
import { CellReader } from './cell-reader.js';
import { Currencies } from './currencies.js';
import { parseDates, parseLabels } from './parse.js';
import { UnitAffixes } from './unit-affixes.js';

const DATE_HINT =
  `date(${COLUMN_SLOT}) reads it as a date, for min, max or a comparison; ` +
  `days('2024-01-01', ${COLUMN_SLOT}) makes a number of it, and bin(${COLUMN_SLOT}, '5m') a period`;
const POINTS = new ByteSet(/\./);
const COMMAS = new ByteSet(/,/);

export class NumberReader extends CellReader<WrittenNumber, Numbers> {
  private scale = 0;
  /** The currencies and the units that the query has reached. */
  private readonly symbols = new Set<string>();
  private readonly units = new Set<string>();
  private readonly currencies = new Currencies();
  private lastUnit?: Unit;
  private readonly affixes = new UnitAffixes();
  private readonly mark = this.rules.mark ?? 'unsettled';

  constructor(
    rules: ReadingRules,
    column?: string,
    private readonly stripsUnits = false,
  ) {
    super(rules, column, stripsUnits);
  }

  protected readAll(written: Texts, doubts: Doubt[]): Numbers {
    const cells = this.withoutGiven(this.stripsUnits ? this.withoutNested(written, doubts) : written);
    const stripped = this.stripsUnits ? this.affixes.strip(cells) : undefined;
    const isMoney = this.mark === 'unsettled' && this.affixes.units.some((unit) => MONEY_UNITS.test(unit));
    const mark = isMoney ? 'doubtful' : this.mark;
    const { vector, unparsed, marks } = this.currencies.parse(stripped?.bare ?? cells, mark, this.scale);
    this.scale = vector.scale;
    if (marks) this.doubtNewCurrencies(marks, vector, doubts);
    if (stripped) this.doubtNewUnits(stripped.marks, vector, doubts);
    const left = this.rules.borrowsComma ? withPointsAlone(unparsed, cells) : unparsed;
    this.readRows(cells, left, doubts, (row, { value, currency, unit }) => {
      vector.set(row, value);
      if (currency !== undefined) this.doubtCurrency(currency, [row], doubts);
      if (this.stripsUnits && !this.units.has(unit)) this.doubtUnit(unit, vector, row, doubts);
    });
    return vector;
  }

  protected readText(text: string, isLiteral: boolean): WrittenNumber | Fault {
    if (isLiteral) return readNumber(text, 'point');
    const isDoubtful = this.rules.borrowsComma && THREE_PLACES.test(text);
    const mark = this.rules.hasTwoMarks && fitsOnlyComma(text) ? 'comma' : this.mark;
    const reading = readNumber(text, isDoubtful ? 'doubtful' : mark, this.stripsUnits);
    if (!('reason' in reading)) return reading;
    const hint = hintFor(text) ?? quantityHint(text, reading.hint);
    return hint === reading.hint ? reading : { ...reading, hint, maybeSound: true };
  }

  protected override plainFault(text: string): LazyFault | undefined {
    if (this.stripsUnits || text.length > LIMITS.digits || !NOT_IN_NUMBERS.test(text)) return undefined;
    return (needsHint) => (needsHint ? this.hintedFault(text) : { reason: notANumber(text), column: this.column });
  }

  /** The brackets of `[3,250]` would pass for a unit. */
  private withoutNested(cells: Texts, doubts: Doubt[]): Texts {
    const rows = nestedRows(cells);
    for (const row of rows) {
      const text = cells.at(row);
      doubts.push({ row, fault: this.inColumn({ reason: notANumber(text), hint: hintFor(text) }) });
    }
    return cells.patched(rows, () => '');
  }

  private doubtNewCurrencies(marks: Uint8Array, numbers: Numbers, doubts: Doubt[]): void {
    this.currencies.symbols.forEach((symbol, index) => {
      if (this.symbols.has(symbol)) return;
      this.doubtCurrency(symbol, rowsWithByte(marks, index + 1, presentRows(numbers, range(0, marks.length))), doubts);
    });
  }

  private doubtCurrency(currency: string, rows: Iterable<number>, doubts: Doubt[]): void {
    const { column } = this;
    if (column === undefined || this.symbols.has(currency)) return;
    const unit = { column, currency };
    const accept = (): unknown => this.symbols.add(currency);
    for (const row of rows) doubts.push({ row, unit, accept });
  }

  private doubtNewUnits(marks: Uint8Array, numbers: Numbers, doubts: Doubt[]): void {
    const { units } = this.affixes;
    const isNew = Uint8Array.from(units, (unit) => +!this.units.has(unit));
    for (let row = 0; row < marks.length; row++) {
      if (isNew[marks[row]] && !numbers.isMissing(row)) this.doubtUnit(units[marks[row]], numbers, row, doubts);
    }
  }

  /** Zero is the same in any unit. */
  private doubtUnit(unit: string, numbers: Numbers, row: number, doubts: Doubt[]): void {
    const { column } = this;
    if (column === undefined || numbers.estimate(row) === 0) return;
    // Every row of the batch in which a unit first comes may have it.
    if (this.lastUnit?.written !== unit)
      this.lastUnit = { column, currency: unitForm(unit), kind: 'measure', written: unit };
    doubts.push({ row, unit: this.lastUnit, accept: () => this.units.add(unit) });
  }
}

/** For a text that is plainly of another kind than a number. */
function hintFor(text: string): string | undefined {
  if (splitDate(text)) return DATE_HINT;
  if (readTruth(text) !== undefined) return `if(${COLUMN_SLOT}, 1, 0) makes a number of a truth value`;
  if (/^\[.*\]$/s.test(text)) return `in JSON, ${pathSlot('[]')} is each element of an array`;
  const paths = membersWithDigits(text).map((member) => pathSlot(`.${member}`));
  if (paths.length === 0) return undefined;
  const [which, path] = paths.length > 1 ? [`a PATH such as ${paths.join(' or ')}`, 'PATH'] : [paths[0], paths[0]];
  return `in JSON, ${which} reads a member, and coalesce(${path}, ${COLUMN_SLOT}) bare numbers too`;
}

/** The paths of the first few members of a JSON object that may be numbers, or else of its first. */
function membersWithDigits(text: string): string[] {
  const names: string[] = [];
  const members: { path: string; isNumeric: boolean }[] = [];
  let previous = '';
  for (const { text: token, depth } of text.startsWith('{') ? tokensOf(text) : []) {
    if (token === ':') names.splice(depth - 1, Infinity, previous.slice(1, -1));
    if (token === '[') names.splice(depth, Infinity, '[]');
    if (previous === ':' && token !== '{')
      members.push({ path: names.join('.').replaceAll('.[]', '[]'), isNumeric: /^"?-?\d/.test(token) });
    previous = token;
  }
  const plain = members.filter(({ path }) => !/[\\`}]/.test(path));
  const numeric = plain.filter(({ isNumeric }) => isNumeric);
  return (numeric.length > 0 ? numeric.slice(0, 4) : plain.slice(0, 1)).map(({ path }) => path);
}

/** These rows, and those whose cell has a point but no comma. */
function withPointsAlone(rows: Int32Array, cells: Texts): Int32Array {
  const isPicked = new Uint8Array(cells.length);
  for (const row of POINTS.find(cells)) isPicked[row] = 1;
  for (const row of COMMAS.find(cells)) isPicked[row] = 0;
  for (const row of rows) isPicked[row] = 1;
  return rowsWithByte(isPicked, 1, range(0, cells.length));
}

export class DateReader extends CellReader<Moment, Dates> {
  protected readAll(written: Texts, doubts: Doubt[]): Dates {
    const cells = this.withoutGiven(written);
    const { vector, unparsed } = parseLabels(cells, parseDates(cells, this.rules.order));
    this.readRows(cells, unparsed, doubts, (row, moment) => vector.set(row, moment));
    return vector;
  }

  protected readText(text: string): Moment | Fault {
    const reading = readDate(text, this.rules.order);
    const member = 'reason' in reading ? membersWithDigits(text).at(0) : undefined;
    return member === undefined ? reading : { ...reading, hint: `in JSON, ${pathSlot(`.${member}`)} reads a member` };
  }
}

function fitsOnlyComma(text: string): boolean {
  return marksThatFit(splitNumber(text)?.digits ?? 'none').join() === 'comma';
}
