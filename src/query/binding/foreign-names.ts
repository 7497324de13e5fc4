// What SQL, pandas, Miller, awk and spreadsheets call things, and how they are written here.
import { usageError, type KaggError } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { nearest } from '../../columns/schema.js';
import type { Ast } from '../syntax.js';

/** Each spelling, after the names that it stands for. */
const SPELLINGS: Record<string, string> = {
  'nunique n_unique n_distinct distinct_count countdistinct countunique uniqexact cardinality dcount':
    'count_distinct(x)',
  'approx_count_distinct uniq hll': 'approx_distinct(x)',
  'unique set_agg collect_set': 'distinct(x)',
  'array_agg list string_agg group_concat listagg collect_list collapse': 'collect(x)',
  'size n nrow nr cnt value_counts freq frequency counta': 'count(), which counts rows, or count(x)',
  'count_if countif countifs': 'count(where condition)',
  'sum_if sumif sumifs': 'sum(x where condition)',
  'avg_if avgif averageif averageifs': 'mean(x where condition)',
  'null_count countblank': 'missing(x)',
  'total fsum': 'sum(x)',
  average: 'mean(x)',
  'weighted_avg wavg wmean weighted_average': 'weighted_mean(x, weight)',
  'gmean geometric_mean': 'geomean(x)',
  'hmean harmean harmmean harmonic_mean': 'count(x) / sum(1 / x), for values above zero',
  'rms qmean': 'sqrt(mean(x ^ 2))',
  sumproduct: 'sum(a * b)',
  'std sd stdev stddev_samp sstdev': 'stddev(x)',
  'stdevp pstdev stddevp': 'stddev_pop(x)',
  'variance var_samp svar': 'var(x)',
  'varp pvar': 'var_pop(x)',
  'meaneb stderr': 'sem(x)',
  skew: 'skewness(x)',
  kurt: 'kurtosis(x)',
  'cor correl correlation pearson': 'corr(x, y)',
  'covar covar_samp covariance scov': 'cov(x, y), which is of a sample',
  'covar_pop pcov': 'cov(x, y) * (count(x + y) - 1) / count(x + y)',
  cv: 'stddev(x) / mean(x)',
  mae: 'mean(abs(a - b))',
  mse: 'mean((a - b) ^ 2)',
  regr_slope: 'slope(y, x)',
  regr_intercept: 'intercept(y, x)',
  'percentile percentile_cont quantile_cont perc pct': 'p95(x) or quantile(x, 0.95)',
  quartile: 'p25(x), median(x) or p75(x)',
  'approx_percentile percentile_approx': 'approx_quantile(x, 0.95)',
  'max_by arg_max idxmax': 'argmax(x, by), or kagg top',
  'min_by arg_min idxmin': 'argmin(x, by), or kagg bottom',
  'any_value first_value': 'first(x)',
  last_value: 'last(x)',
  maximum: 'max(x)',
  minimum: 'min(x)',
  ptp: 'range(x)',
  'any bool_or': 'count(where condition) > 0',
  'all every bool_and': 'count(where not (condition)) = 0',
  'fraction ratio_to_report percent': 'share(sum(x))',
  'shift shift_lag': 'lag(sum(x))',
  'diff delta': 'sum(x) - lag(sum(x))',
  pct_change: 'sum(x) / lag(sum(x)) - 1',
  'rsum running_total cumulative_sum': 'cumsum(sum(x))',
  'rolling moving_average moving_avg': 'moving_mean(sum(x), n)',
  'row_number dense_rank': 'rank(sum(x)), in which ties share a number and leave a gap: 1, 1, 3',
  'ifnull nvl fillna fill_null': 'coalesce(x, default)',
  nullif: 'a / b, which is missing where b is zero, or with a condition, as in mean(x where x != 0)',
  'isnull isna isblank is_null is_empty': 'x is missing',
  'notnull notna is_not_null is_not_empty': 'x is not missing',
  isin: 'x in (a, b)',
  'iif iff ifelse case': 'if(condition, a, b)',
  'len strlen char_length array_length': 'length(x)',
  'tolower lcase': 'lower(x)',
  'toupper ucase': 'upper(x)',
  strip: 'trim(x)',
  'ltrim rtrim': 'trim(x), which trims both ends',
  'substring mid': 'substr(x, start, length)',
  left: 'substr(x, 1, n)',
  right: 'substr(x, -n)',
  split_part: 'split(x, separator, n)',
  'unnest explode flatten splitax string_split str_split': "x[] for a JSON array, or split(x, ';') for a text",
  'sub gsub regexp_replace': 'regex_replace(x, regex, new), which replaces every match',
  'regexp_extract regextract': 'extract(x, regex)',
  'match matches regexp_matches regexp_like': "x ~ 'regex'",
  'index instr strpos like': 'contains(x, text), which says whether and not where',
  'pow power': 'x ^ y',
  log: 'ln(x), log2(x) or log10(x)',
  log1p: 'ln(1 + x)',
  expm1: 'exp(x) - 1',
  mod: 'x % y',
  'int trunc': 'floor(x), or ceil(x) below zero',
  ceiling: 'ceil(x), or to a multiple ceil(x / step) * step',
  mround: 'round(x / step) * step',
  'cut width_bucket histogram': 'bin(x, width) in --key',
  'cast astype float to_numeric': 'number(x), date(x) or text(x)',
  'str string tostring': 'text(x)',
  'date_trunc strftime to_char date_format': 'year(x), month(x), day(x) or hour(x)',
  'time_bucket resample': "bin(x, '5m')",
  'strptime to_date to_datetime': 'date(x, format)',
  'to_timestamp from_unixtime sec2gmt sec2date epoch_s epoch_sec': 'epoch(x)',
  'datediff date_diff': 'days(day(start), day(end)), months(start, end) or seconds(start, end)',
  hours: 'seconds(start, end) / 3600, and hour(x) is a label',
  minutes: 'seconds(start, end) / 60, and minute(x) is a label',
  weeks: 'days(start, end) / 7, and week(x) is a label',
  years: 'months(start, end) / 12, and year(x) is a label',
  absmax: 'argmax(x, abs(x)), or without its sign max(abs(x))',
  absmin: 'argmin(x, abs(x)), or without its sign min(abs(x))',
  'dayofweek dayname day_name dow wday': 'weekday(x)',
};

