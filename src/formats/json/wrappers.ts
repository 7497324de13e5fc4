// One object that holds a table, and would pass for one row.
import { dataError, type Place } from '../../base/errors.js';
import { tokensOf } from '../../base/json-tokens.js';
import { listed, quoted, shellWord } from '../../base/wording.js';

/** An array under such a name is the likeliest to have the records, and is taken for a list of them even if empty. */
const LIST_NAMES = /^"(items|data|results|records|rows|features|value|values|entries|hits)"$/i;
/** What pandas writes by default, and with the orients `index` and `split`. */
const FRAMES = [
  /^\s*\{\s*"[^"]*":\s*\{\s*"0":[^{}]*(?:\}\s*,\s*"[^"]*":\s*\{\s*"0":[^{}]*)*(?:\}\s*\}\s*)?$/,
  /^\s*\{\s*"0":\s*\{[^{}]*\}\s*,\s*"1":\s*\{/,
  /^\s*\{\s*"columns":\s*\[[^[\]]*\]\s*,\s*(?:"index":\s*\[|"data":\s*\[\s*\[)/,
];
/** As many services answer, with a row's cells in an array. */
const ROWS_AS_ARRAYS = /^\s*\{[^{}]*?"(rows|values|data|results?|records)":\s*\[\s*\[/;
const AS_ROW = '--from jsonl reads the object as one row';

/** `text` is the start of an input that may be one object. */
export function refuseWrapper(text: string, place: Place): void {
  const isFrame = FRAMES.some((frame) => frame.test(text));
  const rows = ROWS_AS_ARRAYS.exec(text)?.[1];
  const arrays = (isFrame || rows !== undefined || /\[\s*[{\]]/.test(text)) && arraysOfRecords(text);
  if (!arrays) return;
  const isList = (names: string[]): number => Number(LIST_NAMES.test(`"${names.at(-1)}"`));
  const ranked = arrays.sort((a, b) => isList(b) - isList(a) || a.length - b.length);
  const [path, ...others] = ranked.map((names) => names.join('.'));
  if (path !== undefined) {
    const besides = others.length > 0 ? ` (it also has ${listed(others)})` : '';
    const hint = `--records ${shellWord(path)} reads the array's records${besides}; ${AS_ROW}`;
    throw dataError({ reason: `this is one object that wraps an array, ${quoted(path)}`, hint }, place);
  }
  if (isFrame) {
    const hint = `pandas writes a record for each row with orient='records'; ${AS_ROW}`;
    throw dataError({ reason: 'this is one object that holds a whole table', hint }, place);
  }
  if (rows !== undefined) {
    const hint = `${rows}[][0] is the first cell of each, a row of names among them; ${AS_ROW}`;
    throw dataError({ reason: `this is one object whose rows are arrays, in ${quoted(rows)}`, hint }, place);
  }
}

/** The paths of the arrays of objects in the input's one object. Undefined if another value follows it. */
function arraysOfRecords(json: string): string[][] | undefined {
  /** The member that is open at each depth; undefined inside an array. */
  const names: (string | undefined)[] = [];
  const found: string[][] = [];
  let previous = '';
  for (const { text, depth } of tokensOf(json)) {
    if (depth <= 0 && previous !== '' && text !== '}') return undefined;
    if (text === ':') names[depth] = previous;
    if (text === '[') names[depth + 1] = undefined;
    if (previous === '[') {
      const path = names.slice(1, text === ']' ? depth + 1 : depth);
      const holdsRecords = text === '{' || (text === ']' && LIST_NAMES.test(path.at(-1) ?? ''));
      if (holdsRecords && !path.includes(undefined)) found.push(path.map((name) => name!.slice(1, -1)));
    }
    previous = text;
  }
  return found;
}
