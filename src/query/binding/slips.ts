// Expressions that would bind, but are surely not what was meant.
import type { KaggError } from '../../base/errors.js';
import { spelled } from '../../columns/schema.js';
import { readTruth } from '../../scalars/truth-text.js';
import type { Binder } from './binder.js';
import { backticksHint } from './literal.js';
import { errorAt, leavesOfAst, textOf, type Ast } from '../syntax.js';
import { literalText, type Term } from './term.js';

/** `"price"` in quotes is a slip of SQL habit, and `2020 - 2019` one of a table with a column for each year. */
export function refuseNamesAsConstants(term: Term, binder: Binder): void {
  const text = literalText(term);
  if (text !== undefined && binder.isColumn(text)) throw namesAColumn(term.ast, text);
  if (!term.isConstant || binder.isVersion1) return;
  const named = numbersIn(term.ast).find((number) => binder.isColumn(textOf(number)));
  if (named) throw namesAColumn(named, textOf(named));
}

/** SQL takes a name in double quotes where it has odd characters. */
export function refuseQuotedName(ast: Ast, binder: Binder): void {
  if (ast.kind !== 'string' || !textOf(ast).startsWith('"') || !/\p{L}/u.test(ast.text)) return;
  if (spelled(ast.text) === ast.text || !binder.isColumn(ast.text)) return;
  const { reason, hint } = namesAColumn(ast, ast.text).problem;
  throw errorAt(ast, reason, `${hint}; the text itself goes in single quotes`);
}

/** `3-2` is 1, but whoever gives it as a value means two columns, of which the input has `width`. */
export function refusePositionsAsConstants({ ast, isConstant }: Term, width: number): void {
  if (textOf(ast) === '-1')
    throw errorAt(ast, '-1 has no column in it', `positions count from the left, up to ${width}`);
  const numbers = isConstant ? numbersIn(ast) : [];
  const isPosition = (number: Ast): boolean => /^[1-9]\d*$/.test(textOf(number)) && Number(textOf(number)) <= width;
  if (!numbers.some(isPosition)) return;
  const spelling = textOf(ast).replace(/(?<![\w.])[1-9]\d*(?![\w.])/g, (digits) =>
    Number(digits) <= width ? `$${digits}` : digits,
  );
  const hint = `a column by its position is written ${spelling}, in single quotes in a shell; count counts rows`;
  throw errorAt(ast, `${textOf(ast)} has no column in it`, hint);
}

/** In SQL `||` joins texts, and here it is `or`. */
export function refuseJoinedText([first, ...rest]: Term[]): void {
  const between = first.ast.source.slice(first.ast.end, rest[0].ast.start);
  const isText = (term: Term): boolean => term.type === 'text' || (term.kind?.() === 'text' && !term.isTruth?.());
  if (between.includes('||') && [first, ...rest].every(isText))
    throw errorAt(first.ast, '|| joins conditions, and these are texts', 'concat(a, b) joins texts');
}

/** `x = 'a' or 'b'` leaves the second text with nothing to be compared to. */
export function refuseLoneTexts([first, ...rest]: Term[]): void {
  const values = rest.filter((term) => literalText(term) !== undefined);
  if (first.ast.kind !== 'operator' || !['=', '!='].includes(first.ast.name)) return;
  const isOfNumbers = first.ast.args[1].kind === 'number';
  const lone = values.find(
    (term) => readTruth(literalText(term)!) === undefined || (isOfNumbers && term.ast.kind === 'number'),
  );
  if (!lone) return;
  const [subject, ...members] = [...first.ast.args, ...values.map(({ ast }) => ast)].map(textOf);
  const [tested, list] = values.length === rest.length ? [subject, members.join(', ')] : ['x', "'a', 'b'"];
  const hint = `a list is written ${tested} ${first.ast.name === '=' ? 'in' : 'not in'} (${list})`;
  throw errorAt(lone.ast, `${textOf(lone.ast)} is not a condition`, hint);
}

/** Nobody divides or subtracts so, and dates such as `20240131` pass for numbers. */
const NO_ARITHMETIC = /^(?:(?:[0-3]?\d[-/]){2}(?:19|20)\d\d|(?:19|20)\d\d(?:[-/]0\d|\/[01]?\d\/[0-3]?\d))$/;

/** Without its quotes, `3/10/2024` is a division and `2024-02` a difference. */
export function refuseUnquotedDate(sides: Term[]): void {
  const bare = sides.find(({ ast }) => ast.kind === 'operator' && /^\d+([-/]\d+){1,2}$/.test(textOf(ast)));
  const isDated = ({ type, kind, labelForm }: Term): boolean =>
    type === 'date' || labelForm?.example.includes('-') === true || kind?.() === 'date';
  if (!bare) return;
  const text = textOf(bare.ast);
  if (!sides.some(isDated) && !NO_ARITHMETIC.test(text)) return;
  throw errorAt(bare.ast, `${text} is arithmetic here`, `a date goes in quotes: '${text}'`);
}

