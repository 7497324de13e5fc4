// What means one thing in SQL, Spark or a spreadsheet, and would quietly mean another here.
import { errorAt, textOf, type Ast, type AstOf } from '../syntax.js';

/** A regex whose string would have had its backslashes halved. `C:\\data` is none. */
const DOUBLED_BACKSLASH = /(?<!\\)\\\\[dsw][+*{]/;
const REGEX_AS_SEPARATOR = /^(?:\\[|.*+?^$]|\\s[+*]?|\[[^\w\s]\])$/;
/** Nobody rounds to so many places. */
const LEAST_STEP = 15;

export function refuseHabits(ast: Ast): void {
  if (ast.kind === 'operator') {
    if (ast.name === '~') refuseDoubledBackslash(ast.args[1]);
    if (wouldPassEmptyText(ast)) ast.args.forEach(refuseEmptyDefault);
  }
  if (ast.kind !== 'call') return;
  const name = ast.name.toLowerCase();
  const [first, second] = [ast.args.at(0), ast.args.at(1)];
  if (ast.isDistinct && /\*\s*\)$/.test(textOf(ast)) && !first)
    throw errorAt(ast, 'distinct takes one column', "count_distinct(concat(a, '|', b)) counts those of several");
  if (name === 'length' && first) refuseEmptyDefault(first);
  if (name === 'count' && first && !ast.isDistinct) refuseCountedChoice(first);
  if (!first || !second) return;
  if (name === 'substr' && ast.args.length === 3 && textOf(second) === '0')
    throw errorAt(second, 'characters count from 1', 'the first n are substr(x, 1, n)');
  if (name === 'extract' || name === 'regex_replace') refuseDoubledBackslash(second);
  if (name === 'date') refuseMinutesAsMonth(second);
  if (name === 'split') refuseRegexAsSeparator(first, second);
  if (name === 'floor' || name === 'ceil') refuseStepAsPlaces(name, first, second);
}

/** Such a test holds for the empty text, but a missing value passes none. `x != ''` means the same either way. */
function wouldPassEmptyText({ name, args }: AstOf<'operator'>): boolean {
  if (name === '=') return args.every((side) => emptyDefaultIn(side));
  return name === 'not' || (['!=', '<', '<='].includes(name) && !args.some(isEmptyText));
}

function refuseEmptyDefault(ast: Ast): void {
  const empty = emptyDefaultIn(ast);
  if (!empty) return;
  const hint = "a default such as '-' can be tested, and so can x is missing";
  throw errorAt(empty, "'' is missing too, so these rows would still have no value", hint);
}

/** The `''` of a `coalesce(x, '')` that leaves this expression missing. */
function emptyDefaultIn(ast: Ast): Ast | undefined {
  if (!('args' in ast)) return undefined;
  const name = ast.name.toLowerCase();
  if (name === 'coalesce') return ast.args.slice(-1).find(isEmptyText);
  const passesOn =
    ast.kind === 'call' ? /^(?:lower|upper|trim|text|contains|\w+_with)$/.test(name) : name !== 'is missing';
  return passesOn ? ast.args.map(emptyDefaultIn).find(Boolean) : undefined;
}

function isEmptyText(ast: Ast): boolean {
  return ast.kind === 'string' && ast.text === '';
}

function refuseCountedChoice(ast: Ast): void {
  if (ast.kind !== 'call' || ast.name.toLowerCase() !== 'if' || ast.args.length !== 3) return;
  const [test, ...choices] = ast.args;
  if (choices.some(({ kind }) => kind !== 'number')) return;
  const hint = `count(where ${textOf(test)}) counts the rows in which it holds`;
  throw errorAt(ast, `count counts values, and ${textOf(choices[1])} is a value too`, hint);
}

function refuseDoubledBackslash(regex: Ast): void {
  if (regex.kind !== 'string' || !DOUBLED_BACKSLASH.test(regex.text)) return;
  const hint = String.raw`a backslash is written once, as in '\d+'; [\\] finds one in the text`;
  throw errorAt(regex, 'this regex looks for a backslash', hint);
}

function refuseMinutesAsMonth(format: Ast): void {
  if (format.kind === 'string' && /%M/.test(format.text) && !/%[-_0:]?[mbBhFDHIklTR]/.test(format.text))
    throw errorAt(format, 'this format has minutes, but no month or hour', 'a month is %m, or by its name %b');
}

function refuseRegexAsSeparator(subject: Ast, separator: Ast): void {
  if (separator.kind !== 'string' || !REGEX_AS_SEPARATOR.test(separator.text)) return;
  const hint = `to cut at a regex, split regex_replace(${textOf(subject)}, ${textOf(separator)}, ';') at ';'`;
  throw errorAt(separator, 'a separator is plain text, and this looks like a regex', hint);
}

function refuseStepAsPlaces(name: string, subject: Ast, places: Ast): void {
  if (places.kind !== 'number' || Number(places.text) < LEAST_STEP) return;
  const value = subject.kind === 'operator' ? `(${textOf(subject)})` : textOf(subject);
  const hint = `to a multiple of it, write ${name}(${value} / ${places.text}) * ${places.text}`;
  throw errorAt(places, `${name} takes a number of decimal places here`, hint);
}
