// The list of aggregates, as the command's first argument gives it.
import { aggregateNames, type Registry } from '../../aggregates/registry.js';
import { unknownCall } from './foreign-names.js';
import type { GroupBinder } from './group-binder.js';
import { WINDOWS } from '../result/windows.js';
import { errorAt, parseItems, textOf, type Ast, type AstOf, type Item } from '../syntax.js';
import type { Term } from './term.js';
import type { Tuple } from './tuple.js';

export interface NamedTerm {
  name: string;
  term: Term;
}

/** Parses the list, with `count+sum` as two items, and refuses a bare name that is no aggregate. It needs no input. */
export function parseAggregates(text: string, registry: Registry): Item[] {
  const isKnown = (name: string): boolean => registry.has(name) || registry.has(name.toLowerCase());
  const items = parseItems(text).flatMap((item) => {
    const names = item.alias === undefined ? addedNames(item.ast) : undefined;
    return names?.some(({ name }) => isKnown(name)) ? names.map((ast) => ({ ast })) : [item];
  });
  for (const { ast } of items) {
    if (ast.kind !== 'name' || isKnown(ast.name)) continue;
    const window = WINDOWS.get(ast.name.toLowerCase());
    if (window) {
      const example = `${ast.name}(sum(value)${window.size === 'required' ? ', 3' : ''})`;
      throw errorAt(ast, `${ast.name} is taken of an aggregate`, `as in '${example}'`);
    }
    throw unknownCall('aggregate', ast.name, aggregateNames(registry));
  }
  return items;
}

function addedNames(ast: Ast): AstOf<'name'>[] | undefined {
  if (ast.kind === 'name') return [ast];
  if (ast.kind !== 'operator' || ast.name !== '+') return undefined;
  const [left, right] = ast.args.map(addedNames);
  return left && right && [...left, ...right];
}

/** Binds each item, and lets later items use the names of earlier ones. */
export function bindOutputs(items: Item[], binder: GroupBinder, tuple: Tuple): NamedTerm[] {
  const outputs: NamedTerm[] = [];
  /** A run of bare names goes through the value columns together: min_x, max_x, min_y, max_y. */
  let run: (NamedTerm & { column: number })[] = [];
  const add = ({ name, term }: NamedTerm): void => {
    outputs.push({ name, term });
    binder.define(name, term);
  };
  const endRun = (): void => {
    run.sort((a, b) => a.column - b.column).forEach(add);
    run = [];
  };

  for (const { ast, alias } of items) {
    const bare = ast.kind === 'name' ? expand(ast, binder, tuple) : undefined;
    if (bare && alias === undefined && bare.every(({ column }) => column >= 0)) {
      run = run.concat(bare);
      continue;
    }
    endRun();
    if (bare && bare.length !== 1)
      throw errorAt(ast, `"${alias}" would name ${bare.length} outputs`, 'give one --value');
    const term = bare ? bare[0].term : binder.bind(ast);
    if (term.isConstant) throw errorAt(ast, `${textOf(ast)} is not an aggregate`);
    add({ name: alias ?? bare?.[0].name ?? term.label ?? textOf(ast), term });
  }
  endRun();
  return outputs;
}

/** A bare name's outputs. `column` is the place in the tuple, or -1 for an output of the whole tuple. */
function expand(ast: AstOf<'name'>, binder: GroupBinder, tuple: Tuple): (NamedTerm & { column: number })[] {
  const name = binder.aggregateName(ast.name)!;
  const { parameters } = binder.aggregate(name);
  const whole = (args: Term[]): (NamedTerm & { column: number })[] => [
    { name, term: binder.answer(ast, name, args), column: -1 },
  ];
  if (name === 'count' && tuple.given.length === 0) return whole([]);
  if (parameters.length > 1) return whole(tuple.given.map(({ term }) => term));
  if (parameters[0] === 'native' && tuple.fields().length !== 1) return whole(tuple.fields().map(({ term }) => term));

  const places = new Map(tuple.fields().map((field, index) => [field, index]));
  return tuple.suitable(name, parameters[0]).map((field) => ({
    name: field.term.label === '' && field.name === 'value' ? name : `${name}_${field.name}`,
    term: binder.answer(ast, name, [field.term]),
    column: places.get(field)!,
  }));
}
