// Result options in the combinations that a report has.
import { describe } from 'vitest';
import { prints, refusesCommand } from '../support/command.js';

const SPARSE = 'r,d,v\nN,2024-01-05,1\nN,2024-03-05,2\nS,2024-02-05,30\n';

describe('a pivot keeps its months in order', () => {
  const across = `-k r --pivot 'month(d) as m'`;
  const down = `-k 'month(d) as m' --pivot r`;
  prints(
    'across, under a sort of its rows',
    `kagg 'cumsum(sum(v))' ${across} --sort -r`,
    SPARSE,
    'r,2024-01,2024-02,2024-03\nS,,30,\nN,1,,3\n',
  );
  prints(
    'down, under a sort of its columns',
    `kagg 'cumsum(sum(v))' ${down} --sort -r`,
    SPARSE,
    'm,S,N\n2024-01,,1\n2024-02,30,\n2024-03,,3\n',
  );
  prints(
    'across, where --having drops what --fill added',
    `kagg 'sum(v) as s' ${across} --fill --having 's > 0'`,
    SPARSE,
    'r,2024-01,2024-02,2024-03\nN,1,,2\nS,,30,\n',
  );
  prints(
    'down, where --having drops what --fill added',
    `kagg 'sum(v) as s' ${down} --fill --having 's > 0'`,
    SPARSE,
    'm,N,S\n2024-01,1,\n2024-02,,30\n2024-03,2,\n',
  );
  prints(
    'across, with its rows by their totals',
    `kagg 'sum(v)' ${across} --totals --sort 'm,-(total)'`,
    SPARSE,
    'r,2024-01,2024-02,2024-03,(total)\nS,,30,,30\nN,1,,2,3\n(total),1,30,2,33\n',
  );
});

prints(
  'tests the cells before a pivot and its columns after it',
  `kagg 'sum(v) as s' -k k --pivot p --having 'a > 1' --having "p != 'c' and s < 9"`,
  'k,p,v\nx,a,5\nx,b,9\nx,c,1\ny,a,1\ny,b,2\n',
  'k,a,b\nx,5,\n',
);

prints(
  'runs a window along the day that a later key follows from',
  `kagg 'sum(v) as s, lag(s), cumsum(s)' -k 'day(d) as day, weekday(d) as w'`,
  'd,v\n2024-01-02,2\n2024-01-01,1\n',
  'day,w,s,lag_s,cumsum_s\n2024-01-01,Mon,1,,1\n2024-01-02,Tue,2,1,3\n',
);

describe("a total's share is that of its groups together", () => {
  const rows = 'a,b,v\nx,p,1\nx,p,3\nx,q,6\ny,p,2\n';
  prints(
    'in rows',
    `kagg 'share(mean(v)) as whole, share(mean(v), a) as in_a, share(mean(v), b) as in_b' -k a,b --totals`,
    rows,
    'a,b,whole,in_a,in_b\nx,p,0.2,0.25,0.5\nx,q,0.6,0.75,1\nx,(total),0.8,1,0.8\n' +
      'y,p,0.2,1,0.5\ny,(total),0.2,1,0.2\n(total),(total),1,1,1\n',
  );
  prints(
    'in a pivot',
    `kagg 'share(max(v) - 1)' -k a --pivot b --totals`,
    rows,
    'a,p,q,(total)\nx,0.25,0.625,0.875\ny,0.125,,0.125\n(total),0.375,0.625,1\n',
  );
});

refusesCommand('refuses a second --pivot', 'kagg sum -v v --pivot r --pivot d', SPARSE, 'only once');

prints(
  'runs a window along a column that a later key follows from',
  `kagg 'cumsum(sum(v)) as s' -k 'd, weekday(d) as w'`,
  'd,v\n2024-01-02,2\n2024-01-01,1\n',
  'd,w,s\n2024-01-01,Mon,1\n2024-01-02,Tue,3\n',
);
prints(
  'runs a window along the months of a week, which may be two',
  `kagg 'cumsum(sum(v)) as s' -k 'week(d) as w, month(d) as m'`,
  'd,v\n2024-02-01,4\n2024-01-31,2\n2024-02-07,8\n',
  'w,m,s\n2024-W05,2024-01,2\n2024-W05,2024-02,6\n2024-W06,2024-02,8\n',
);
prints(
  'runs a window down the names of --unpivot, beside a pivot that adds its key',
  `kagg 'cumsum(sum(value))' -v 2: --unpivot m --pivot dept`,
  'dept,2024-01,2024-02\nS,1,2\nO,10,20\n',
  'm,S,O\n2024-01,1,10\n2024-02,3,30\n',
);
prints(
  'sorts the columns of a pivot that has one row',
  `kagg 'sum(v) as s' --pivot 'month(d)' --fill --sort -s`,
  SPARSE,
  '2024-02,2024-03,2024-01\n30,2,1\n',
);
prints(
  'gives no share to a total of groups that have none',
  `kagg 'share(mean(v)) as s' -k a,b --totals`,
  'a,b,v\nx,p,1\ny,p,\n',
  'a,b,s\nx,p,1\nx,(total),1\ny,p,\ny,(total),\n(total),(total),1\n',
);
for (const header of ['Jan,Feb,Q1', '2024-01,2024-02,YTD', 'Jan-24,Feb-24,FY24']) {
  refusesCommand(
    `adds no longer period to the months of ${header}`,
    'kagg sum -k dept --unpivot m --totals',
    `dept,${header}\nS,1,2,3\n`,
    `"${header.split(',')[2]}"`,
  );
}

prints(
  'runs a window down each column of a pivot whose key follows from the period',
  `kagg 'cumsum(sum(v))' -k 'month(d) as m' --pivot 'year(d)'`,
  'd,v\n2023-02-05,2\n2024-02-05,20\n2023-01-05,1\n2024-01-05,10\n',
  'm,2023,2024\n2023-01,1,\n2023-02,3,\n2024-01,,10\n2024-02,,30\n',
);
