import { countedBy, countedWhere, grouped } from '../questions.js';

const bySite = (aggregates, sql = aggregates) => grouped('visits.csv', ['site'], [aggregates, sql]);
const highest = (text) => bySite(`max(text(${text}))`, `max(${text})`);
const by = (expression, sql) => countedBy('visits.csv', expression, sql);
const where = (condition, sql) => countedWhere('visits.csv', 'site', condition, sql);
const ofUnits = (aggregates, sql) => grouped('transfers.csv', ['site'], [aggregates, sql]);

export default {
  length: bySite('sum(length(url)), sum(length(trim(note)))'),
  substr: by('substr(url, 21, 7)'),
  case: bySite('max(text(upper(email))), min(text(lower(url)))', 'max(upper(email)), min(lower(url))'),
  contains: where("contains(url, '/42')"),
  affixes: where("starts_with(email, 'Bob') or ends_with(url, '.png')"),
  unequal: where("email != 'Bob.7@example.com'"),
  replace: highest("replace(url, 'https://', '')"),
  concat: highest("concat(email, ':', site)"),
  split: by("split(url, '/', 4)", "split_part(url, '/', 4)"),
  regex: where("url ~ '/shop/[0-9]+/.*json$'", "regexp_matches(url, '/shop/[0-9]+/.*json$')"),
  extract: by("extract(email, '@(.*)$')", "regexp_extract(email, '@(.*)$', 1)"),
  'regex-wildcards': where("url ~ '[a-m].*[0-9].*[n-z].*o'", "regexp_matches(url, '[a-m].*[0-9].*[n-z].*o')"),
  'extract-end': by("extract(url, '[^.]+$')", "regexp_extract(url, '[^.]+$')"),
  'regex-replace': by("regex_replace(email, '[0-9]+', 'N')", "regexp_replace(email, '[0-9]+', 'N', 'g')"),
  'rare-branch': bySite(
    "sum(if(site = 'site-9', length(regex_replace(url, '[0-9]+', 'N')), 0))",
    "sum(if(site = 'site-9', length(regexp_replace(url, '[0-9]+', 'N', 'g')), 0))",
  ),
  'ignore-case': {
    ...where("contains(email, 'EXAMPLE.ORG')", "contains(lower(email), 'example.org')"),
    kagg: ['count', '-k', 'site', '-w', "contains(email, 'EXAMPLE.ORG')", '-i'],
  },
  number: ofUnits('sum(number(weight))', "sum(replace(weight, ' kg', '')::DOUBLE)"),
  duration: ofUnits('sum(duration(took))', "sum(rtrim(took, 'ms')::DOUBLE / if(ends_with(took, 'ms'), 1000, 1))"),
  bytes: ofUnits('sum(bytes(size))', "sum(size[:-4]::BIGINT * if(ends_with(size, 'KiB'), 1024, 1048576))"),
};
