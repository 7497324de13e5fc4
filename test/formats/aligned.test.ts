import { describe } from 'vitest';
import { lines, prints, refusesCommand, refusesData } from '../support/command.js';

const PROCESSES = `USER   PID %CPU COMMAND
root     1  0.5 init --a,b  c
ann  1234567 12.0 vi
root    30  1.0 sh -c x
`;
const DISKS = `Filesystem  Used Use% Mounted on
/dev/a       100  10% /
tmpfs         20   1% /media/my files
`;
const CONTAINERS = `CONTAINER ID   COMMAND    STATUS       PORTS    NAMES
4c01db0b339c   "sh -c…"   Up 2 hours   80/tcp   web
d7886598dbe2   "redis"    Exited                db
`;
const LISTING = `total 8
-rw-r--r-- 1 ann ann  120 Mar  1 10:00 a b.txt
-rw-r--r-- 1 bob ann 4000 Mar  1  2023 c
`;

describe('aligned text', () => {
  prints(
    'is found by a word of its header',
    'kagg sum -k user -v %CPU',
    PROCESSES,
    'user,sum_%CPU\nroot,1.5\nann,12\n',
  );
  prints('may have a comment for its header', 'kagg sum -v y', '# t y e\n0 10 1\n1 20 3\n', 'sum_y\n30\n');
  prints('even a padded one', 'kagg sum -v time', '# time  temp\n0 20.5\n1 21.5\n', 'sum_time\n1\n');
  prints('may have ranks under #', 'kagg count -k N', '#  N  Lap Time\n1  7  120\n2  7  80\n', 'N,count\n7,2\n');
  prints('may have a column named #', 'kagg sum -v y', '# t y\n0 10 1\n1 20 3\n', 'sum_y\n4\n');
  prints(
    'leaves the rest of a line to the last column',
    'kagg first -v COMMAND',
    PROCESSES,
    'first_COMMAND\n"init --a,b  c"\n',
  );
  prints(
    'may have a name of two words',
    'kagg count -k "Mounted on"',
    DISKS,
    'Mounted on,count\n/,1\n/media/my files,1\n',
  );
  prints(
    'is cut by place where cells have blanks or nothing',
    'kagg count -k STATUS,PORTS,NAMES',
    CONTAINERS,
    'STATUS,PORTS,NAMES,count\nUp 2 hours,80/tcp,web,1\nExited,,db,1\n',
  );
  prints(
    'may have row names',
    'kagg sum -k 1 -v free',
    '       total  free  cache\nMem:     900   700     50\nSwap:    100    90\n',
    'c1,sum_free\nMem:,700\nSwap:,90\n',
  );
  prints(
    'may have titles, a rule and its header again',
    'kagg sum -v n',
    'Jobs at noon\n\nname   n\n-----  --\na      1\nname     n\nb        20\n',
    'sum_n\n21\n',
    /1 title row[^]*1 repeat/,
  );
  prints(
    'may have no header, and a short first line',
    'kagg sum -k 9 -v 5 --from aligned --no-header',
    LISTING,
    'c9,sum_c5\na b.txt,120\nc,4000\n',
    /passed over the first line/,
  );
  prints(
    'keeps a first row that is only short',
    'kagg sum -v 1 --from aligned --no-header',
    '3 a\n4 b c d e\n',
    'sum_c1\n7\n',
  );
  refusesData('loses no row to a header', 'kagg sum -v 5 --from aligned', LISTING, '--skip 1 --no-header');
  refusesData('refuses a short row', 'kagg count -k USER', `${PROCESSES}bob 7\n`, 'stdin:5', '2 fields, not 4');
  prints(
    'drops totals when told',
    'kagg sum -v n --total-rows drop',
    'n  of\n1  a\n2  b\n3  total\n',
    'sum_n\n3\n',
    /1 row of totals/,
  );
  refusesData(
    'refuses a total past the head',
    'kagg sum -v 1 --from aligned --no-header',
    `${lines(70_000, (row) => `       2 file-${row}.txt`)}  140000 total\n`,
    'stdin:70001',
  );
  refusesData(
    'refuses a row past the head that leaves its places',
    'kagg count -k NAMES',
    `${CONTAINERS}${lines(22_000, () => CONTAINERS.split('\n')[1])}4c01db0b339c   "a longer command"   Up   x\n`,
    'runs out of the column "COMMAND"',
  );
});

refusesData(
  'refuses a cell whose blank moves the others',
  'kagg count -k city',
  'city pop\nOslo 1\nNew York 8\n',
  'stdin:3',
);
refusesData(
  "refuses a client's count of the rows",
  'kagg count -k k',
  'k v\na 1\nb 2\n\n(2 rows affected)\n',
  '--footer 1',
);