/** `status in (500-599)` would look for -99. */
export function refuseDashedRange(sides: Term[]): void {
  for (const { ast } of sides) {
    const [, low, high] = /^(\d+)-(\d+)$/.exec(textOf(ast)) ?? [];
    if (Number(low) < Number(high))
      throw errorAt(
        ast,
        `${low}-${high} is arithmetic here`,
        `a range is written between ${low} and ${high}, and a text in quotes`,
      );
  }
}

/** The cells would be refused one by one as no numbers, with no word of the functions for this. */
export function refuseDateDifference([later, earlier]: Term[]): void {
  const isOfDates = (term?: Term): boolean =>
    term?.type === 'date' || (term?.type === 'cell' && term.kind!() === 'date');
  if (!isOfDates(later) || !isOfDates(earlier)) return;
  const pair = `${textOf(earlier.ast)}, ${textOf(later.ast)}`;
  const days = [earlier, later].map((term) => `day(${term.timeKeptOf ?? textOf(term.ast)})`).join(', ');
  const hint = `days(${days}) counts the days of the calendar; days(${pair}) and seconds(${pair}) give the time between them`;
  throw errorAt(later.ast, 'dates are not numbers', hint);
}

/** Beside the column `` `2022` ``, 2021 is the column of the year before. */
export function refuseYearAsNumber(sides: Term[], binder: Binder): void {
  const years = sides.filter(({ ast }) => /^`?(?:19|20)\d\d`?$/.test(textOf(ast)));
  const bare = years.find(({ ast }) => ast.kind === 'number' && binder.isColumn(ast.text));
  if (!bare || years.length < 2) return;
  const { reason, hint } = namesAColumn(bare.ast, textOf(bare.ast)).problem;
  throw errorAt(bare.ast, reason, `${hint}, and the year itself in quotes: '${textOf(bare.ast)}'`);
}

/** Whoever means debits of 100 to 500 may write `between -100 and -500`, which holds for no row. */
export function refuseReversedDebits(bounds: Term[]): void {
  const [from, to] = bounds.map(({ ast }) => textOf(ast));
  if (Number(to) < Number(from) && Number(from) <= 0)
    throw errorAt(
      bounds[0].ast,
      'this range ends before it starts',
      `the lower end comes first: between ${to} and ${from}`,
    );
}

/** In SQL `split` gives an array. Here `length` and `contains` would take the text of each part. */
export function refuseSplitAsArray(name: string, [list, sought]: Term[]): void {
  if (!list.isSplit) return;
  const text = textOf(list.ast);
  const ofList = name === 'length' ? `count(${text}) counts the parts` : `${text} = ${textOf(sought.ast)} picks a part`;
  const hint = `${ofList}, and ${name} of text(${text}) takes the text of each`;
  throw errorAt(list.ast, `${text} is each part in turn, and not an array`, hint);
}

function numbersIn(ast: Ast): Ast[] {
  return leavesOfAst(ast).filter(({ kind }) => kind === 'number');
}

function namesAColumn(ast: Ast, name: string): KaggError {
  const hint = ast.kind === 'number' ? `such a name goes in backticks: \`${name}\`` : backticksHint(name);
  return errorAt(ast, `${textOf(ast)} is a constant here, but it also names a column`, hint);
}

const LISTING_CALLS = ['least', 'greatest', 'coalesce'];

/** `5% + 1` would be a remainder, and `250,000` two values, as would the factor in `round(x * 0,19)`. */
export function refuseWrittenAmount(ast: Ast): void {
  const thousands = ast.kind === 'call' && LISTING_CALLS.includes(ast.name.toLowerCase()) && ast.args.find(endsAmount);
  if (thousands || (textOf(ast) === '000' && followsThousands(ast)))
    throw partedByComma(thousands || ast, 'a number has no thousands marks, as in 250000');
  if (ast.kind !== 'operator') return;
  const [left, right] = ast.args;
  const factor = '*/'.includes(ast.name) && /^[01],0*[1-9]\d*/.exec(ast.source.slice(right.start))?.[0];
  if (factor) throw partedByComma(right, `${factor} is written ${factor.replace(',', '.')}`);
  if (ast.name !== '%') return;
  const last = leavesOfAst(left).at(-1)!;
  if (last.kind === 'number' && /^\d%\s*[+-]/.test(ast.source.slice(last.end - 1)))
    throw errorAt(last, '% takes a remainder', '5% is written 0.05');
}

function followsThousands({ source, start }: Ast): boolean {
  return /(?<![\w.])[1-9]\d{0,2},$/.test(source.slice(0, start));
}

/** In `least(x, 12,500)`, the comma that has no space after it is not like the other. */
function endsAmount(ast: Ast): boolean {
  return /^\d{3}(?:\.\d+)?$/.test(textOf(ast)) && /, +[1-9]\d{0,2},$/.test(ast.source.slice(0, ast.start));
}

function partedByComma(ast: Ast, spelling: string): Error {
  return errorAt(ast, 'a comma parts two values', `${spelling}; for two values, put a space after the comma`);
}
