// What is left of a claim once a character has been read. Equal claims are one node, so that they can be one state.
import type { Sort } from './alphabet.js';
import { FAILED, MATCHED, TooIntricate, type Edge, type Graph, type Node } from './graph.js';

/** All that an edge asks about either side of it. */
export const enum Side {
  Nothing,
  Word,
  Other,
}

/** The reading of a character of some sort, or of the end of the text. */
export interface Move {
  before: Side;
  after: Side;
  sort: Sort;
  /** What it is known to leave of each claim. */
  results: Map<Node, Node>;
}

/** The most work that goes into one table. */
const MOST_STEPS = 3_000_000;
const MOST_DEPTH = 1000;

export class Claims {
  private readonly made = new Map<string, Node>();
  /** The nodes that led to the present one without a character. */
  private readonly path = new Set<Node>();
  private circles = 0;
  private steps = 0;

  constructor(private readonly graph: Graph) {}

  after(node: Node, move: Move): Node {
    if (++this.steps > MOST_STEPS || this.path.size > MOST_DEPTH) throw new TooIntricate();
    if (node.kind === 'verdict') return node;
    if (node.kind === 'atom') return move.sort.takes[node.atom] ? node.next : FAILED;
    const known = move.results.get(node);
    if (known) return known;
    if (this.path.has(node)) {
      this.circles++;
      return FAILED;
    }
    const { circles } = this;
    this.path.add(node);
    const result = this.afterParts(node, move);
    this.path.delete(node);
    // An empty turn of a loop adds nothing to the loop, but a node within it would lack that turn if it came first.
    if (circles === this.circles || this.path.size === 0) move.results.set(node, result);
    return result;
  }

  private afterParts(node: Exclude<Node, { kind: 'verdict' | 'atom' }>, move: Move): Node {
    if (node.kind === 'edge') return holds(node.edge, move) ? this.after(node.next, move) : FAILED;
    if (node.kind === 'not') return this.negated(this.after(node.part, move));
    const parts = node.parts.map((part) => this.after(part, move));
    return this.joined(node.kind === 'all' ? 'all' : 'any', parts);
  }

  private negated(part: Node): Node {
    if (part.kind === 'verdict') return part === MATCHED ? FAILED : MATCHED;
    return this.shared(`not ${part.id}`, (id) => ({ id, kind: 'not', part }));
  }

  private joined(kind: 'any' | 'all', given: Node[]): Node {
    const [decisive, idle] = kind === 'any' ? [MATCHED, FAILED] : [FAILED, MATCHED];
    const distinct = new Set(given.flatMap((part) => (part.kind === kind ? part.parts : part)));
    this.steps += distinct.size;
    distinct.delete(idle);
    if (distinct.has(decisive)) return decisive;
    const parts = [...distinct].sort((a, b) => a.id - b.id);
    if (parts.length <= 1) return parts[0] ?? idle;
    return this.shared(`${kind} ${parts.map(({ id }) => id).join()}`, (id) => ({ id, kind, parts }));
  }

  private shared(name: string, create: (id: number) => Node): Node {
    if (!this.made.has(name)) this.made.set(name, create(this.graph.newId()));
    return this.made.get(name)!;
  }
}

function holds(edge: Edge, { before, after }: Move): boolean {
  if (edge === 'first') return before === Side.Nothing;
  if (edge === 'last') return after === Side.Nothing;
  return ((before === Side.Word) !== (after === Side.Word)) === (edge === 'word');
}
