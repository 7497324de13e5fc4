import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { prints, refusesCommand, refusesData } from '../support/command.js';
import { write } from '../support/folder.js';
import { engine, holds, listOf } from '../support/generators.js';
import { rowsOf } from '../support/library.js';

const YEARS = 'land,code,1999,2000,2001\nat,7,1,2,\nat,8,10,20,30\n';

describe('--value takes', () => {
  const picks = (behaviour, list, input, names) =>
    prints(
      behaviour,
      `kagg count -v '${list}' --to csv --limit 0`,
      input,
      `${names.map((name) => `count_${name}`).join()}\n`,
    );
  picks('a range of names', '1999:2000', YEARS, [1999, 2000]);
  picks('a range of positions, with an open end', 'land,4:', YEARS, ['land', 2000, 2001]);
  picks('a pattern', '200*', YEARS, [2000, 2001]);
  picks('a pattern over the paths of JSON', 'use.*', '{"m":1,"use":{"in":1,"out":2}}\n', ['use.in', 'use.out']);
  picks('a pattern that is no product', 'q*_a', 'q1_a,q1_b,q2_a\n1,2,3\n', ['q1_a', 'q2_a']);
  picks('a literal name before either', 'a:c,a*', 'a,b,c,a:c,a*\n1,2,3,4,5\n', ['a:c', 'a*']);
  picks('a product before a pattern', 'a*b', 'a,b,ab\n1,2,3\n', ['a*b']);
  refusesCommand('no range that runs backwards', 'kagg sum -v 2001:1999', YEARS, 'write 1999:2001');
  refusesCommand('no range with an unknown end', 'kagg sum -v cod:2001', YEARS, 'did you mean "code"');
  refusesCommand('no pattern that matches nothing', "kagg sum -v 'x*'", YEARS, 'no column matches');
});

describe('--unpivot', () => {
  prints(
    'names outputs by the aggregate alone',
    'kagg count,sum -k land -v 2000: --unpivot year',
    YEARS,
    'land,year,count,sum\nat,2000,2,22\nat,2001,1,30\n',
  );
  prints(
    'lets conditions test the name and the value',
    "kagg 'max(value)' -v 3: --unpivot year -w 'year < 2001 and value < 15'",
    YEARS,
    'year,max\n1999,10\n2000,2\n',
  );
  prints(
    'takes the number columns by default',
    'kagg sum --unpivot what',
    'k,a,b\nx,1,2\n',
    'what,sum\na,1\nb,2\n',
    /left out.*: k/,
  );
  prints(
    'reads each column by its own rules',
    'kagg sum -v a,b --unpivot c',
    'a;b\n1.200;1.200\n0,5;0.5\n',
    'c,sum\na,1200.5\nb,1.7\n',
  );
  prints(
    'sorts names that are dates by time',
    'kagg sum -k k -v 2: --unpivot day --sort -day',
    'k,12/31/2023,1/2/2024\nx,1,2\n',
    'k,day,sum\nx,1/2/2024,2\nx,12/31/2023,1\n',
  );
  prints(
    'leaves its key where --key puts it',
    'kagg sum -k year,land -v 1999 --unpivot year',
    YEARS,
    'year,land,sum\n1999,at,11\n',
  );
  refusesData('names the column of a bad cell', 'kagg sum -v a:b --unpivot c', 'a,b\n1,2\n3,x\n', ':3: column "b"');

  test('gives what a column at a time gives, however the input is cut', () => {
    const cell = fc.oneof(
      fc.constant(''),
      fc.nat(999).map((n) => String(n / 8)),
    );
    const row = fc.tuple(fc.constantFrom('x', 'y', 'z'), cell, cell, cell);
    return holds(25, listOf(row, 1, 40), engine, async (rows, options) => {
      const files = write('in.csv', ['k,a,b,c', ...rows.map((cells) => cells.join()), ''].join('\n'));
      const query = { aggregates: 'sum,last', key: 'k', value: 'a:c', files };
      const expected = (await rowsOf(query)).flatMap((wide) =>
        [...'abc'].map((name) => ({ k: wide.k, name, sum: wide[`sum_${name}`], last: wide[`last_${name}`] })),
      );
      expect(await rowsOf({ ...query, unpivot: 'name', ...options })).toEqual(expected);
    });
  });
});

prints('names a key that is the value', 'kagg count -v a -k value --unpivot q', 'a,n\nx,1\n', 'value,q,count\nx,a,1\n');

describe('a member that first comes after the head', () => {
  const LATE = `${'{"n1":1,"use":{"in":1}}\n'.repeat(100_000)}{"n2":1,"use":{"in":1,"out":2}}\n`;
  refusesData('is refused by a pattern inside an object', `kagg sum -v 'use.*'`, LATE, ':100001:', '"use.out"');
  refusesData('is refused by a pattern over the record', `kagg sum -v 'n*' --unpivot x`, LATE, '"n2"');
  prints('changes nothing if it does not match', `kagg sum -v 'use.i*'`, LATE, '{"sum_use.in":100001}\n');
});

