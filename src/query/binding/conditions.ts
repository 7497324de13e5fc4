// What each `--where` does to the keys that have no matching row.
import { allOf, type Expr } from '../expr.js';
import type { Plan } from '../plan.js';
import type { Query } from '../query.js';
import type { RowBinder } from './row-binder.js';
import { leavesOfAst, parseExpression, type Ast } from '../syntax.js';

export function parseConditions({ where = [] }: Query): Ast[] {
  return [where].flat().map(parseExpression);
}

export function bindConditions(query: Query, rows: RowBinder): Pick<Plan, 'where' | 'condition'> {
  const all = (asts: Ast[]): Expr | undefined => allOf(asts.map((ast) => rows.condition(ast)));
  const asts = parseConditions(query);
  const keeping = asts.filter((ast) => keepsKeys(query, ast));
  return { where: all(asts.filter((ast) => !keeping.includes(ast))), condition: all(keeping) };
}

/** The tests, as far as `and` joins them, without which a row leaves no trace in the result. */
export function pickingTests(query: Query): Ast[] {
  const partsOf = (ast: Ast): Ast[] =>
    ast.kind === 'operator' && ast.name === 'and' ? ast.args.flatMap(partsOf) : [ast];
  return parseConditions(query)
    .filter((ast) => !keepsKeys(query, ast))
    .flatMap(partsOf);
}

/** A `--where` picks rows, unless it is Spark's conditional combiner: one that tests nothing but `value`. */
function keepsKeys(query: Query, ast: Ast): boolean {
  const mayKeepKeys = !query.dropEmpty && !query.top && ((query.key ?? []).length > 0 || query.unpivot !== undefined);
  return mayKeepKeys && (query.keepEmpty || query.isVersion1 || testsOnlyValue(ast));
}

function testsOnlyValue(ast: Ast): boolean {
  const variables = leavesOfAst(ast).filter(
    (leaf) => leaf.kind === 'call' || (leaf.kind === 'name' && !/^(true|false)$/i.test(leaf.name)),
  );
  return variables.every((leaf) => leaf.kind === 'name' && leaf.name === 'value' && !leaf.isQuoted);
}
