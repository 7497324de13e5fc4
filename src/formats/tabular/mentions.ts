// The names that a query spells out. They are evidence of which row is the header, before the query can be bound to it.
import { canonical } from '../../base/text.js';

/** Whether the query has this cell's text as a column's name. */
export type Mentions = (cell: string) => boolean;

export interface QueryText {
  aggregates?: string;
  key?: readonly string[];
  value?: readonly string[];
  where?: string | readonly string[];
  columns?: readonly string[];
}

const STRING = /'[^']*'|"[^"]*"/g;
const ALIAS = /\sas\s+(?:`[^`]*`|[^\s,]+)/gi;
const TOKEN = /`(?:[^`]|``)*`|[\w\u0080-\uffff][\w\u0080-\uffff.]*\(?/g;
const KEYWORD = /^(?:and|or|not|in|is|null|between|where|true|false)$/i;
/** A small whole number in a list is a position. */
const POSITION = /^\d{1,3}$/;

export function mentionsOf({ aggregates = '', key = [], value = [], where = [], columns = [] }: QueryText): Mentions {
  const lists = [...key, ...value].map((list) => list.replace(ALIAS, ''));
  const items = [...lists, ...lists.flatMap((list) => list.split(/[,:]/))].filter(
    (item) => !POSITION.test(item.trim()),
  );
  // Outside its parentheses, the list of aggregates has only their own names.
  const calls = aggregates.replace(ALIAS, '').replace(/(^|,)\s*[\w.]+\s*(?=,[^)]*(?:\(|$)|$)/g, '$1');
  const names = [...items.map(unquoted), ...[...lists, calls, where].flat().flatMap(namesIn), ...columns];
  const known = new Set(names.map(formOf));
  return (cell) => cell !== '' && known.has(formOf(cell));
}

const lastMade = new WeakMap<QueryText, { columns?: readonly string[]; mentions: Mentions }>();

/** The same, made once for all the inputs of a query. */
export function mentionsIn(query: QueryText = {}, columns?: readonly string[]): Mentions {
  const last = lastMade.get(query);
  const mentions = last && last.columns === columns ? last.mentions : mentionsOf({ ...query, columns });
  lastMade.set(query, { columns, mentions });
  return mentions;
}

function namesIn(expression: string): string[] {
  const tokens = expression.replace(new RegExp(`(\`[^\`]*\`)|${STRING.source}`, 'g'), '$1').match(TOKEN) ?? [];
  return tokens.filter((token) => !/^\d|\($/.test(token) && !KEYWORD.test(token)).map(unquoted);
}

function unquoted(name: string): string {
  return name
    .trim()
    .replace(/^([`"'])(.*)\1$/s, '$2')
    .replaceAll('``', '`');
}

function formOf(name: string): string {
  return canonical(name.trim(), true);
}
