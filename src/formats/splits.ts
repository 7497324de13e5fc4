/** Where an input's rows lie, in the units of its format: bytes, row groups, sheets. A stream's end is unknown. */
export interface Body {
  start: number;
  end?: number;
  /** How many positions its rows take at a stride of 1, if that is not one for each unit. */
  positions?: number;
}

/** How finely the engine would like a body cut: into `count` splits if that is given, else at about `bytes`. */
export interface Grain {
  bytes: number;
  count?: number;
}

/** A body cut into splits of `size` units. A stream has no `count`, and is cut until it ends. */
export interface Splits extends Body {
  count?: number;
  size: number;
}

/** The units of one split, which the engine combines as one partition. */
export interface Split {
  index: number;
  start: number;
  end: number;
}

/** Cuts a body into `count` equal splits, or else into splits of `size` units. */
export function evenSplits({ start, end }: Body, size: number, count?: number): Splits {
  if (end === undefined) return { start, size };
  if (count !== undefined) return { start, end, count, size: (end - start) / count };
  return { start, end, count: Math.max(Math.ceil((end - start) / size), 1), size };
}

export function splitAt({ start, end = Infinity, count, size }: Splits, index: number): Split {
  const cut = (at: number): number => (at === count ? end : Math.min(start + Math.floor(at * size), end));
  return { index, start: cut(index), end: cut(index + 1) };
}
