import { prints, refusesData } from '../support/command.js';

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
