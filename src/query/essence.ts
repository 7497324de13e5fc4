import type { Expr, SlotExpr } from './expr.js';
import type { Plan } from './plan.js';

/** These give their first argument's value. They only refuse rows, respell or mark a number, or tell a repeated hour's passes apart. */
const TRANSPARENT = new Set([
  'to scalar',
  'to one mark',
  'to no code',
  'to no time',
  'to same as days',
  'to number cell',
  'to own point',
  'to whole sum',
  'to known members',
  'same spelling',
  'to plain digits',
  'with offset',
  'in clock order',
  'as label',
]);

/** An expression without what depends on one input's head, so that two runs of one query have the same. */
export function essenceOf(expr: Expr): Expr {
  if (expr.op !== 'call') return expr;
  const { op, type, name, args } = expr;
  return TRANSPARENT.has(name) ? essenceOf(args[0]) : { op, type, name, args: args.map(essenceOf) };
}

/** Equal for data that differs in nothing but what `essenceOf` takes from its expressions. */
export function signatureOfEssence(data: unknown): string {
  return JSON.stringify(data, (_, value: unknown) => (isExpr(value) ? essenceOf(value) : value));
}

/** Equal for plans that group and filter alike and work out the same outputs, whatever their names and order. */
export function meaningOf(plan: Plan): string {
  const { rowSteps = [], keys, where, condition, ignoresCase, calls, top, derived, outputs } = plan;
  const tableKeys = rowSteps.flatMap((step) => (step.operator === 'lookup' ? [step.keys] : []));
  const slots: Partial<Record<Expr['op'], unknown[]>> = { answer: calls, cell: top?.cells, derived };
  function resolved(name: string, value: unknown): unknown {
    if (!isExpr(value)) return value;
    const essence = essenceOf(value);
    const slot = slots[essence.op]?.[(essence as SlotExpr).index];
    return slot === undefined ? essence : resolved(name, slot);
  }
  const answers = outputs.map(({ expr }) => JSON.stringify(expr, resolved)).sort();
  return signatureOfEssence([tableKeys, keys, where, condition, ignoresCase, { ...top, cells: [] }]) + answers.join();
}

function isExpr(value: unknown): value is Expr {
  return 'op' in Object(value);
}