describe('other text with blanks', () => {
  prints(
    'is one column if the query names that',
    'kagg sum -v "unit price"',
    'unit price\n1 200\n',
    'sum_unit price\n1200\n',
  );
  prints(
    'is CSV under a title',
    'kagg count -k shop',
    'Sales by shop\nshop,city\na,New York\n',
    'shop,count\na,1\n',
    /title/,
  );
  prints('may be parted by single blanks', 'kagg sum -v c -d " "', 'a b c\n1  3\n"x  y" 2 4\n', 'sum_c\n7\n');
  refusesCommand('is not, where they are padding', 'kagg sum -v PID -d " "', PROCESSES, '--from aligned');
});

describe('a table in a box', () => {
  const BOX = '┌──────────┬───┐\n│ city     │ n │\n├──────────┼───┤\n│ New York │ 1 │\n└──────────┴───┘\n';
  refusesData('is refused, and not cut at blanks', 'kagg count -k city --footer 1', BOX, 'drawn in a box', 'sed -E');
  prints(
    'reads as the hint says',
    `sed -E '/─|━|═/d; s/│|┃|║/|/g' | kagg count -k city`,
    BOX,
    'city,count\nNew York,1\n',
  );
});

describe('a cell with a blank, in a table whose words are its fields', () => {
  refusesData(
    'is refused where every row has one',
    'kagg count -k USER',
    `  PID                  STARTED USER     COMMAND\n${lines(3, (row) => `    ${row} Fri Jan  1 18:08:27 2027 root     init`)}`,
    'stdin:2',
    'seems to hold a blank',
  );
  prints(
    'is not seen in a second, narrower table',
    'kagg count -k TYPE -q',
    `NAME          TYPE     MESSAGE\n${'web-7d9f8c6   Normal   Pulled image\n'.repeat(5)}NAME  TYPE  MESSAGE\ndb  Warning  Back off\n`,
    'TYPE,count\nNormal,5\nWarning,1\n',
  );
  refusesData(
    'is refused past the head',
    'kagg count -k STATE',
    `NAME      STATE     NOTE\n${lines(60_000, () => 'abc       up        x')}abc def   up        x\n`,
    'stdin:60002',
  );
  refusesData(
    'is refused beside a row that overflows',
    'kagg count -k CITY',
    'NAME      CITY        N\nAnn Lee   Paris       1\nBob Ray   Paris       2\nChristopher Fox Rome  3\n',
    'stdin:2',
  );
});

prints(
  'an empty cell is seen though the last column makes up for it with a word',
  'kagg sum -v DEBIT,CREDIT',
  'NAME   DEBIT  CREDIT  MEMO\nann       80          office rent\nbob               30  2024 refund\n',
  'sum_DEBIT,sum_CREDIT\n80,30\n',
);
prints(
  'cells that have drifted under the last name stay apart',
  'kagg sum -v qty',
  'name  qty  price\napple      3 1.5\npear  4    2.5\nfig         5   cheap\n',
  'sum_qty\n12\n',
);

describe("R's write.table", () => {
  const table = 'len wt site\n1 5.1 10 north\n2 4.9 20 south\n';
  refusesData('is refused where its row names could be a column', 'kagg mean -v len', table, 'one word more');
  prints('is read as the hint says', "kagg mean -v len -d ' '", table, 'mean_len\n5\n');
  prints('is known by its quotes', 'kagg sum -k g -v x', '"g" "x"\n"1" "a b" 1.5\n"2" "a b" 2\n', 'g,sum_x\na b,3.5\n');
  prints('is not any list of full names', 'kagg last -v name', 'id name\n1 Ann Lee\n2 Bo Ray\n', 'last_name\nBo Ray\n');
});

describe("a database client's count of rows", () => {
  for (const ending of ['(2 rows)\n\nTime: 0.5 ms', '2 rows selected.\n\nSQL> spool off'])
    refusesData(`is no row in ${ending}`, "kagg 'count(status)'", `status\n------\nA\nB\n${ending}\n`, '--footer 2');
});

prints(
  'keeps both words of a first cell that is aligned to the right',
  'kagg sum -k city -v w',
  '    city   w    v\nSan Jose  39  397\n    Oslo  59  924\n',
  'city,sum_w\nSan Jose,39\nOslo,59\n',
);

describe('a padded table that the query names no word of', () => {
  const amounts = 'Name   Amount\nAnn    1,200.50\nBob    2,300.00\n';
  refusesCommand('is not cut at the commas of thousands', 'kagg sum', amounts, 'hint: --from aligned');
  refusesData('is hinted at by any refusal', 'kagg sum -v 1 --no-header', '   2 a\n  11 b\n', 'hint: --from aligned');
  prints(
    'has a header above last cells of several words',
    'kagg count',
    'USER   PID  RSS COMMAND\nroot     1  100 init --quiet\nann    212   17 vi a b\n',
    'count\n2\n',
  );
});

