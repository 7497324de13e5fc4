// The JSON that a part of a schema stands for.
import type { SchemaTree } from 'hyparquet';
import { annotationOf, wrapsElement } from './fields.js';

/** See kernel/assembly/binary/assemble.ts. */
export interface Shape {
  label: string;
  absent: string;
  opening: string;
  closing: string;
  definition: number;
  repetition: number;
  children: Shape[];
}

/** How many of the steps to a node are optional or repeated, and how many are repeated. */
interface Levels {
  definition: number;
  repetition: number;
}

type IsString = (leaf: SchemaTree) => boolean;

const BARE = { label: '', absent: 'null', opening: '', closing: '', definition: 0, repetition: 0, children: [] };
const QUOTED = { ...BARE, opening: '"', closing: '"' };

export function shapeOfRows(root: SchemaTree, isString: IsString): Shape {
  /** A node that has no repetition of its own to show. */
  function contentOf(node: SchemaTree, levels: Levels): Shape {
    const { children } = node;
    if (children.length === 0) return isString(node) ? QUOTED : BARE;
    const [entries] = children;
    const annotation =
      children.length === 1 && entries.element.repetition_type === 'REPEATED' ? annotationOf(node) : '';
    const inner = levelsOf(entries, levels);
    if (annotation === 'LIST' && wrapsElement(entries, node))
      return listOf('[]', inner, [shapeOf(entries.children[0], inner)]);
    if (annotation === 'LIST') return shapeOf(entries, levels);
    if (annotation.startsWith('MAP') && entries.children.length === 2 && entries.children[0].children.length === 0)
      return listOf('{}', inner, [QUOTED, { ...shapeOf(entries.children[1], inner), label: ':' }]);
    const members = children.map((child, index) => ({
      ...shapeOf(child, levels),
      label: `${index > 0 ? ',' : ''}${JSON.stringify(child.element.name)}:`,
    }));
    return { ...BARE, opening: '{', closing: '}', children: members };
  }

  function shapeOf(node: SchemaTree, above: Levels): Shape {
    const levels = levelsOf(node, above);
    const content = contentOf(node, levels);
    if (node.element.repetition_type === 'REPEATED') return listOf('[]', levels, [content]);
    // A list is absent at one level and empty at the next.
    return { ...(content.repetition > 0 ? { ...BARE, children: [content] } : content), definition: levels.definition };
  }

  return contentOf(root, { definition: 0, repetition: 0 });
}

function levelsOf({ element: { repetition_type } }: SchemaTree, { definition, repetition }: Levels): Levels {
  return {
    definition: definition + Number(repetition_type !== 'REQUIRED'),
    repetition: repetition + Number(repetition_type === 'REPEATED'),
  };
}

function listOf(brackets: string, levels: Levels, children: Shape[]): Shape {
  return { label: '', absent: brackets, opening: brackets[0], closing: brackets[1], ...levels, children };
}
