// A regex as a graph. Each node is a claim about the rest of a text, and the first node claims that it holds a match.
import { hasPart, type Tree } from '../tree.js';

export type Node = { id: number } & (
  | { kind: 'verdict' }
  | { kind: 'atom'; atom: number; next: Node }
  | { kind: 'edge'; edge: Edge; next: Node }
  | { kind: 'not'; part: Node }
  /** A fork claims what `any` does, but is a place in the regex, and may lead back to itself. */
  | { kind: 'fork' | 'any' | 'all'; parts: Node[] }
);

/** The first two are in the order of reading. */
export type Edge = 'first' | 'last' | 'word' | 'no word';

export const FAILED: Node = { id: 0, kind: 'verdict' };
export const MATCHED: Node = { id: 1, kind: 'verdict' };
export const WORD_ATOM = '\\w';

const MOST_PIECES = 50_000;

/** The regex is left to V8. */
export class TooIntricate extends Error {}

export class Graph {
  /** The sources of the atoms, with their numbers. */
  readonly atoms = new Map<string, number>();
  /** A regex that is tied only to the end of a text fails soonest when it is read from there. */
  readonly isBackward: boolean;
  /** Whether every match starts where the reading does. */
  readonly isTied: boolean;
  readonly first: Node;
  private nodes = 2;
  private pieces = 0;

  /** With `FAILED` as the `goal` nothing matches, but a text is read for as long as a match could go on. */
  constructor(tree: Tree, goal = MATCHED) {
    const [isAtStart, isAtEnd] = [isTied(tree, '^', 0), isTied(tree, '$', -1)];
    this.isBackward = isAtEnd && !isAtStart && !hasPart(tree, ({ kind }) => kind === 'lookahead');
    this.isTied = isAtStart || this.isBackward;
    const here = this.nodeOf(tree, goal);
    this.first = this.isTied ? here : this.loopOf({ kind: 'atom', source: '[^]' }, here);
  }

  newId(): number {
    return this.nodes++;
  }

  /** The claim that `tree` matches here, and that `next` holds after it. */
  private nodeOf(tree: Tree, next: Node): Node {
    if (++this.pieces > MOST_PIECES) throw new TooIntricate();
    switch (tree.kind) {
      case 'atom':
        return { id: this.newId(), kind: 'atom', atom: this.numberOf(tree.source), next };
      case 'edge':
        return { id: this.newId(), kind: 'edge', edge: this.edgeOf(tree.source), next };
      case 'sequence':
        return (this.isBackward ? tree.parts : [...tree.parts].reverse()).reduce(
          (rest, part) => this.nodeOf(part, rest),
          next,
        );
      case 'choice':
        return this.forkOf(tree.parts.map((part) => this.nodeOf(part, next)));
      case 'repeat':
        return this.repeatOf(tree.body, tree.least, tree.most, next);
      case 'lookahead': {
        const part = this.nodeOf(tree.body, MATCHED);
        const ahead: Node = tree.isNegated ? { id: this.newId(), kind: 'not', part } : part;
        return { id: this.newId(), kind: 'all', parts: [ahead, next] };
      }
      case 'opaque':
        throw new TooIntricate();
    }
  }

  private repeatOf(body: Tree, least: number, most: number, next: Node): Node {
    let rest = next;
    if (most === Infinity) rest = this.loopOf(body, next);
    else for (let count = least; count < most; count++) rest = this.forkOf([this.nodeOf(body, rest), next]);
    for (let count = 0; count < least; count++) rest = this.nodeOf(body, rest);
    return rest;
  }

  private loopOf(body: Tree, next: Node): Node {
    const parts = [next];
    const loop = this.forkOf(parts);
    parts.push(this.nodeOf(body, loop));
    return loop;
  }

  private forkOf(parts: Node[]): Node {
    return { id: this.newId(), kind: 'fork', parts };
  }

  private edgeOf(source: string): Edge {
    if (source === '^' || source === '$') return (source === '$') === this.isBackward ? 'first' : 'last';
    this.numberOf(WORD_ATOM);
    return source === '\\b' ? 'word' : 'no word';
  }

  private numberOf(atom: string): number {
    if (!this.atoms.has(atom)) this.atoms.set(atom, this.atoms.size);
    return this.atoms.get(atom)!;
  }
}

/** Whether every match has `edge` as its first part, or with -1 as its last. */
function isTied(tree: Tree, edge: string, place: 0 | -1): boolean {
  if (tree.kind === 'choice') return tree.parts.every((part) => isTied(part, edge, place));
  if (tree.kind === 'sequence') return tree.parts.length > 0 && isTied(tree.parts.at(place)!, edge, place);
  return tree.kind === 'edge' && tree.source === edge;
}
