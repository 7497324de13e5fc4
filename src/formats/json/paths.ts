// The members that a query wants, as a tree of steps. A name is the literal member if the record has it, else a path.

export interface Step {
  /** A member's name, or an array element's index. */
  label: string | number;
  children: Step[];
  /** The column whose value is here, and the rank of this way to spell it. */
  column?: number;
  rank: number;
}

/** Beyond this many steps, a name is only tried whole and cut at every dot. */
const MAX_MIXED_STEPS = 6;

export function pathTree(names: readonly string[]): Step {
  const root: Step = { label: '', children: [], rank: 0 };
  const children = new Map<Step, Map<string | number, Step>>();
  names.forEach((name, column) => {
    // Brackets that hold no index, as in `a[0][]`, are no step.
    const paths = spellingsOf(name).filter((path) => !path.includes(NaN));
    paths.forEach((path, index) => {
      let step = root;
      for (const label of path) {
        const known = children.get(step) ?? new Map<string | number, Step>();
        children.set(step, known);
        if (!known.has(label))
          known.set(label, step.children[step.children.push({ label, children: [], rank: 0 }) - 1]);
        step = known.get(label)!;
      }
      Object.assign(step, { column, rank: paths.length - index });
    });
  });
  return root;
}

/** Every path that spells the name, the literal member first: `a.b.c` may also be `a`, `b.c` or `a.b`, `c`. */
function spellingsOf(name: string): (string | number)[][] {
  const [first, ...rest] = name.split(/(?=\.|\[(?:0|[1-9]\d{0,8})\](?:[.[]|$))/);
  const labelOf = (piece: string): string | number => (piece[0] === '.' ? piece.slice(1) : Number(piece.slice(1, -1)));
  if (rest.length >= MAX_MIXED_STEPS) return [[name], [first, ...rest.map(labelOf)]];
  let paths: (string | number)[][] = [[first]];
  for (const piece of rest) {
    paths = paths.flatMap((path) => {
      const last = path[path.length - 1];
      const stepped = [...path, labelOf(piece)];
      return typeof last === 'string' ? [[...path.slice(0, -1), last + piece], stepped] : [stepped];
    });
  }
  return paths;
}
