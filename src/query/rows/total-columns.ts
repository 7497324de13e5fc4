// A total or a share over `--unpivot` adds the columns up, and would count twice what one of them restates.
import { usageError } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import type { Field } from '../binding/fields.js';
import { leavesOf, partsOfExpr, type Expr } from '../expr.js';
import type { Call, Plan } from '../plan.js';

const BARE_TOTAL = /^\s*\(?(?:grand )?totals?\)?\s*$/i;
const OPENS_AS_TOTAL = /^\s*(?:grand )?totals?\b/i;

export function refuseTotalAmong(columns: Field[], plan: Plan, hasTotals: boolean): void {
  const total = totalAmong(columns.map(({ name }) => name));
  if (total === undefined || speaksOfTotal(plan.where)) return;
  const takesIt = ({ where }: Call): boolean => !speaksOfTotal(where);
  const isInTotals = hasTotals && plan.calls.some((call) => call.aggregate === 'sum' && takesIt(call));
  const isInShare = sharedAcrossColumns(plan).some((call) => ['sum', 'mean'].includes(call.aggregate) && takesIt(call));
  if (!isInTotals && !isInShare) return;
  const hint = `--value picks the other columns; as NAME gives this one another name, if it is no total`;
  throw usageError(`${isInTotals ? '--totals' : 'share'} would add the column ${quoted(total)} to the others`, hint);
}

/** Of `Total cases` and `Total deaths`, neither restates the other. */
function totalAmong(names: string[]): string | undefined {
  if (names.length < 2) return undefined;
  const likely = names.filter((name) => OPENS_AS_TOTAL.test(name));
  return names.find((name) => BARE_TOTAL.test(name)) ?? (likely.length === 1 ? likely[0] : undefined);
}

/** Such a condition is taken to deal with it. The names that it tests are constants too, and do not count. */
function speaksOfTotal(condition: Expr | undefined): boolean {
  const spells = (part: Expr): boolean =>
    part.op === 'call' && part.args.some((arg) => arg.op === 'constant' && /total/i.test(arg.text));
  return condition !== undefined && partsOfExpr(condition).some(spells);
}

function sharedAcrossColumns({ derived, keys, calls }: Plan): Call[] {
  return derived
    .filter((item) => item.kind === 'share' && item.keys.every((key) => keys[key].op !== 'unpivoted'))
    .flatMap(({ expr }) => leavesOf(expr))
    .flatMap((leaf) => (leaf.op === 'answer' ? calls[leaf.index] : []));
}
