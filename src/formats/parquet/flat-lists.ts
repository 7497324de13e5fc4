// In a list of values, or of structs of values, a leaf has an entry for each element and for each list that has none.
// Those are just the rows that `list[]` stands for, so they need not be put together as JSON and taken apart again.
import type { SchemaTree } from 'hyparquet';
import type { Elements, Members } from '../../columns/json/items.js';
import { Presence } from '../../columns/json/path-values.js';
import { CellType, Texts } from '../../columns/texts/texts.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { elementOf } from './fields.js';
import { typedTexts, type LeafRows } from './leaf-types.js';
import type { Library } from './library.js';
import { isStrictLeaf } from './nested.js';

export type ElementReader = (leaves: LeafRows[], rows: number, names: readonly string[]) => Elements | undefined;

/** Nothing unless the path ends in such a list. */
export function elementReaderOf(path: SchemaTree[], library: Library): ElementReader | undefined {
  const list = path[path.length - 1];
  const element = elementOf(list);
  if (!element || element.element.repetition_type === 'REPEATED') return undefined;
  const members = element.children.map(({ element: { name } }) => name);
  if (!element.children.every(isPlainMember) || new Set(members).size < members.length) return undefined;
  const level = library.getMaxDefinitionLevel([...path, list.children[0], element]);

  return (leaves, rows, names) => {
    if (!leaves.every(isStrictLeaf) || names.some((name) => !members.includes(name))) return undefined;
    if (members.length > 0 && names.length === 0) return undefined;
    const parents = parentsOf(leaves, rows);
    if (members.length === 0) return { parents, values: typedTexts(leaves[0]), members: [] };
    const presences = presencesAt(leaves[0], level);
    const memberOf = (name: string): Members => ({ values: typedTexts(leaves[members.indexOf(name)]), presences });
    return { parents, values: emptyStructs(presences), members: names.map(memberOf) };
  };
}

/** A name with a dot in it is looked for in the struct's JSON. */
function isPlainMember({ children, element }: SchemaTree): boolean {
  return children.length === 0 && element.repetition_type !== 'REPEATED' && !element.name.includes('.');
}

function parentsOf(leaves: LeafRows[], rows: number): Int32Array {
  const [first, ...others] = leaves.map((leaf) => leaf.levels('repetitions'));
  const bytesOf = (levels: Int32Array): Buffer => Buffer.from(levels.buffer, levels.byteOffset, levels.byteLength);
  const parents = scratch.integers(first.length - 1);
  const counted = kernel.numberRows(first.byteOffset, parents.length, parents.byteOffset);
  if (counted !== rows || parents[0] !== 0 || others.some((other) => !bytesOf(other).equals(bytesOf(first))))
    throw new Error('the parts of a nested column disagree');
  return parents;
}

/** A struct that is there has all its members, even those that are null. */
function presencesAt(leaf: LeafRows, level: number): Uint8Array {
  const presences = new Uint8Array(leaf.cells.length).fill(Presence.Once);
  if (leaf.isFull) return presences;
  const definitions = leaf.levels('definitions');
  for (let row = 0; row < presences.length; row++) if (definitions[row] < level) presences[row] = Presence.Absent;
  return presences;
}

/** They show which elements are null. */
function emptyStructs(presences: Uint8Array): Texts {
  const types = new Uint8Array(presences.length).fill(CellType.Json);
  for (let row = presences.indexOf(Presence.Absent); row >= 0; row = presences.indexOf(Presence.Absent, row + 1))
    types[row] = CellType.Null;
  return Texts.filled(types.length, '{}').typed(types);
}
