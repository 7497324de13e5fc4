import { regexOf } from '../../base/regex.js';
import { missingIn } from '../../columns/rows/choices.js';
import { ColumnRegex } from '../../columns/regex/column-regex.js';
import { perDistinct } from '../../columns/texts/repeats.js';
import { inForm, TextForm } from '../../columns/texts/forms.js';
import type { Texts } from '../../columns/texts/texts.js';
import { constantAt, type Operation, type QueryFunction, type Run, type Site } from './contract.js';
import { emptiedWhere } from './text-arguments.js';

function regexAt(site: Site): RegExp {
  return regexOf(constantAt(site, 1)!, site.ignoresCase ? 'i' : '');
}

const composed = (texts: Texts): Texts => inForm(texts, TextForm.Composed);

export const MATCH: Operation = {
  takes: 1,
  create(site) {
    const regex = new ColumnRegex(regexAt(site));
    const test = perDistinct((texts) => regex.test(composed(texts)).unless(missingIn(texts)));
    return (args: Texts[]) => test(args[0]);
  },
};

function extract(site: Site): Run {
  const regex = new ColumnRegex(regexAt(site));
  const extracted = perDistinct((texts) => regex.extract(composed(texts)));
  return (args: Texts[]) => extracted(args[0]);
}

/** How other tools write a group, or with 0 the whole match. `$$` is a dollar, and `$0.50` a price. */
const FOREIGN_GROUP = /\$\$|\$(?=\\)|\\\d|\\g<\d>|\$\{\d\}|\$0(?![.,]?\d)/g;

function replace(site: Site): Run {
  const regex = new ColumnRegex(regexAt(site));
  const fresh = constantAt(site, 2)!.replace(FOREIGN_GROUP, (written) => {
    if (!/\d/.test(written)) return '$$';
    const group = Number(written.replace(/\D/g, ''));
    if (group > regex.groups) return written;
    return group === 0 ? '$&' : `$0${group}`;
  });
  const replaced = perDistinct((texts) => emptiedWhere(missingIn(texts), regex.replace(composed(texts), fresh)));
  return (args: Texts[]) => replaced(args[0]);
}

export const REGEXES: Record<string, QueryFunction> = {
  extract: {
    usage: 'extract(x, regex)',
    help: 'group 1 of the first match, else the whole match; missing if there is none',
    parameters: ['text', 'constant text'],
    returns: 'text',
    takes: 1,
    create: extract,
  },
  regex_replace: {
    usage: 'regex_replace(x, regex, new)',
    help: String.raw`with every match changed to new, in which $1 or \1 is group 1, and $0 the match`,
    parameters: ['text', 'constant text', 'constant text'],
    returns: 'text',
    insertsFrom: 2,
    takes: 1,
    create: replace,
  },
};
