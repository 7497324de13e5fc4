// The lines that programs draw around a table.
import { dataError, type Fault } from '../../base/errors.js';
import { FRAMED_RULE } from './rows.js';

/** Below a title or two. */
const RULE_LINES = 5;
const CROSSED_RULE = /^(?=.*\+)[+|][-=:][-=:+]*[+|]$/;
const BORDER = /^\+[-=][-=+]*\+$/;
const JIRA_HEADER = /^(?:\|\|[^|]+){2,}\|\| *$/;

const DOUBLED_BARS: Fault = {
  reason: 'two bars part these names, and one the cells below',
  hint: "sed '1s/||/|/g' mends the header",
};
const SECOND_TABLE: Fault = {
  reason: 'another table seems to start here',
  hint: '--footer N drops the last N lines; --footer 0 reads on',
};
const WRAPPED_ROW: Fault = {
  reason: 'this line may go on from the row above, since borders part the rows',
  hint: '--footer 0 reads each line as a row',
};

/** Its bars would be read as fields, and a cell with a blank in it would shift them. */
export function refuseBox(name: string, firstLine = ''): void {
  if (!/^\s*[│┃║┌┏╔╭]/.test(firstLine)) return;
  const hint = `sed -E '/─|━|═/d; s/│|┃|║/|/g' makes a table with | between its cells, which can be piped in`;
  throw dataError({ reason: `${name}: this is a table drawn in a box`, hint });
}

/** The rules such as `+---+---+` around the header of a table with bars, as SQL shells print it. They may come again. */
export function crossedRules(lines: readonly string[]): string[] {
  const hasBars = (line = ''): boolean => /^\|.*\|$/.test(line.trim());
  const isRule = (line: string, index: number): boolean =>
    CROSSED_RULE.test(line.trim()) && (hasBars(lines[index - 1]) || hasBars(lines[index + 1]));
  return [
    ...new Set(
      lines
        .slice(0, RULE_LINES)
        .filter(isRule)
        .map((line) => line.trimEnd()),
    ),
  ];
}

/** Markdown has a rule even where its header is blank. */
export function framedRules(lines: readonly string[]): string[] {
  return lines.slice(0, RULE_LINES).filter((line) => FRAMED_RULE.test(line) && line.includes('---'));
}

/** Refuses the first lines of a table with bars, where they are not one row each of one table. */
export function refuseOddDrawing(file: string, lines: readonly { text: string; number: number }[]): void {
  const found = oddLine(lines.map(({ text }) => text.trim()));
  if (!found) return;
  const { number, text } = lines[found.index];
  throw dataError(found.fault, { file, line: number, row: text });
}

function oddLine(lines: string[]): { index: number; fault: Fault } | undefined {
  if (lines.length > 1 && JIRA_HEADER.test(lines[0]) && /^\|[^|]/.test(lines[1]))
    return { index: 0, fault: DOUBLED_BARS };
  // After a quote, it may be in a cell.
  const opening = lines.slice(0, RULE_LINES).find((line) => BORDER.test(line) || line.includes('"'));
  if (!BORDER.test(opening ?? '')) return undefined;

  const shape = shapeOf(lines);
  const second = shape.search(/(?<=rb *b)rb/);
  if (second >= 0) return { index: second, fault: SECOND_TABLE };
  // One border before the last may only set off a total.
  if (!/^ *bhb(?:r+b){3}/.test(shape)) return undefined;
  const index = lines.findIndex((line, at) => shape.startsWith('rr', at - 1) && /\| *\|/.test(line));
  return index < 0 ? undefined : { index, fault: WRAPPED_ROW };
}

/** A letter for each line: `b` for a border, `h` for the header, `r` for another row, and a blank for anything else. */
function shapeOf(lines: string[]): string {
  const header = lines.find((line) => line.startsWith('|'));
  const letterOf = (line: string): string =>
    CROSSED_RULE.test(line) ? 'b' : line === header ? 'h' : line.startsWith('|') ? 'r' : ' ';
  return lines.map(letterOf).join('');
}
