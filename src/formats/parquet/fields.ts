// The names by which a query knows what a schema holds.
import type { SchemaTree } from 'hyparquet';

/** A part of the schema that is in no list or map: a column, or a member of a struct. */
export interface Field {
  name: string;
  /** From the root down to it. */
  path: SchemaTree[];
  holds: 'leaf' | 'struct' | 'json';
}

export class Fields {
  /** All but the structs, whose members stand for them. */
  readonly values: Field[];
  /** With any nesting, names are looked for as they are in JSON. */
  readonly isOpen: boolean;
  private readonly byName = new Map<string, Field>();

  constructor(root: SchemaTree) {
    const all = fieldsBelow([root]);
    this.values = all.filter(({ holds }) => holds !== 'struct');
    this.isOpen = all.some(({ holds }) => holds !== 'leaf');
    for (const field of all.sort((a, b) => b.path.length - a.path.length)) this.byName.set(field.name, field);
  }

  /** The least deep field of this name, or else the list or map that the name leads into. */
  find(name: string): Field | undefined {
    const holders = [...name.matchAll(/[.[]/g)].map(({ index }) => this.byName.get(name.slice(0, index)));
    return this.byName.get(name) ?? holders.findLast((field) => field?.holds === 'json');
  }
}

function fieldsBelow(parent: SchemaTree[]): Field[] {
  return parent[parent.length - 1].children.flatMap((node) => {
    const path = [...parent, node];
    const field = { name: node.path.join('.'), path, holds: holdingOf(node) };
    return field.holds === 'struct' ? [field, ...fieldsBelow(path)] : [field];
  });
}

/**
 * A list of structs without the members that no path from `starts` can mean. Any other field is left as it is, and so are
 * the lists of older writers, whose meaning depends on how many members they have.
 */
export function withMembers(field: Field, starts: readonly string[]): Field {
  const list = field.path[field.path.length - 1];
  const struct = elementOf(list);
  if (!struct || holdingOf(struct) !== 'struct') return field;
  const [entries] = list.children;
  const children = struct.children.filter(({ element: { name } }) =>
    starts.some((start) => name === start || name.startsWith(`${start}.`)),
  );
  if (children.length === 0) return field;
  const narrowed = { ...list, children: [{ ...entries, children: [{ ...struct, children }] }] };
  return { ...field, path: [...field.path.slice(0, -1), narrowed] };
}

/** Of a list in the standard's form. */
export function elementOf(list: SchemaTree): SchemaTree | undefined {
  if (annotationOf(list) !== 'LIST' || list.children.length !== 1) return undefined;
  const [entries] = list.children;
  return entries.element.repetition_type === 'REPEATED' && wrapsElement(entries, list)
    ? entries.children[0]
    : undefined;
}

/** In the lists of older writers the repeated node is itself the element, and has one of two names. */
export function wrapsElement({ children, element: { name } }: SchemaTree, list: SchemaTree): boolean {
  return children.length === 1 && name !== 'array' && name !== `${list.element.name}_tuple`;
}

export function leafPaths(path: SchemaTree[]): SchemaTree[][] {
  const { children } = path[path.length - 1];
  return children.length === 0 ? [path] : children.flatMap((child) => leafPaths([...path, child]));
}

export function annotationOf({ element }: SchemaTree): string {
  return element.logical_type?.type ?? element.converted_type ?? '';
}

function holdingOf(node: SchemaTree): Field['holds'] {
  if (node.element.repetition_type === 'REPEATED' || /^(LIST|MAP|JSON|VARIANT)/.test(annotationOf(node))) return 'json';
  return node.children.length === 0 ? 'leaf' : 'struct';
}
