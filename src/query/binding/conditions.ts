// What each `--where` does to the keys that have no matching row.
import { allOf, type Expr } from '../expr.js';
import type { Plan } from '../plan.js';
import type { Query } from '../query.js';
import type { RowBinder } from './row-binder.js';
import { leavesOfAst, parseExpression, type Ast } from '../syntax.js';

export function parseConditions({ where = [] }: Query): Ast[] {
  return [where].flat().map(parseExpression);
}

/** A `--where` picks rows, unless it is Spark's conditional combiner: one that tests nothing but `value`. */
export function bindConditions(query: Query, rows: RowBinder): Pick<Plan, 'where' | 'condition'> {
  const mayKeepKeys = !query.dropEmpty && !query.top && ((query.key ?? []).length > 0 || query.unpivot !== undefined);
  const keepsKeys = (ast: Ast): boolean => mayKeepKeys && (query.keepEmpty || rows.isVersion1 || testsOnlyValue(ast));
  const all = (asts: Ast[]): Expr | undefined => allOf(asts.map((ast) => rows.condition(ast)));
  const asts = parseConditions(query);
  return { where: all(asts.filter((ast) => !keepsKeys(ast))), condition: all(asts.filter(keepsKeys)) };
}

function testsOnlyValue(ast: Ast): boolean {
  const variables = leavesOfAst(ast).filter(
    (leaf) => leaf.kind === 'call' || (leaf.kind === 'name' && !/^(true|false)$/i.test(leaf.name)),
  );
  return variables.every((leaf) => leaf.kind === 'name' && leaf.name === 'value' && !leaf.isQuoted);
}
