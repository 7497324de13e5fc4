// Reading one type as another. Text is read by the rules of the column that it came from.
import type { Fault } from '../../base/errors.js';
import { isJsonNumber } from '../../base/text.js';
import { unmarked } from '../../columns/reading/marked-cells.js';
import { DateReader, NumberReader } from '../../columns/reading/cell-readers.js';
import { Memo } from '../../columns/texts/dictionary.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { inPlainDigits } from '../../columns/reading/plain-digits.js';
import { QuantityReader } from '../../columns/reading/quantity-reader.js';
import { CellType, type Texts } from '../../columns/texts/texts.js';
import { asTexts, type CellFault, type Doubt, type Vector } from '../../columns/vector.js';
import { Markers, TextMarkers } from '../../scalars/markers.js';
import { DURATION, SIZE, type Quantity } from '../../scalars/quantities.js';
import type { ReadingRules } from '../../scalars/reading-rules.js';
import { readTruth } from '../../scalars/truth-text.js';
import { FALSE, TRUE, Truths, UNKNOWN } from '../../columns/truths.js';
import { quoted } from '../../base/wording.js';
import { leavesOf } from '../expr.js';
import { exprText, subjectOf } from '../expr-text.js';
import { fixed } from '../binding/term.js';
import type { Operation, QueryFunction, Run, Site } from './contract.js';

/** What a cell that is neither true, false nor missing reads as. */
const NEITHER = 3;
const ONE_OR_ZERO = Float64Array.of(0, NaN, 1);

type Reader = { read(cells: Texts, doubts: Doubt[]): Vector };

function reading(create: (rules: ReadingRules, subject?: string) => Reader): Operation['create'] {
  return ({ expr, rules }) => {
    const reader = create(rules, subjectOf(expr.args[0]));
    const leaves = leavesOf(expr.args[0]).filter(({ op }) => op !== 'constant');
    const isOfTable = leaves.length > 0 && leaves.every(({ op }) => op === 'joined');
    return ([cells]: Texts[], doubts) => {
      const earlier = doubts.length;
      const values = reader.read(cells, doubts);
      for (const doubt of isOfTable ? doubts.slice(earlier) : [])
        if ('fault' in doubt) doubt.fault = inTable(doubt.fault);
      return values;
    };
  };
}

/** The row that a message shows is the input's, which is sound. */
function inTable(fault: CellFault): CellFault {
  const moved = (own: Fault): Fault => ({ ...own, reason: `in the lookup table, ${own.reason}`, maybeSound: true });
  return typeof fault === 'function' ? (needsHint) => moved(fault(needsHint)) : moved(fault);
}

function toCondition(site: Site): Run {
  const markers = new Markers(site.rules.markers);
  const read = new Memo((text): number => {
    const truth = readTruth(text);
    return markers.has(text) ? UNKNOWN : truth === undefined ? NEITHER : truth ? TRUE : FALSE;
  });
  return (args: Texts[], doubts) => {
    const { codes, values: texts } = args[0].coded();
    const results = read.of(texts);
    const values = new Uint8Array(codes.length);
    for (let row = 0; row < values.length; row++) values[row] = results[codes[row]];
    for (let row = values.indexOf(NEITHER); row >= 0; row = values.indexOf(NEITHER, row)) {
      const reason = `${quoted(args[0].at(row))} is neither true nor false`;
      const hint = /\d/.test(args[0].at(row))
        ? 'a condition with < or > needs quotes in a shell'
        : `other words are tested as text, as in ${exprText(site.expr.args[0])} = 'word'; is not missing asks for any value`;
      doubts.push({ row, fault: { reason, hint } });
      values[row] = UNKNOWN;
    }
    return new Truths(values);
  };
}

function oneOrZero([{ values }]: Truths[]): Numbers {
  const units = new Float64Array(values.length);
  for (let row = 0; row < units.length; row++) units[row] = ONE_OR_ZERO[values[row]];
  return new Numbers(units);
}

/** Texts, typed as JSON numbers where the cells that they were made from are. */
function asJsonNumbers([texts, cells]: Texts[]): Texts {
  const types = cells.types?.map((type, row) =>
    type === CellType.Number && isJsonNumber(texts.at(row)) ? type : texts.typeAt(row),
  );
  return types ? texts.typed(types) : texts;
}

const toText: Operation['create'] = () => (args) => asTexts(args[0]).typed(undefined);

export const CASTS: Record<string, Operation> = {
  'to text': { create: toText },
  'to number cell': { create: () => (args: Texts[]) => args[0].typed(CellType.Number) },
  'to number': { create: reading((rules, subject) => new NumberReader(rules, subject)) },
  'to date': { create: reading((rules, subject) => new DateReader(rules, subject)) },
  'to condition': { create: toCondition },
  'to one or zero': { create: () => oneOrZero },
  'to own point': { create: () => asJsonNumbers },
  'to plain digits': {
    create: (site) => (args: Texts[]) => (site.rules.mark === 'comma' ? inPlainDigits(args[0]) : args[0]),
  },
  /** Text as a cell of a column of numbers or dates, in which the markers are missing. */
  unmarked: {
    create: reading((rules) => {
      const markers = new Markers(rules.markers);
      return { read: (cells) => unmarked(cells, markers).typed(cells.types ?? CellType.Loose) };
    }),
  },
  /** As a cell of a column of text, which has fewer. */
  'unmarked text': {
    create: reading((rules) => {
      const markers = new TextMarkers(rules.markers);
      return { read: (cells) => unmarked(cells, markers) };
    }),
  },
};

function quantity(name: string, help: string, what: Quantity): QueryFunction {
  const create = reading((rules, subject) => new QuantityReader(what, rules, subject));
  return { usage: `${name}(x)`, help, parameters: ['text'], returns: 'number', reads: 'number', create };
}

export const CONVERSIONS: Record<string, QueryFunction> = {
  text: {
    usage: 'text(x)',
    help: 'x as text, to be compared and ranked by code point',
    parameters: ['text'],
    returns: 'text',
    isOrdered: true,
    takesNested: true,
    create: toText,
  },
  number: {
    usage: 'number(x)',
    help: 'the number in x, without its unit, such as kg or %; unlike units are refused',
    parameters: ['text'],
    returns: 'number',
    reads: 'number',
    bind([term], { ast, apply }) {
      const text = term.as('text');
      if (text.op !== 'column') return apply('number');
      return fixed(ast, { op: 'column', type: 'number', column: text.column, stripsUnits: true });
    },
    create: reading((rules, subject) => new NumberReader(rules, subject, true)),
  },
  duration: quantity('duration', 'the seconds in a time such as 900ms, 1h30m or 0:03:20', DURATION),
  bytes: quantity('bytes', 'the bytes in a size; K and KiB are 1,024, and kB and KB are 1,000', SIZE),
};
