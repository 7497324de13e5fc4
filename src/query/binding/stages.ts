// An aggregate of aggregates, such as `mean(sum(x))`, as the two runs that work it out.
import type { Registry } from '../../aggregates/registry.js';
import { wayOfSeveral } from './foreign-names.js';
import { leavesOfAst, parseItems, textOf, type Ast, type AstOf } from '../syntax.js';

export interface Stages {
  /** An aggregate that is inside another. */
  nested: Ast;
  first: string;
  second: string;
}

/** The two lists of aggregates, if the outer ones read nothing but inner ones. */
export function stagesOf(aggregates: string, registry: Registry): Stages | undefined {
  const callsIn = (ast: Ast): AstOf<'call'>[] => {
    if (ast.kind === 'call' && registry.has(ast.name.toLowerCase())) return [ast];
    return 'args' in ast ? ast.args.flatMap(callsIn) : [];
  };
  const argumentsIn = (ast: Ast): Ast[] => callsIn(ast).flatMap(({ args, where }) => (where ? [...args, where] : args));
  const isNested = (ast: Ast): boolean => argumentsIn(ast).flatMap(callsIn).length > 0;
  const items = parseItems(aggregates).filter(({ ast }) => isNested(ast));
  const given = items.flatMap(({ ast }) => argumentsIn(ast));
  const inner = given.flatMap(callsIn);
  const isInner = (leaf: Ast): boolean => inner.some(({ start, end }) => leaf.start >= start && leaf.end <= end);
  const names = [...given, ...items.map(({ ast }) => ast)].flatMap(leavesOfAst).filter(({ kind }) => kind === 'name');
  const areAllNested = items.flatMap(({ ast }) => callsIn(ast)).every(isNested);
  if (inner.length === 0 || !names.every(isInner) || !areAllNested || inner.some(wayOfSeveral)) return undefined;

  const texts = [...new Set(inner.map(textOf))];
  const nameOf = (text: string): string =>
    /^\w+\(\w*\)$/.test(text) ? text.match(/\w+/g)!.join('_') : `part${texts.indexOf(text) + 1}`;
  const second = items.map(({ ast, alias }) => {
    const text = texts.reduce((whole, each) => whole.replaceAll(each, nameOf(each)), textOf(ast));
    return alias === undefined ? text : `${text} as \`${alias}\``.replace(/`(\w+)`$/, '$1');
  });
  const first = texts.map((text) => `${text} as ${nameOf(text)}`);
  return { nested: inner[0], first: first.join(', '), second: second.join(', ') };
}
