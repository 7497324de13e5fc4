// `--having` and `--sort` may name the columns that a pivot makes. Those are bound once the pivot's values are known.
import { usageError } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import type { Heading } from '../../columns/grid.js';
import type { Kind } from '../../columns/schema.js';
import type { ValueType } from '../../columns/vector.js';
import type { ReadingRules, RuledType } from '../../scalars/reading-rules.js';
import type { Expr } from '../expr.js';
import { keyTerm } from '../binding/key-term.js';
import { OutputBinder } from '../binding/output-binder.js';
import type { Shaping } from '../query.js';
import { nameAst } from '../binding/row-binder.js';
import { fixed, onClock, orderingOf, type Ordering, type Term } from '../binding/term.js';
import type { Refinement } from './plan.js';

/** What binding must know of an output, as plain data. */
export interface Traits extends Pick<Term, 'type'> {
  ordering: Ordering;
  /** The type of its column in the result. */
  held: ValueType;
  isKey: boolean;
  kind?: Kind;
  isTruth?: boolean;
  rules?: Record<RuledType, ReadingRules>;
}

export interface Later {
  shaping: Pick<Shaping, 'having' | 'sort'>;
  outputs: Traits[];
  zone?: string;
  isCaseless?: boolean;
}

export function traitsOf(term: Term, output: Expr): Traits {
  const { type, kind, isTruth, origin } = term;
  const isKey = output.op === 'key';
  const rules =
    isKey && origin
      ? { number: origin.rules('number'), date: origin.rules('date'), text: origin.rules('text') }
      : undefined;
  return { type, held: output.type, isKey, kind: kind?.(), isTruth: isTruth?.(), ordering: orderingOf(term), rules };
}

/** `sources` has the output from which each column came. */
export function bindPivoted(later: Later, headings: Heading[], sources: number[]): Refinement & { outputs: Expr[] } {
  const { zone, isCaseless } = later;
  const binder = new OutputBinder(zone);
  const outputs = headings.map(({ name }, index) => {
    const { type, held, isKey, kind = 'text', isTruth = false, ordering, rules } = later.outputs[sources[index]];
    const column: Expr = { op: isKey ? 'key' : 'cell', type: held, index };
    const origin = rules && { zone, rules: (read: RuledType) => rules[read] };
    const term = fixed(nameAst(name), column, { type, kind: () => kind, isTruth: () => isTruth, ...ordering, origin });
    binder.define(name, isKey ? keyTerm(term, column, false) : onClock(term, term.clockZone));
    return column;
  });
  const { having, sort } = binder.refinement(later.shaping);
  return { having, sort: sort.map((key) => ({ ...key, isCaseless })), outputs };
}

/** `names` were taken for outputs whose own have another case, before the pivot's columns were known. */
export function refuseRivals(names: string[], headings: Heading[]): void {
  const rival = headings.find(({ name }) => names.includes(name));
  if (!rival) return;
  const hint = 'write the output in its own case to mean it, or rename it with as NAME to mean the column';
  throw usageError(`${quoted(rival.name)} may mean an output or a column that --pivot makes`, hint);
}
