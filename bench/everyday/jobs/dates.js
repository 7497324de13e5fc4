import { countedBy, countedWhere, grouped } from '../questions.js';

/** DuckDB's times with zones are slow, so it is told that these have none. */
const read = (path) => `read_csv(${path}, types = {began: 'TIMESTAMP', ended: 'TIMESTAMP', billed: 'VARCHAR'})`;

const by = (expression, sql) => ({ ...countedBy('trips.csv', expression, sql), read });
const byDepot = (aggregates, sql) => grouped('trips.csv', ['depot'], [aggregates, sql], { read });

/** DuckDB groups by the start of each period, and labels only the groups. */
function byPeriods(periods) {
  const starts = periods.map(([, start], index) => `${start} AS p${index}`);
  const labels = periods.map(([, , label], index) => label(`p${index}`));
  return {
    dataset: 'trips.csv',
    read,
    keys: periods.length,
    kagg: ['count', '-k', periods.map(([key]) => key).join(', ')],
    duckdb: `SELECT ${labels}, n FROM (SELECT ${starts}, count(*) AS n FROM input GROUP BY ALL)`,
  };
}

const formatted = (format) => (start) => `strftime(${start}, '${format}')`;
const period = (unit, format, time = 'began', sqlTime = time) => [
  `${unit}(${time})`,
  `date_trunc('${unit}', ${sqlTime})`,
  formatted(format),
];
const LOG_FORMAT = "'%d/%b/%Y:%H:%M:%S'";
const BERLIN_DAY = period('day', '%Y-%m-%d', 'began', "timezone('Europe/Berlin', timezone('UTC', began))");
const inBerlin = byPeriods([BERLIN_DAY]);

export default {
  month: byPeriods([period('year', '%Y'), period('month', '%Y-%m', 'ended')]),
  week: byPeriods([
    ['quarter(began)', "date_trunc('quarter', began)", (start) => `year(${start}) || '-Q' || quarter(${start})`],
    period('week', '%G-W%V', 'ended'),
  ]),
  hour: byPeriods([period('hour', '%Y-%m-%dT%H')]),
  minute: byPeriods([period('minute', '%Y-%m-%dT%H:%M')]),
  bin: byPeriods([['bin(began, "5m")', 'time_bucket(INTERVAL 5 MINUTE, began)', formatted('%Y-%m-%dT%H:%M')]]),
  parts: {
    ...by(
      'weekday(began), hour_of_day(began), month_of_year(began)',
      "strftime(began, '%a'), hour(began), month(began)",
    ),
    keys: 3,
  },
  zone: { ...inBerlin, kagg: [...inBerlin.kagg, '--tz', 'Europe/Berlin'] },
  format: byPeriods([period('day', '%Y-%m-%d', `date(logged, ${LOG_FORMAT})`, `strptime(logged, ${LOG_FORMAT})`)]),
  prose: byPeriods([period('month', '%Y-%m', 'billed', "strptime(billed, '%b %-d %Y')")]),
  spans: byDepot(
    'mean(seconds(began, ended)), max(days(began, ended)), sum(months(began, ended))',
    `avg(date_diff('second', began, ended)), max(date_diff('second', began, ended) / 86400),
      sum(date_diff('month', began, ended))`,
  ),
  epoch: byPeriods([
    period('day', '%Y-%m-%d', 'epoch(unix)', 'make_timestamp(unix * 1000000)'),
    period('year', '%Y', 'epoch_ms(unix * 1000)', 'epoch_ms(unix * 1000)'),
  ]),
  'fine-epoch': byPeriods([
    period('day', '%Y-%m-%d', 'epoch_us(unix * 1000000)', 'make_timestamp(unix * 1000000)'),
    period('year', '%Y', 'epoch_ns(unix * 1000000000)', 'make_timestamp_ns(unix * 1000000000)'),
  ]),
  comparison: { ...countedWhere('trips.csv', 'depot', "began >= '2021-03-01' and ended < '2023-01-01'"), read },
};
