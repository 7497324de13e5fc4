/** What is to be combined, as the user wrote it. Saved states hold this. */
export interface Query {
  /** The aggregates, as in `count,sum` or `sum(price*qty) as revenue`. Empty with `top`. */
  aggregates: string;
  /** Keeps each key's `size` whole rows with the highest (1) or lowest (-1) value. */
  top?: { direction: 1 | -1; size: number };
  key?: string[];
  /** For saved states: the `--pivot` under which the rows were read, or '', since no later one can add a key. */
  pivotKey?: string;
  value?: string[];
  /** Each is judged by itself, as picking rows or as the conditional combiner. */
  where?: string | string[];
  keepEmpty?: boolean;
  dropEmpty?: boolean;
  ignoreCase?: boolean;
  tz?: string;
  /** The files of lookup tables, and the columns on which each is matched. */
  lookup?: string[];
  on?: string[];
  /** The name of the key that has the value columns' names. */
  unpivot?: string;
  /** It comes from a version 1 state, and is bound as it was when that was saved. */
  isVersion1?: boolean;
}

/** What is done with the finished groups. */
export interface Shaping {
  having?: string;
  sort?: string;
  limit?: number;
  fill?: boolean;
  pivot?: string;
  totals?: boolean;
  decimals?: number;
}
