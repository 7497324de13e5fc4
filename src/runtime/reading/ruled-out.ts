// A file is not read if its folders, such as `day=01`, fail a test of the query.
import type { ColumnExpr } from '../../columns/input-expr.js';
import { columnKey } from '../../columns/schema.js';
import { TRUE, type Truths } from '../../columns/truths.js';
import { rulesIn } from '../../formats/column-reader.js';
import type { Head } from '../../formats/contract.js';
import { noFindings, type Findings } from '../../formats/findings.js';
import { FolderReader } from '../../formats/folder-columns.js';
import { withScratch } from '../../kernel/scratch.js';
import { Evaluator } from '../../query/evaluator.js';
import { columnsOf, conjunctsOf, partsOfExpr, type Expr } from '../../query/expr.js';
import type { Plan } from '../../query/plan.js';
import { Scope } from '../../query/scope.js';
import type { Binding } from './binding.js';

/** If the file is ruled out: all that is found in it, which is the columns that its head has. */
export function ruledOut(head: Head, plan: Plan, { readings }: Binding): Findings | undefined {
  const names = head.folderNames;
  const tests = names ? conjunctsOf(plan.where).filter((test) => readsOnly(names, test)) : [];
  if (tests.length === 0 || !withScratch(() => failsOne(head, tests, plan.ignoresCase))) return undefined;
  const seen = readings.map(({ column }) => column).filter(({ name }) => !head.isOpen || head.has(name));
  return { ...noFindings(), seen: seen.map(columnKey) };
}

function readsOnly(names: readonly string[], test: Expr): boolean {
  const isPlain = partsOfExpr(test).every(({ op }) => op === 'call' || op === 'constant' || op === 'column');
  return isPlain && columnsOf(test).every(({ column }) => names.includes(column.name));
}

/** A folder's name that cannot be read is left for the rows to be refused by. */
function failsOne(head: Head, tests: Expr[], ignoresCase: boolean): boolean {
  const input = head.bind(tests.flatMap(columnsOf));
  const folders = new FolderReader(input);
  const evaluator = new Evaluator(ignoresCase, (column) => rulesIn(input, column));
  const scope = new Scope<ColumnExpr>({ length: 1, read: (leaf, doubts) => folders.read(leaf, 1, doubts)! });
  for (const test of tests) {
    const { value, doubts } = scope.outcome<Truths>(evaluator.compile(test));
    if (doubts.length > 0) return false;
    if (value.values[0] !== TRUE) return true;
  }
  return false;
}