const OF_SEVERAL = new Map([
  ['max', "greatest(a, b) is the higher of a row's two values"],
  ['min', "least(a, b) is the lower of a row's two values"],
  ['count_distinct', "count_distinct(concat(a, '|', b)) counts pairs, if neither has a |, and those that lack one too"],
]);

/** The error for an aggregate or a function that is not among `known`. Only a foreign or a near name has a hint. */
export function unknownCall(what: 'aggregate' | 'function', name: string, known: readonly string[]): KaggError {
  const spelling = spellingOf(name.toLowerCase());
  const near = nearest(
    name,
    known.filter((other) => mayBeSlipOf(name.toLowerCase(), other.toLowerCase())),
  );
  const reason = `unknown ${what} ${quoted(name)}`;
  if (spelling) return usageError(reason, `it is written ${spelling}`);
  if (near) return usageError(reason, `did you mean ${quoted(near)}?`);
  const lists =
    what === 'function'
      ? 'kagg help functions and kagg help aggregates list all'
      : 'kagg help aggregates lists all, and columns go in --key and --value';
  return usageError(`${reason}; ${lists}`);
}

/** Other tools give these aggregates several columns of one row. */
export function wayOfSeveral(ast: Ast): string | undefined {
  return ast.kind === 'call' && ast.args.length > 1 ? OF_SEVERAL.get(ast.name.toLowerCase()) : undefined;
}

function spellingOf(name: string): string | undefined {
  const [, percent, fraction] = /^p([09]\d)_?(\d*[1-9]|)$/.exec(name) ?? [];
  if (percent) return `p${Number(`${percent}.${fraction}`)}(x)`;
  return Object.entries(SPELLINGS).find(([names]) => names.split(' ').includes(name))?.[1];
}

/** A prefix, a suffix or other digits make another function, as in `mround`, `roundup` and `log3`. */
function mayBeSlipOf(name: string, known: string): boolean {
  const digitsOf = (text: string): string => text.replace(/\D/g, '');
  const hasPrefix = name.endsWith(known) && name[0] !== known[0];
  const hasSuffix = name.startsWith(known) && name.length > known.length + 1;
  // `sin` is no slip for `bin`.
  if (name.length <= 3 && name.length === known.length && name[0] !== known[0] && name[1] === known[1]) return false;
  return !hasPrefix && !hasSuffix && (digitsOf(name) === '' || digitsOf(name) === digitsOf(known));
}
