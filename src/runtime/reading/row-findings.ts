// What the row operators found, once all rows have been read.
import { counted, quoted } from '../../base/wording.js';
import type { Findings } from '../../formats/findings.js';
import { elementText, exprText } from '../../query/expr-text.js';
import { partsOfExpr } from '../../query/expr.js';
import { rowExprsOf, type Plan } from '../../query/plan.js';

export function unmatchedNotices({ unmatched }: Findings, tables: readonly string[] = []): string[] {
  return tables.flatMap((path, table) => {
    const found = unmatched.find((each) => each.table === table);
    if (!found) return [];
    const key = found.key.map(quoted).join(', ');
    return `${counted(found.count, 'row has', 'rows have')} no match in ${path}; the first has the key ${key}`;
  });
}

/** The members that a plan reads in the elements of a list, where there were elements and none had them. */
export function unseenMembers(plan: Plan, seen: ReadonlySet<string>): string[] {
  const members = rowExprsOf(plan)
    .flatMap(partsOfExpr)
    .filter((part) => part.op === 'element');
  return members
    .filter(({ list, path }) => path.length > 0 && seen.has(elementText(list)))
    .map(exprText)
    .filter((name) => !seen.has(name));
}
