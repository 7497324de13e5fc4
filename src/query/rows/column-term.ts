import type { ColumnExpr } from '../../columns/input-expr.js';
import { call, type Expr } from '../expr.js';
import { readingOf, type Origin } from '../binding/origin.js';
import type { RowScope } from '../binding/row-binder.js';
import type { Ast } from '../syntax.js';
import { cast, inZone, type Term, type Want } from '../binding/term.js';
import type { NamedColumn } from './catalog.js';

/** A column as a term. The input reads its own columns; the cells of a list or a table are text, to be cast. */
export function columnTerm(source: NamedColumn, ast: Ast, label: string, scope: RowScope): Term {
  const { schema, column, leaf } = source;
  const { zone, isForKeys, isVersion1 } = scope;
  const cells: Expr = leaf ?? { op: 'column', type: 'text', column, markers: 'none' };
  const origin: Origin = {
    column: leaf ? undefined : column,
    cells,
    rules: (type) => schema.rules(column, type),
    zone,
  };
  const text = (markers: ColumnExpr['markers']): Expr => {
    if (!leaf) return { op: 'column', type: 'text', column, markers };
    if (markers === 'none') return leaf;
    return { ...call(markers === 'all' ? 'unmarked' : 'unmarked text', 'text', leaf), ...readingOf(origin, 'text') };
  };
  const as = (want: Want): Expr => {
    if (want === 'number' || want === 'date')
      return leaf ? cast(ast, leaf, want, origin) : inZone({ op: 'column', type: want, column }, zone);
    if (want === 'condition') return call('to condition', 'condition', text('all'));
    if (want === 'any' && schema.kind(column) !== 'text') return text('all');
    const heedsNA = (): boolean => want === 'any' && !isVersion1 && origin.rules('text').markers !== undefined;
    return text(isForKeys && !heedsNA() ? 'none' : 'given');
  };
  const lastStep = column.path?.at(-1);
  const isPart = typeof lastStep === 'object' && lastStep.separator !== undefined;
  const mayNest = (schema.isOpen || lastStep !== undefined) && !isPart && !isVersion1;
  const questions = { kind: () => schema.kind(column), isTruth: () => schema.isTruth(column) };
  const isBoolean = (): boolean => schema.holdsJson(column) && schema.isTruth(column);
  const spellsArrays = (): boolean => !isVersion1 && schema.holdsJson(column) && !schema.isTruth(column);
  return { ast, type: 'cell', ...questions, isBoolean, spellsArrays, origin, mayNest, source, label, as };
}
