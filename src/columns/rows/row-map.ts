/**
 * Something for each of some rows of a batch. A third of them may be bad, and a `Map` would cost more than reading
 * them.
 */
export class RowMap<Value> {
  /** In the order in which they were added. */
  readonly rows: number[] = [];
  private readonly values: Value[] = [];
  /** For each row of the batch, its place in `rows`, from 1. */
  private places?: Int32Array;

  constructor(private readonly batchLength: number) {}

  get size(): number {
    return this.rows.length;
  }

  has(row: number): boolean {
    return this.places !== undefined && this.places[row] > 0;
  }

  get(row: number): Value | undefined {
    return this.has(row) ? this.values[this.places![row] - 1] : undefined;
  }

  /** A row keeps the first value that it is given. */
  add(row: number, value: Value): void {
    if (this.has(row)) return;
    (this.places ??= new Int32Array(this.batchLength))[row] = this.rows.push(row);
    this.values.push(value);
  }

  forEach(visit: (value: Value, row: number) => void): void {
    this.rows.forEach((row, index) => visit(this.values[index], row));
  }

  /** From the first row to the last. */
  inOrder(): [row: number, value: Value][] {
    return Array.from(Int32Array.from(this.rows).sort(), (row) => [row, this.get(row)!]);
  }

  map<Other>(change: (value: Value, row: number) => Other): RowMap<Other> {
    const mapped = new RowMap<Other>(this.batchLength);
    this.forEach((value, row) => mapped.add(row, change(value, row)));
    return mapped;
  }
}
