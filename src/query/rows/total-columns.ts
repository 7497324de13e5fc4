// A total or a share over `--unpivot` adds the columns up, and would count twice what one of them restates.
import { usageError } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { Texts } from '../../columns/texts/texts.js';
import { TRUE, type Truths } from '../../columns/truths.js';
import { withScratch } from '../../kernel/scratch.js';
import { readCalendarName } from '../../scalars/calendar-names.js';
import type { Field } from '../binding/fields.js';
import { Evaluator } from '../evaluator.js';
import { Scope } from '../scope.js';
import { conjunctsOf, leavesOf, type Expr } from '../expr.js';
import type { Call, Plan } from '../plan.js';

const BARE_TOTAL = /^\s*\(?(?:grand )?totals?\)?\s*$/i;
const OPENS_AS_TOTAL = /^\s*(?:grand )?totals?\b/i;
const LONGER_PERIOD = /^(?:\d{4}[- ]?)?(?:q[1-4]|h[12]|ytd|fy|full year)(?:[- ]?\d{2,4})?$/i;

export function refuseTotalAmong(columns: Field[], plan: Plan, hasTotals: boolean): void {
  const total = totalAmong(columns.map(({ name }) => name));
  if (total === undefined) return;
  const takesIt = ({ where }: Call): boolean =>
    ![plan.where, plan.condition, where].some((test) => leavesOut(total, test, plan.ignoresCase));
  const isInTotals = hasTotals && plan.calls.some((call) => call.aggregate === 'sum' && takesIt(call));
  const isInShare = sharedAcrossColumns(plan).some((call) => ['sum', 'mean'].includes(call.aggregate) && takesIt(call));
  if (!isInTotals && !isInShare) return;
  const hint = `--value picks the other columns; as NAME gives this one another name, if it is no total`;
  throw usageError(`${isInTotals ? '--totals' : 'share'} would add the column ${quoted(total)} to the others`, hint);
}

/** Of `Total cases` and `Total deaths`, neither restates the other. */
function totalAmong(names: string[]): string | undefined {
  if (names.length < 2) return undefined;
  const plain = names.filter((name) => OPENS_AS_TOTAL.test(name));
  const likely = plain.length > 0 ? plain : names.filter((name) => OPENS_AS_TOTAL.test(inWords(name)));
  return names.find((name) => BARE_TOTAL.test(name)) ?? (likely.length === 1 ? likely[0] : periodAmongMonths(names));
}

function periodAmongMonths(names: string[]): string | undefined {
  const months = names.filter((name) => readCalendarName(name)?.form.startsWith('month'));
  return months.length > 1 ? names.find((name) => LONGER_PERIOD.test(name)) : undefined;
}

/** The last step of a path such as `usage.total_tokens` or `usage.totalTokens`, with spaces. */
function inWords(name: string): string {
  return name.replace(/^(?:\w+\.)+(?=\w)/, '').replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ');
}

/** Whether a condition, or a part that it needs, tests nothing but the columns' names and fails for this one. */
function leavesOut(name: string, condition: Expr | undefined, ignoresCase: boolean): boolean {
  const fails = (test: Expr): boolean => {
    const node = new Evaluator(ignoresCase).compile(test);
    return new Scope({ length: 1, read: () => Texts.of([name]) }).value<Truths>(node).values[0] !== TRUE;
  };
  return conjunctsOf(condition).some((test) => leavesOf(test).every(isOfNames) && withScratch(() => fails(test)));
}

function isOfNames(leaf: Expr): boolean {
  return leaf.op === 'constant' || (leaf.op === 'unpivoted' && leaf.choices.every(({ op }) => op === 'constant'));
}

function sharedAcrossColumns({ derived, keys, calls }: Plan): Call[] {
  return derived
    .filter((item) => item.kind === 'share' && item.keys.every((key) => keys[key].op !== 'unpivoted'))
    .flatMap(({ expr }) => leavesOf(expr))
    .flatMap((leaf) => (leaf.op === 'answer' ? calls[leaf.index] : []));
}
