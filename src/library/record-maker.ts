import { compileFunction } from 'node:vm';

/** Makes an object of one row of some columns. */
export type RecordMaker = (columns: readonly string[][], row: number) => Record<string, unknown>;

/**
 * An object literal makes an object in one step, several times as fast as setting its members by name. The names enter the
 * code only as JSON strings.
 */
export function recordMaker(names: readonly string[]): RecordMaker {
  const members = names.map((name, index) => `${keyOf(name)}: columns[${index}][row]`);
  return compileFunction(`return { ${members.join()} };`, ['columns', 'row']) as RecordMaker;
}

/** Unless it is computed, the key __proto__ sets the prototype. */
function keyOf(name: string): string {
  return name === '__proto__' ? '["__proto__"]' : JSON.stringify(name);
}
