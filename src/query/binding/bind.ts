// Binds a query to the schema of its first input.
import type { Registry } from '../../aggregates/registry.js';
import { usageError } from '../../base/errors.js';
import type { Schema } from '../../columns/schema.js';
import { quoted } from '../../base/wording.js';
import { checkZone } from '../../scalars/zone.js';
import { orderedType } from './aggregate-arguments.js';
import { bindConditions, parseConditions } from './conditions.js';
import type { Expr } from '../expr.js';
import type { Field } from './fields.js';
import { GroupBinder } from './group-binder.js';
import { keyTerm } from './key-term.js';
import { keyExpr } from './keys.js';
import type { OutputBinder } from './output-binder.js';
import { bindOutputs, parseAggregates, type NamedTerm } from './outputs.js';
import type { Output, Plan } from '../plan.js';
import type { Query, Shaping } from '../query.js';
import { bindShaping, windowKey } from '../result/shaping-binder.js';
import { nameAst, type RowScope } from './row-binder.js';
import { Catalog } from '../rows/catalog.js';
import { bindLookups, onListsOf } from '../rows/lookups.js';
import { withRowSteps } from '../rows/row-steps.js';
import { bindShape, type RowShape } from '../rows/shape.js';
import { refuseTotalAmong } from '../rows/total-columns.js';
import { TopBinder } from './top-binder.js';

/** Refuses what can be known to be wrong before any input is opened, which might wait for ever. */
export function checkQuery(query: Query, registry: Registry): void {
  if (!query.top) parseAggregates(query.aggregates, registry);
  parseConditions(query);
  onListsOf(query);
  if (query.keepEmpty && query.dropEmpty) throw usageError('--keep-empty and --drop-empty contradict each other');
  if (query.tz !== undefined) checkZone(query.tz);
}

export function bindQuery(
  query: Query & Shaping,
  schema: Schema,
  registry: Registry,
  notify: (notice: string) => void,
): Plan {
  const scope: RowScope = { catalog: new Catalog(schema), registry, zone: query.tz, isVersion1: query.isVersion1 };
  const { catalog, matches } = bindLookups(query, scope);
  const shape = bindShape(query, { ...scope, catalog }, notify);
  const plan = bindCombining(query, shape, notify);
  refuseTotalAmong(shape.unpivoted, plan, query.totals ?? false);
  return { ...withRowSteps(plan, matches), lent: [...catalog.lent.values()] };
}

function bindCombining(
  query: Query & Shaping,
  { keys, pivot, tuple, rows }: RowShape,
  notify: (notice: string) => void,
): Plan {
  const common = {
    keys: keys.map(({ term }) => keyExpr(term)),
    ...bindConditions(query, rows),
    ignoresCase: query.ignoreCase ?? false,
  };
  if (query.top) {
    const binder = new TopBinder(rows);
    const { name, term } = tuple.value(nameAst('--value'));
    const top = { ...query.top, by: term.as(orderedType(term, false)), cells: binder.cells };
    const outputs = binder.outputs(keys.flatMap(({ term }) => term.source ?? []));
    return {
      ...common,
      tuple: [name],
      calls: [],
      derived: [],
      top,
      outputs,
      ...binder.refinement(query),
    };
  }

  const keyNames = keys.map(({ name }) => name);
  const keyed = { keys: common.keys, pivot, tableKeys: rows.scope.catalog.tableKeys };
  const binder = new GroupBinder(rows, tuple, keyNames, windowKey(keyed));
  const keyOutputs = keys.map((field, index) => keyOutput(field, index, binder));
  const answers = bindOutputs(parseAggregates(query.aggregates, rows.scope.registry), binder, tuple);
  const outputs = [...keyOutputs, ...answers.map((answer) => answerOutput(answer, binder))];
  refuseTwins(outputs);
  const leftOut = tuple.notice();
  if (leftOut) notify(leftOut);
  return {
    ...common,
    ...bindShaping(query, binder, { ...keyed, outputs }),
    tuple: tuple.given.map(({ name }) => name),
    calls: binder.calls,
    derived: binder.derived,
    outputs,
  };
}

function keyOutput({ name, term }: Field, index: number, binder: OutputBinder): Output {
  const expr: Expr = { op: 'key', type: 'text', index };
  binder.define(name, keyTerm(term, expr, binder.isVersion1));
  return { name, expr, role: 'key' };
}

function answerOutput({ name, term }: NamedTerm, binder: GroupBinder): Output {
  const expr = term.as('any');
  const call = expr.op === 'answer' ? binder.calls[expr.index] : undefined;
  if (term.isCount) return { name, expr, role: 'count' };
  const isCustom = call !== undefined && binder.aggregate(call.aggregate).returns === 'custom';
  return { name, expr, role: expr.type === 'number' || isCustom || term.mayBeMeasure ? 'number' : 'other' };
}

function refuseTwins(outputs: Output[]): void {
  const seen = new Set<string>();
  for (const { name } of outputs) {
    if (seen.has(name)) throw usageError(`two outputs are named ${quoted(name)}`, 'rename one with as NAME');
    seen.add(name);
  }
}
