// Tests of one subject that are worked out together.
import { call, signatureOf, type CallExpr, type Expr } from '../expr.js';

/** `and` or `or`, in which a run such as `x = 1 or x = 2` is one look-up. */
export function connected(name: 'and' | 'or', tests: Expr[]): Expr {
  const runs: { subject?: string; tests: Expr[] }[] = [];
  for (const test of tests) {
    const subject = isAgainstConstant(test, name === 'or' ? '=' : '!=') ? signatureOf(test.args[0]) : undefined;
    if (subject !== undefined && subject === runs.at(-1)?.subject) runs.at(-1)!.tests.push(test);
    else runs.push({ subject, tests: [test] });
  }
  const args = runs.map((run) => {
    if (run.tests.length === 1) return run.tests[0];
    const sides = (run.tests as CallExpr[]).map((test) => test.args);
    const lookUp = { ...call('in', 'condition'), args: [sides[0][0], ...sides.map(([, member]) => member)] };
    return name === 'or' ? lookUp : call('not', 'condition', lookUp);
  });
  return args.length === 1 ? args[0] : { ...call(name, 'condition'), args };
}

/** `x >= a and x <= b`, with `x` in it once. Twice would double the expression at each level that it is nested to. */
export function within(from: Expr, upTo: Expr): Expr {
  if (from.op !== 'call' || upTo.op !== 'call' || signatureOf(from.args[0]) !== signatureOf(upTo.args[0]))
    return call('and', 'condition', from, upTo);
  return { ...call('between', 'condition', ...from.args, upTo.args[1]), watched: from.watched ?? upTo.watched };
}

function isAgainstConstant(test: Expr, operator: string): test is CallExpr {
  if (test.op !== 'call' || test.name !== operator) return false;
  const other = test.args[1];
  return (other.op === 'call' && other.name === 'in zone' ? other.args[0] : other).op === 'constant';
}
