// The lines that programs draw around a table.
import { dataError } from '../../base/errors.js';

/** Below a title or two. */
const RULE_LINES = 5;
const CROSSED_RULE = /^(?=.*\+)[+|][-=:][-=:+]*[+|]$/;

/** Its bars would be read as fields, and a cell with a blank in it would shift them. */
export function refuseBox(name: string, firstLine = ''): void {
  if (!/^\s*[│┃║┌┏╔╭]/.test(firstLine)) return;
  const hint = `sed -E '/─|━|═/d; s/│|┃|║/|/g' makes a table with | between its cells, which can be piped in`;
  throw dataError({ reason: `${name}: this is a table drawn in a box`, hint });
}

/** The rules such as `+---+---+` around the header of a table with bars, as SQL shells print it. They may come again. */
export function crossedRules(lines: readonly string[]): string[] {
  const hasBars = (line = ''): boolean => /^\|.*\|$/.test(line.trimEnd());
  const isRule = (line: string, index: number): boolean =>
    CROSSED_RULE.test(line.trimEnd()) && (hasBars(lines[index - 1]) || hasBars(lines[index + 1]));
  return [
    ...new Set(
      lines
        .slice(0, RULE_LINES)
        .filter(isRule)
        .map((line) => line.trimEnd()),
    ),
  ];
}
