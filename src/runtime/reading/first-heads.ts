// What the first inputs' heads say about all of a run's inputs, once its query is bound to them.
import { KaggError, unlessRefused, usageError } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { spelled } from '../../columns/schema.js';
import type { Head, QueryUse } from '../../formats/contract.js';
import { bindAlike } from '../../formats/conventions.js';
import { refuseCrossedArrays } from '../../formats/crossed-arrays.js';
import { partsOfExpr, type Expr } from '../../query/expr.js';
import { columnsRead, rowExprsOf, type Plan } from '../../query/plan.js';
import { elementMembers } from '../../query/rows/element-members.js';
import { countsRows, readsFileNames, selectingColumns } from '../../query/use.js';
import type { Provenance } from '../combined.js';
import type { Binding } from './binding.js';
import type { Session } from './session.js';

/** A member and a cell may share a shorter name by chance. */
const SHORTEST_VALUE = 3;

/** `names` are those that binding looked at, and `earlier` the inputs of a saved state. `describe` is no query. */
export function bindingOf(
  { request, inputs, listener }: Session,
  plan: Plan,
  heads: Head[],
  { names, earlier, isQuery }: { names: readonly string[]; earlier?: Provenance; isQuery: boolean },
): Binding {
  const [first] = heads;
  const hasOthers = inputs.paths.length > 1;
  const hasTable = heads.some(({ isOpen }) => !isOpen);
  const readings = columnsRead(plan);
  const readNames = readings.map(({ column }) => column.name);
  if (isQuery) refuseCrossedArrays(heads, readNames);
  if (isQuery && first.isOpen) refuseValuesAsMembers(plan, first);
  const shownBy = (head: Head): Binding['common'] =>
    unlessRefused(() => bindAlike(head, readings, []).conventions) ?? [];
  const useOf = (): QueryUse => ({
    selecting: selectingColumns(plan),
    countsRows: countsRows(plan),
    skipsBadRows: request.skipBad === true || request.rejects !== undefined,
    first:
      hasOthers && !first.isOpen
        ? { name: first.input.name, names: first.names(), isEchoed: isEchoed(heads) }
        : undefined,
  });
  const describes = (listener.describe ?? listener.explain) !== undefined;
  return {
    readings,
    elementMembers: elementMembers(plan),
    use: isQuery ? useOf() : undefined,
    lent: plan.lent ?? [],
    common: [...(earlier?.conventions ?? []), ...(hasOthers ? heads.flatMap(shownBy) : [])],
    names: hasOthers ? names : [],
    hasTable,
    describes,
    mayJoin: !hasTable && names.length === 0 && !describes && request.decimal !== 'comma' && !readsFileNames(plan),
  };
}

/** Those of each call of these operations that a plan makes on rows. */
function argumentsOf(plan: Plan, names: readonly string[]): Expr[][] {
  const parts = rowExprsOf(plan).flatMap(partsOfExpr);
  return parts.flatMap((expr) => (expr.op === 'call' && names.includes(expr.name) ? [expr.args] : []));
}

/** In a log, `level = error` is a slip of the quotes, even where some records have a member `error`. */
function refuseValuesAsMembers(plan: Plan, head: Head): void {
  for (const args of argumentsOf(plan, ['=', '!='])) {
    const [left, right] = args.map((arg) => (arg.op === 'call' && arg.name === 'to scalar' ? arg.args[0] : arg));
    if (left.op !== 'column' || right.op !== 'column') continue;
    const { name } = right.column;
    if (name.length < SHORTEST_VALUE || !head.hasCell(left.column, name)) continue;
    const hint = `text goes in quotes that the shell keeps, as in "x = '${name}'"; text(${spelled(name)}) is the member`;
    throw usageError(`${quoted(name)} names a member, but is also a value of ${quoted(left.column.name)}`, hint);
  }
}

/** Whether the first input is one row alone, which another has above its rows. */
function isEchoed([first, ...others]: Head[]): boolean {
  const hasRows = ({ body }: Head): boolean => body.start !== body.end;
  return !hasRows(first) && others.some((head) => hasRows(head) && head.names().join() === first.names().join());
}

export function noticesOfNA(plan: Plan, head: Head): string[] {
  const given = [...plan.calls.map(({ args }) => args), ...argumentsOf(plan, ['is missing'])].flat();
  const withNA = given
    .filter((arg) => arg.op === 'column')
    .filter(({ markers, column }) => markers === 'given' && head.hasCell(column, 'NA'));
  return [...new Set(withNA.map(({ column }) => column.name))].map(
    (name) => `column ${quoted(name)} is text, so NA in it counts as a value; --na NA makes it missing`,
  );
}

/** A refusal that may come of how the first input was read, or of which it is, says so before its own hint. */
export function withAdviceOn({ input, isOpen, otherReading }: Head, hasOthers: boolean, error: unknown): unknown {
  if (!(error instanceof KaggError)) return error;
  const { kind, reason, hint } = error.problem;
  const mayBeStray = hasOthers && !isOpen && reason.startsWith('unknown column');
  const mayBeMisread = kind === 'data' || reason.includes('column');
  const advice = mayBeStray ? `the first input is ${input.name}` : mayBeMisread ? otherReading : undefined;
  if (advice === undefined || hint?.includes(advice)) return error;
  return new KaggError({ ...error.problem, hint: hint ? `${advice}; ${hint}` : advice });
}
