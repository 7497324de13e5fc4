// How a comparison changes the reading of its cells. `exprs` are its `terms` as they are read elsewhere.
import { TEXT_MARKERS } from '../../scalars/markers.js';
import { call, constant, type Expr } from '../expr.js';
import { textOf } from '../syntax.js';
import { literalText, type Term } from './term.js';

/** A marker that a test spells out, as `x = '#N/A'` does, is a text to it. The others stay missing. */
export function withSpeltMarkers(exprs: Expr[], terms: Term[]): Expr[] {
  const markers = terms.find(({ origin }) => origin)?.origin!.rules('text').markers ?? TEXT_MARKERS;
  const spelt = new Set(terms.map((term) => literalText(term)?.toLowerCase()));
  const others = markers.filter((marker) => !spelt.has(marker.toLowerCase()));
  return others.length < markers.length ? exprs.map((expr) => withOnlyMarkers(expr, others)) : exprs;
}

function withOnlyMarkers(expr: Expr, markers: string[]): Expr {
  if (expr.op === 'call' && expr.name === 'unmarked text') return { ...expr, rules: { markers } };
  if (expr.op === 'call') return { ...expr, args: expr.args.map((arg) => withOnlyMarkers(arg, markers)) };
  if (expr.op !== 'column' || expr.markers !== 'given') return expr;
  return { ...call('unmarked text', 'text', { ...expr, markers: 'none' }), rules: { markers } };
}

/** Beside cells such as `$12`, `amount > $5` may mean five dollars. */
export function withoutDollars(exprs: Expr[], terms: Term[]): Expr[] {
  const isPosition = ({ ast }: Term): boolean => /^\$\d+$/.test(textOf(ast));
  const position = terms.find((term) => term.source && isPosition(term));
  const at = terms.findIndex((term) => term.source && !isPosition(term));
  if (!position || at < 0) return exprs;
  const cells = [terms[at].as('text'), position.as('text')];
  return exprs.with(at, call('to no dollars', 'number', exprs[at], ...cells, constant('text', textOf(position.ast))));
}
