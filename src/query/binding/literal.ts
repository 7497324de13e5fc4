// Numbers, strings and truth values that are written in a query.
import { spelled } from '../../columns/schema.js';
import { readDate, readIsoDate, splitDate } from '../../scalars/date-text.js';
import { isoText } from '../../scalars/dates.js';
import { readNumber } from '../../scalars/number-text.js';
import { readersOf } from '../../scalars/quantities.js';
import { readTruth } from '../../scalars/truth-text.js';
import { constant, type Expr } from '../expr.js';
import type { Origin } from './origin.js';
import { errorAt, textOf, type Ast, type AstOf } from '../syntax.js';
import { inZone, type Term, type Want } from './term.js';

type LiteralAst = AstOf<'number' | 'string'>;

const PERIODS: [RegExp, string][] = [
  [/^\d{4}$/, 'year'],
  [/^\d{4}-Q\d$/, 'quarter'],
  [/^\d{4}-\d\d$/, 'month'],
  [/^\d{4}-W\d\d$/, 'week'],
];

/** A date in it has the order of day and month of `neighbour`, the column that it stands beside. */
export function literal(ast: LiteralAst, zone?: string, neighbour?: Origin): Term {
  const type = ast.kind === 'number' ? 'number' : 'text';
  const as = (want: Want): Expr => {
    const wanted = want === 'any' ? type : want;
    if (wanted === 'text') return constant('text', ast.text.normalize('NFC'));
    if (wanted === 'date') return inZone(dateConstant(ast, neighbour), zone);
    return wanted === 'number' ? numberConstant(ast) : truthConstant(ast);
  };
  return { ast, type, isConstant: true, as };
}

export function truthLiteral(ast: Ast, word: string): Term {
  const { as } = literal({ ...ast, kind: 'string', text: word });
  return { ast, type: 'condition', isConstant: true, as: (want) => as(want === 'any' ? 'condition' : want) };
}

/** The terms, with each string among them read as the first column among them is. */
export function amongColumns(terms: Term[], zone?: string): Term[] {
  const origin = terms.map((term) => term.origin ?? term.dateOrigin).find(Boolean);
  return terms.map((term) => (origin && term.ast.kind === 'string' ? literal(term.ast, zone, origin) : term));
}

export function backticksHint(name: string): string {
  return `quotes make text, and a column goes in backticks: \`${spelled(name).replace(/^`|`$/g, '')}\``;
}

function numberConstant(ast: LiteralAst): Expr {
  const number = readNumber(ast.text, 'unsettled');
  if ('value' in number) return constant('number', number.value.toString());
  if (ast.kind === 'number') throw errorAt(ast, number.reason);
  const readings = readersOf(ast.text).map(
    (reader) => `${reader}(${textOf(ast)}) is one${reader === 'bytes' ? ', with 1,024 to the K' : ''}`,
  );
  const hint = /^[\d.,]+ ?%?$/.test(ast.text)
    ? 'a number is written as 1200.5, and 10% as the column has it: 0.1 or 10'
    : readings.join(', and ') || backticksHint(ast.text);
  throw errorAt(ast, `${textOf(ast)} is not a number`, hint);
}

function truthConstant(ast: LiteralAst): Expr {
  const truth = readTruth(ast.text);
  if (truth === undefined) throw errorAt(ast, `${textOf(ast)} is not a condition`, backticksHint(ast.text));
  return constant('condition', String(truth));
}

function dateConstant(ast: LiteralAst, neighbour: Origin | undefined): Expr {
  const { text } = ast;
  if (readIsoDate(text)) return constant('date', text);
  const iso = "a date is written '2024-03-01'";
  const period = PERIODS.find(([form]) => form.test(text))?.[1];
  if (period) throw errorAt(ast, `${textOf(ast)} is not a date`, `${iso}; a ${period} is compared with ${period}(x)`);
  if (/^\d\d?:\d\d/.test(text))
    throw errorAt(ast, `${textOf(ast)} is not a date`, `${iso}; hour_of_day(x) is a time's hour, from 0 to 23`);
  if (!splitDate(text)) throw errorAt(ast, `${textOf(ast)} is not a date`, `${iso}; ${backticksHint(text)}`);
  const moment = readDate(text, neighbour?.rules('date').order);
  const byFlag = neighbour && 'hint' in moment && moment.hint?.includes('--dates') ? `${moment.hint}; ` : '';
  if ('reason' in moment) throw errorAt(ast, moment.reason, `${byFlag}${iso}, and text(x) compares as text`);
  return constant('date', isoText(moment));
}