prints(
  'commas in the last column of a padded table are no delimiter',
  'kagg count',
  'USER   PID   RSS COMMAND\nroot     1   100 init\nann    212    17 node --x=a,b\nroot  3001     5 sh -c a,b\n',
  'count\n3\n',
);
prints(
  'text with single blanks has no columns by place',
  'kagg count -k Size --from aligned --ragged',
  'Filesystem Size Used Avail Use% Mounted on\n/dev/a 10G 5G 5G 50% /\ntmpfs 1G 0 1G 0% /dev/shm\n',
  'Size,count\n10G,1\n1G,1\n',
);
prints(
  'cells that fill their columns have their places, though nothing is padded',
  'kagg count -k name_of_person --from aligned',
  'name_of_person n\nAlexandra Smit 1\nChristopher Li 2\n',
  'name_of_person,count\nAlexandra Smit,1\nChristopher Li,1\n',
);
prints(
  'a padded CSV under a title keeps its commas',
  'kagg sum -v v',
  'Sales report  2024\nfull customer name  ,v\nAnn B Lee           ,5\nBob C Day           ,7\n',
  'sum_v\n12\n',
  'title',
);

describe('a printed data frame', () => {
  prints(
    'keeps its index apart, though a name has two words',
    "kagg sum -v 'qty,unit price'",
    '   qty  unit price\n0    7           3\n1    8          10\n',
    'sum_qty,sum_unit price\n15,13\n',
  );
  prints(
    'keeps a date with its time',
    'kagg sum -k when -v qty',
    '                 when  qty\n0 2024-01-01 10:00:00    1\n1 2024-01-02 10:00:00    2\n',
    'when,sum_qty\n2024-01-01 10:00:00,1\n2024-01-02 10:00:00,2\n',
  );
  prints(
    'may start with a timestamp',
    'kagg sum -k time -v n --no-output-header',
    '               time  n\n2024-01-13 18:10:00  1\n2024-01-14 18:10:00  2\n',
    '2024-01-13 18:10:00,1\n2024-01-14 18:10:00,2\n',
  );
  prints(
    'may have a phrase in one column and a name of two words in another',
    'kagg sum -k who -v n --no-output-header',
    'who        team name  n\nAl Kim     red        1\nCarla Fox  red        2\n',
    'Al Kim,1\nCarla Fox,2\n',
  );
  prints(
    'keeps a number with the word after it',
    'kagg sum -k year -v n --no-output-header',
    'year      n\n2024 Q1   1\n2024 Q2   2\n',
    '2024 Q1,1\n2024 Q2,2\n',
  );
  prints(
    'is cut at the widest gap',
    'kagg sum -k k -v qty',
    '   qty       k\n0    1  Item 1\n1    2  Item 2\n',
    'k,sum_qty\nItem 1,1\nItem 2,2\n',
  );
});

prints(
  'a header that starts with the time is known when it comes again',
  'kagg count -k CPU',
  '10:00:00  CPU  idle\n10:00:01    0  1.00\n\n10:00:01  CPU  idle\n10:00:02    0  3.00\n',
  'CPU,count\n0,2\n',
  /repeat of the header/,
);
refusesData(
  'a bare count refuses a box',
  'kagg count',
  '┌───┬───┐\n│ k │ v │\n│ a │ 1 │\n└───┴───┘\n',
  'drawn in a box',
);

prints(
  'a rule shows the columns where a blank in one cell makes up for an empty one',
  'kagg max -k k -v v',
  'k         v  \n--------  ---\nRoute 66     \nnorth     2.5\n',
  'k,max_v\nRoute 66,\nnorth,2.5\n',
);
prints(
  'a pivot with gaps and fractions reads back from its table',
  "kagg 'max(v)' -k k --pivot p --to table in.csv | kagg max -k k -v a,b",
  { 'in.csv': 'k,p,v\nn,a,1.5\nn,b,2\ns,b,1000\ne,a,40\n' },
  'k,max_a,max_b\nn,1.5,2\ns,,1000\ne,40,\n',
);
refusesData(
  'a data frame that is cut short is refused',
  'kagg count -k k',
  '     k   v\n0    a   1\n..  ..  ..\n99   c   3\n\n[100 rows x 2 columns]\n',
  'only in part',
);
prints(
  'with no header, shared padding parts cells that have blanks',
  'kagg sum -k 2 -v 1 --no-header --from aligned',
  '3  New York   HR\n4  Rome       IT\n2  New Delhi  IT\n',
  'c2,sum_c1\nNew York,3\nRome,4\nNew Delhi,2\n',
);
prints(
  'a count before such cells stays a column',
  'kagg sum -v 1 --no-header --from aligned',
  '  3 New York  HR\n 12 Rome      IT\n',
  'sum_c1\n15\n',
);
refusesData('bare counts of codes', 'kagg sum -v 1 --no-header', '12 404\n3 500\n', '--from aligned');
