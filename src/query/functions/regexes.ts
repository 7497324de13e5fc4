import { regexOf } from '../../base/regex.js';
import { constantAt, type Operation, type QueryFunction, type Site } from './contract.js';
import { testPerValue, textPerValue } from './per-value.js';

function patternOf(site: Site, flags = ''): RegExp {
  return regexOf(constantAt(site, 1)!, site.ignoresCase ? `${flags}i` : flags);
}

export const MATCH: Operation = {
  create(site) {
    const pattern = patternOf(site);
    return testPerValue(site, (text) => pattern.test(text));
  },
};

export const REGEXES: Record<string, QueryFunction> = {
  extract: {
    usage: 'extract(x, regex)',
    help: 'group 1 of the first match, else the whole match; missing if there is none',
    parameters: ['text', 'constant text'],
    returns: 'text',
    create(site) {
      const pattern = patternOf(site);
      return textPerValue(site, (text) => {
        const match = pattern.exec(text) ?? [''];
        return match[match.length > 1 ? 1 : 0] ?? '';
      });
    },
  },
  regex_replace: {
    usage: 'regex_replace(x, regex, new)',
    help: 'with every match changed to new, in which $1 is group 1',
    parameters: ['text', 'constant text', 'constant text'],
    returns: 'text',
    create(site) {
      const pattern = patternOf(site, 'g');
      return textPerValue(site, (text, _, fresh) => text.replace(pattern, fresh));
    },
  },
};
