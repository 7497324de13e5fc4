// Reading one type as another. A column's own cells are read by its input, which knows their marks and markers.
import { DateReader, NumberReader } from '../../columns/cell-readers.js';
import type { Texts } from '../../columns/texts.js';
import { asTexts } from '../../columns/vector.js';
import { Markers } from '../../scalars/markers.js';
import { FALSE, TRUE, Truths, UNKNOWN } from '../../columns/truths.js';
import { quoted } from '../../base/wording.js';
import { fixed } from '../term.js';
import type { Operation, QueryFunction, Run } from './contract.js';
import { perValue } from './per-value.js';

const TRUTHS = new Map([
  ...['true', 'yes', '1'].map((word) => [word, TRUE] as const),
  ...['false', 'no', '0'].map((word) => [word, FALSE] as const),
]);

function toNumber(stripsUnits: boolean): Run {
  const reader = new NumberReader({ markers: new Markers(), mark: 'unsettled', stripsUnits });
  return (args: Texts[], doubts) => reader.read(args[0], doubts);
}

const toText: Operation['create'] = () => (args) => asTexts(args[0]).typed(undefined);

export const CASTS: Record<string, Operation> = {
  'to text': { create: toText },
  'to number': { create: () => toNumber(false) },
  'to date': {
    create() {
      const reader = new DateReader({ markers: new Markers() });
      return (args: Texts[], doubts) => reader.read(args[0], doubts);
    },
  },
  'to condition': {
    create(site) {
      const read = perValue<number | undefined>(site, UNKNOWN, (text) => TRUTHS.get(text.toLowerCase()));
      return (args: Texts[], doubts) => {
        const { codes, results } = read(args);
        return Truths.from(codes.length, (row) => {
          const truth = results[codes[row]];
          if (truth !== undefined) return truth;
          const reason = `${quoted(args[0].at(row))} is neither true nor false`;
          doubts.push({ row, fault: { reason, hint: 'a condition with < or > needs quotes in a shell' } });
          return UNKNOWN;
        });
      };
    },
  },
};

export const CONVERSIONS: Record<string, QueryFunction> = {
  text: {
    usage: 'text(x)',
    help: 'x as text, to be compared and ranked by code point',
    parameters: ['text'],
    returns: 'text',
    isOrdered: true,
    create: toText,
  },
  number: {
    usage: 'number(x)',
    help: 'the number in x, without a unit such as kg or %',
    parameters: ['text'],
    returns: 'number',
    bind([term], { ast, apply }) {
      const { column } = term;
      const isInput = column !== undefined && term.as('text').op === 'column';
      return isInput ? fixed(ast, { op: 'column', type: 'number', column, stripsUnits: true }) : apply('number');
    },
    create: () => toNumber(true),
  },
};
