import { jsonArrays } from '../columns/json/writing.js';
import type { Aggregate } from './contract.js';
import { endOf } from './states/ends.js';
import { listOf } from './states/lists.js';

function end(which: 'first' | 'last'): Aggregate {
  return {
    usage: `${which}(x)`,
    help: `the ${which} value that is not missing, as written`,
    parameters: ['picked'],
    returns: 'argument',
    bind: ({ need }) => need(endOf(0, which)),
  };
}

export const first = end('first');
export const last = end('last');

export const collect: Aggregate = {
  usage: 'collect(x)',
  help: 'all values in input order, as a JSON array',
  parameters: ['any'],
  returns: 'list',
  bind({ need }) {
    const lists = need(listOf(0));
    return (groups) => {
      const { values, counts } = lists(groups);
      return jsonArrays(values, counts);
    };
  },
};
