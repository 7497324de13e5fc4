import { lines, prints, refusesData } from '../support/command.js';

const ROWS = 'a,b,v\nx,p,1\nx,,2\ny,p,4\n';
const REPORT = `kagg 'sum(v) as s' -k a,b --totals --to jsonl`;

refusesData("refuses kagg's own totals in JSON", `${REPORT} | kagg sum -k a -v s`, ROWS, 'stdin:3', 'coalesce(b, "-")');
prints(
  'leaves them out under the condition that it offers',
  `${REPORT} | kagg sum -v s --where 'coalesce(b, "-") != "(total)"'`,
  ROWS,
  '{"sum_s":7}\n',
);
prints('reads them as data on request', `${REPORT} | kagg count --total-rows keep`, ROWS, '{"count":6}\n');

const MANY = `a,v\n${lines(60_000, (i) => `key${i},1`)}`;
const LONG_REPORT = `kagg 'sum(v) as s' -k a --totals --to jsonl`;

refusesData(
  'refuses a total that is far past the head',
  `${LONG_REPORT} | kagg sum -v s`,
  MANY,
  'stdin:60001',
  'total',
);
prints('leaves that one out too', `${LONG_REPORT} | kagg sum -v s -w 'a != "(total)"'`, MANY, '{"sum_s":60000}\n');
