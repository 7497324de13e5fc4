import { jsonArrays } from '../columns/json/writing.js';
import { Numbers } from '../columns/numbers/numbers.js';
import type { Aggregate } from './contract.js';
import { sketchOf } from './states/hyperloglog.js';
import { PRINTED_SWELLING } from './states/lists.js';
import { tallyOf } from './states/tally.js';

export const countDistinct: Aggregate = {
  usage: 'count_distinct(x)',
  help: 'the exact number of distinct values, compared as keys are',
  parameters: ['any'],
  returns: 'count',
  bind({ need, ignoresCase }) {
    const tally = need(tallyOf(0, ignoresCase));
    return (groups) => new Numbers(new Float64Array(tally(groups).counts));
  },
};

export const approxDistinct: Aggregate = {
  usage: 'approx_distinct(x)',
  help: 'the number of distinct values to about 1%, in bounded memory',
  parameters: ['any'],
  returns: 'count',
  bind: ({ need, ignoresCase }) => need(sketchOf(0, ignoresCase)),
};

export const distinct: Aggregate = {
  usage: 'distinct(x)',
  help: 'the distinct values in order of appearance, as a JSON array',
  parameters: ['any'],
  returns: 'list',
  bind({ need, ignoresCase }) {
    const read = need({ ...tallyOf(0, ignoresCase), swelling: PRINTED_SWELLING });
    return (groups) => {
      const tally = read(groups);
      return jsonArrays(tally.list(), tally.counts);
    };
  },
};

export const mode: Aggregate = {
  usage: 'mode(x)',
  help: 'the most frequent value; the earliest wins a tie',
  parameters: ['picked'],
  returns: 'argument',
  bind({ need, ignoresCase }) {
    const read = need(tallyOf(0, ignoresCase));
    return (groups) => read(groups).commonest();
  },
};
