import { KaggError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { syntaxHint } from './syntax-hints.js';
import { parse, SyntaxError as ParseError } from './grammar.generated.js';

export type Ast = { source: string; start: number; end: number } & (
  | { kind: 'number' | 'string'; text: string }
  | { kind: 'name'; name: string; isQuoted: boolean }
  | { kind: 'call'; name: string; args: Ast[]; where?: Ast; isDistinct: boolean }
  | { kind: 'operator'; name: string; args: Ast[] }
);

export type AstOf<Kind> = Extract<Ast, { kind: Kind }>;

/** An expression with an optional `as` name. */
export interface Item {
  ast: Ast;
  alias?: string;
}

const TOO_DEEP = `an expression is nested more than the limit of ${LIMITS.expressionDepth} deep`;

export function parseItems(text: string): Item[] {
  const items = run<Item[]>(text, 'Items');
  for (const { ast } of items) checkDepth(ast);
  return items;
}

export function parseItem(text: string): Item {
  const item = run<Item>(text, 'OneItem');
  checkDepth(item.ast);
  return item;
}

export function parseExpression(text: string): Ast {
  return checkDepth(run<Ast>(text, 'Whole'));
}

export function textOf(ast: Ast): string {
  return ast.source.slice(ast.start, ast.end);
}

/** The names and constants in an expression, and its calls that take nothing. */
export function leavesOfAst(ast: Ast): Ast[] {
  return 'args' in ast && ast.args.length > 0 ? ast.args.flatMap(leavesOfAst) : [ast];
}

/** A wrong command, with a caret under this piece of it. */
export function errorAt(ast: Pick<Ast, 'source' | 'start'>, reason: string, hint?: string): KaggError {
  return new KaggError({ kind: 'usage', reason, hint, caret: { text: ast.source, offset: ast.start } });
}

function run<T>(source: string, startRule: 'Items' | 'OneItem' | 'Whole'): T {
  try {
    return parse(source, { startRule, maxDepth: LIMITS.expressionDepth, tooDeep: TOO_DEEP }) as T;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const start = error.location.start.offset;
    if (!error.expected) throw errorAt({ source, start }, error.message);
    const rest = source.slice(start);
    const found = rest === '' ? 'the end' : `"${/^(?:[\p{L}\p{N}_]+|.)/su.exec(rest)![0]}"`;
    throw errorAt(
      { source, start },
      `expected ${expectations(error)} but found ${found}`,
      syntaxHint(source.slice(0, start), rest),
    );
  }
}

function expectations({ expected }: ParseError): string {
  const names = expected.flatMap((each) => {
    if (each.type === 'other') return each.description === 'space' ? [] : [each.description];
    return each.type === 'literal' ? [`"${each.text}"`] : [];
  });
  return [...new Set(names)].join(' or ') || 'the end';
}

function checkDepth(ast: Ast, depth = 0): Ast {
  if (depth > LIMITS.expressionDepth) throw errorAt(ast, TOO_DEEP);
  if ('args' in ast) for (const arg of ast.args) checkDepth(arg, depth + 1);
  if (ast.kind === 'call' && ast.where) checkDepth(ast.where, depth + 1);
  return ast;
}