describe('the names', () => {
  const MONTHS = 'r,2024-01,2024-02,2024-04\na,1,2,3\n';
  prints(
    'make keys without --value too',
    `kagg sum --unpivot y -k 'r, bin(y, 10) as decade'`,
    'r,2019,2022\na,1,2\n',
    'r,decade,y,sum\na,2010,2019,1\na,2020,2022,2\n',
  );
  prints(
    'are filled where they are labels',
    'kagg sum --unpivot m -v 2: --fill',
    MONTHS,
    'm,sum\n2024-01,1\n2024-02,2\n2024-03,0\n2024-04,3\n',
  );
  refusesCommand('must not come twice', `kagg sum --unpivot m -v '2:3,*-01'`, MONTHS, '"2024-01" twice');
  prints('compare with a label', `kagg sum --unpivot m -v 2: -w "m > '2024-02'"`, MONTHS, 'm,sum\n2024-04,3\n');
  for (const name of ['(total)', 'Total'])
    refusesCommand(`keep ${name} out of --totals`, 'kagg sum --unpivot m --totals', `a,b,${name}\n1,2,3\n`, '--value');
});

describe('beside a list', () => {
  const ORDER = '{"fee":10,"items":[{"q":1},{"q":2},{"q":3}]}\n';
  const UNPIVOT = `kagg count,sum -v 'fee,items[].q' --unpivot n --to csv`;
  prints("a record's own value counts once", UNPIVOT, ORDER, 'n,count,sum\nfee,1,10\nitems[].q,3,6\n');
  prints(
    'or once for each element that --where picks',
    `${UNPIVOT} -w 'items[].q > 1'`,
    ORDER,
    'n,count,sum\nfee,2,20\nitems[].q,2,5\n',
  );
});

const bill = 'day,EC2,S3,Total costs($)\nMon,9,1,10\n';
refusesCommand(
  'a share does not count a column of totals twice',
  `kagg 'share(sum(value))' -v 2: --unpivot item`,
  bill,
  'share would add the column "Total costs($)"',
);
prints(
  'a condition on the names may leave the column of totals out',
  `kagg sum -v 2: --unpivot item -w 'item !~ "^Total"' --totals`,
  bill,
  'item,sum\nEC2,9\nS3,1\n(total),10\n',
);

refusesCommand(
  'a second total does not excuse the first',
  `kagg sum -v 2: --unpivot n -w 'n != "A"' --totals`,
  'r,A,B,Total,Total last year\na,1,2,3,5\n',
  'the column "Total"',
);
prints(
  'names of several forms go in the order of their columns',
  `kagg 'cumsum(sum(value)) as n' -v 2: --unpivot w --header-rows 1`,
  'id,2023 Nov,2023 Dec,2023 Q4\na,1,2,4\n',
  'w,n\n2023 Nov,1\n2023 Dec,3\n2023 Q4,7\n',
);

refusesCommand(
  'nor does a condition on another column',
  `kagg sum -v A:Total --unpivot n -w 'sex = "Total"' --totals`,
  'sex,A,B,Total\nTotal,1,2,3\n',
  'the column "Total"',
);
prints(
  'a list of names leaves it out',
  `kagg 'share(sum(value)) as s' -v 2: --unpivot n -w 'n in ("EC2", "S3")'`,
  bill,
  'n,s\nEC2,0.9\nS3,0.1\n',
);

for (const values of ['-v a:', '']) {
  prints(
    `with ${values || 'no --value'} takes no column of a folder, in a saved state too`,
    `mkdir year=2024; cat > year=2024/in.csv; kagg sum ${values} --unpivot c year=2024 --save-state s -q; kagg merge s`,
    'k,a,b\nx,1,2\n',
    'c,sum\na,1\nb,2\n',
  );
}

refusesCommand(
  'a test of a name that is both a column and that of --unpivot',
  `kagg sum -v 2022:2023 --unpivot year -w 'year = 2023'`,
  'year,2022,2023\n2023,1,2\n',
  'both a column and the key',
);

refusesData(
  'text that is made from dates of two orders',
  `kagg count -k 'month(trim(value))' -v eu,us --unpivot c`,
  'eu,us\n13/01/2024,01/13/2024\n14/03/2024,05/06/2024\n',
  'reads two ways',
);

prints(
  'reads text by the decimal comma of one column where the others show no mark',
  `kagg 'sum(trim(value)) as s, first(value) as f' -v a,n --unpivot c`,
  'a,n\n"1,5",2\n"1,25",3\n',
  'c,s,f\na,2.75,1.5\nn,5,2\n',
);

const WIDENED = { 'a.csv': 'k,jan,mar\nx,1,3\n', 'b.csv': 'k,jan,feb,mar\nx,1,2,3\n' };
refusesCommand(
  'refuses a column that only a later file has inside a range',
  'kagg sum -k k -v jan:mar a.csv b.csv',
  WIDENED,
  'b.csv has the column "feb", which a.csv lacks',
);
prints('passes over one that it has outside the range', 'kagg sum -v mar: a.csv b.csv', WIDENED, 'sum_mar\n6\n');

refusesData(
  'a sum of a difference still loses no row',
  "kagg sum -v 'a - b' --unpivot n",
  'a,b\n5,\n3,1\n',
  'coalesce',
);
prints(
  'truth values are added beside numbers',
  'kagg sum -v a,b --unpivot n',
  'a,b\nyes,3\nno,1\n',
  'n,sum\na,1\nb,4\n',
);
