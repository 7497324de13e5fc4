/** Gives equal texts to keys whose contents are equal, whatever the order of an object's members, a set or a map. */
export class KeyIdentities {
  /** What has no contents to compare is equal only to itself. */
  private readonly opaque = new Map<unknown, number>();

  of(key: unknown): string {
    if (typeof key === 'string') return JSON.stringify(key);
    if (typeof key === 'bigint') return `${key}n`;
    if (typeof key === 'symbol' || typeof key === 'function') return this.itself(key);
    if (typeof key !== 'object' || key === null) return String(key);
    if (Array.isArray(key)) return `[${Array.from(key, (item) => this.of(item)).join()}]`;
    if (key instanceof Set || key instanceof Map) return `${key.constructor.name}${this.unordered([...key])}`;
    if (key instanceof Date) return `Date(${key.getTime()})`;
    if (key instanceof RegExp) return `RegExp(${JSON.stringify(String(key))})`;
    const { toJSON } = key as { toJSON?: unknown };
    if (typeof toJSON === 'function') return `JSON(${this.of(toJSON.call(key))})`;
    const members = Object.entries(key);
    const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(key) as object | null);
    return members.length > 0 || isPlain ? this.unordered(members) : this.itself(key);
  }

  private unordered(items: unknown[]): string {
    const identities = items.map((item) => this.of(item));
    return `{${identities.sort().join()}}`;
  }

  private itself(value: unknown): string {
    if (!this.opaque.has(value)) this.opaque.set(value, this.opaque.size);
    return `#${this.opaque.get(value)}`;
  }
}
