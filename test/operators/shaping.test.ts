import { prints, refusesCommand, refusesData } from '../support/command.js';

prints(
  'applies having, sort and limit in turn, with shares over every group',
  `kagg 'sum(v) as s, share(sum(v)) as part' -k k --having 's < 10' --sort -s --limit 2`,
  'k,v\na,1\nb,10\nc,4\nd,5\n',
  'k,s,part\nd,5,0.25\nc,4,0.2\n',
);
prints(
  'sorts a key of numbers as numbers, with empties last',
  'kagg sum -k k -v v --sort k',
  'k,v\n10,1\n,2\n9,3\n-1.5,4\n',
  'k,sum_v\n-1.5,4\n9,3\n10,1\n,2\n',
);
prints('sorts text by code point', 'kagg count -k k --sort k', 'k\n😀\nb\nﬁ\nC\n', 'k,count\nC,1\nb,1\nﬁ,1\n😀,1\n');
prints(
  'keeps ties in order and empties last when descending',
  'kagg max -k k -v v --sort -max_v',
  'k,v\nz,\nc,1\nb,2\na,1\n',
  'k,max_v\nb,2\nc,1\na,1\nz,\n',
);
prints(
  'sorts by several outputs',
  'kagg sum -k k -v v --sort -sum_v,k',
  'k,v\nc,1\nb,2\na,1\n',
  'k,sum_v\nb,2\na,1\nc,1\n',
);
prints(
  'sorts numbers that one double would confuse',
  'kagg sum -k k -v v --sort sum_v',
  'k,v\na,9007199254740993\nb,9007199254740992\n',
  'k,sum_v\nb,9007199254740992\na,9007199254740993\n',
);
prints(
  "sorts a key by its column's kind and decimal mark, and prints it as written",
  'kagg count -k d,x --sort -d,x',
  'd;x\n31.12.2023;1,5\n02.01.2024;10,25\n02.01.2024;9,5\n',
  'd,x,count\n02.01.2024,"9,5",1\n02.01.2024,"10,25",1\n31.12.2023,"1,5",1\n',
);
prints(
  'sorts a stray word after the numbers of its column',
  `(echo k; seq 2000 | sed 's/.*/10/'; echo none; echo 9) | kagg count -k k --sort k`,
  '',
  'k,count\n9,1\n10,2000\nnone,1\n',
);
prints('prints the header alone for --limit 0', 'kagg count -k k --limit 0', 'k\na\n', 'k,count\n');
refusesCommand('refuses to sort by an unknown output', 'kagg sum -k k -v v --sort sum_w', 'k,v\na,1\n', 'sum_v');

const SALES = 'shop,day,v\nx,Tue,1\ny,Mon,20\nx,Mon,8\nx,Tue,3\n';
prints('pivots in order of appearance', 'kagg sum -k shop,day -v v --pivot day', SALES, 'shop,Tue,Mon\nx,4,8\ny,,20\n');
prints(
  'pivots several outputs',
  `kagg 'count() as n, max(v) as hi' -k shop,day --pivot day`,
  SALES,
  'shop,Tue_n,Tue_hi,Mon_n,Mon_hi\nx,2,3,1,8\ny,,,1,20\n',
);
prints('adds the key of a pivot', 'kagg sum -k shop -v v --pivot day', SALES, 'shop,Tue,Mon\nx,4,8\ny,,20\n');
refusesCommand(
  'adds no key to a saved state',
  'kagg sum -k shop -v v --save-state s && kagg merge s --pivot day',
  SALES,
  'one of its keys',
);
prints(
  'keeps in a saved state the key that a pivot has added',
  'kagg sum -k shop -v v --pivot day --save-state s && kagg merge s --pivot shop',
  SALES,
  'day,x,y\nTue,4,\nMon,8,20\n',
);
prints(
  'tests and sorts pivoted columns before they are rounded',
  `kagg sum -k d -v v --pivot p --having 'a > 1.25' --sort b,-d --decimals 0`,
  'd,p,v\n12/31/2023,a,1.3\n01/15/2024,a,1.4\n02/15/2024,a,1.2\n03/15/2024,a,2\n03/15/2024,b,7\n',
  'd,a,b\n03/15/2024,2,7\n01/15/2024,1,\n12/31/2023,1,\n',
);
refusesData('refuses a pivot past 10,000 columns', '(echo k; seq 10001) | kagg count -k k --pivot k', '', '10,000');
prints(
  'makes totals by merging states',
  'kagg mean,median -k shop,day -v v --totals',
  SALES,
  'shop,day,mean_v,median_v\nx,Tue,2,2\nx,Mon,8,8\nx,(total),4,3\ny,Mon,20,20\ny,(total),20,20\n(total),(total),8,5.5\n',
);
prints(
  'covers every group in a total',
  'kagg sum -k shop -v v --totals --limit 1',
  SALES,
  'shop,sum_v\nx,12\n(total),32\n',
);

const RACES = 'team,who,pts\nb,p,1.50\na,q,7\nb,r,10\nb,s,1.5\na,t,\nb,u,0\n';
prints(
  'prints top rows as written, best first, the earliest on a tie, and one with no value last',
  'kagg top -n 2 -k team -v pts',
  RACES,
  'team,who,pts\nb,r,10\nb,p,1.50\na,q,7\na,t,\n',
);
prints('prints one bottom row by default', 'kagg bottom -k team -v pts', RACES, 'team,who,pts\nb,u,0\na,q,7\n');
prints('prints whole JSON records', 'kagg top -v n', '{"n":1}\n{"n":2.0,"o":{"p":[1]}}\n', '{"n":2.0,"o":{"p":[1]}}\n');

const years = 'r,y,v\na,2023,1\na,2024,9\nb,2023,5\nb,2024,2\n';
prints(
  'a position counts the pivoted columns in --having',
  `kagg sum -v v -k r --pivot y --having '$3 > $2'`,
  years,
  'r,2023,2024\na,1,9\n',
);
prints(
  'a position counts the pivoted columns in --sort',
  'kagg sum -v v -k r --pivot y --sort -2',
  years,
  'r,2023,2024\nb,5,2\na,1,9\n',
);
prints(
  'a total has nothing that is made of a window',
  `kagg 'sum(v) as s, s - coalesce(lag(s), 0) as change' -k y --totals`,
  years,
  'y,s,change\n2023,6,6\n2024,11,5\n(total),17,\n',
);
prints(
  'spellings of one key stay together under --ignore-case',
  'kagg count -k r,p -i --sort r',
  'r,p\nb,x\nB,y\na,x\n',
  'r,p,count\na,x,1\nb,x,1\nB,y,1\n',
);

refusesCommand(
  'count alone is refused where the query adds up a column of that name',
  `kagg sum -k item -v count --having 'count > 1'`,
  'item,count\na,50\nb,1\nb,1\n',
  'both an aggregate and a column',
);
prints(
  'a position and a name go together under a pivot',
  'kagg sum -v v -k y,r --pivot y --sort -1,-sum_v',
  years,
  'r,2023,2024\nb,5,2\na,1,9\n',
);
prints(
  'a key is still a label beside the pivoted columns',
  `kagg count -k 'month(d) as m' --pivot r --having 'm <= "2024" and $2 > 0'`,
  'r,d\na,2024-02-05\na,2025-01-05\n',
  'm,a\n2024-02,1\n',
);

refusesCommand(
  "a name that is a pivoted column's, and an output's in another case",
  `kagg 'sum(v) as n' -k m --pivot side --having 'N > 10'`,
  'm,side,v\nJan,N,1\nJan,S,50\n',
  '"N" may mean an output or a column',
);

for (const query of [`'sum(v where v < 9)' --sort -sum`, `'count(where v < 9)' --having 'count > 0'`]) {
  refusesCommand(`a bare aggregate beside ${query}`, `kagg ${query} -k k`, 'k,v\na,10\nb,5\n', 'that is printed');
}
prints(
  'takes a bare aggregate for the one that is printed',
  `kagg 'max(v)' -k k --sort max`,
  'k,v\na,10\nb,5\n',
  'k,max_v\nb,5\na,10\n',
);

prints(
  'gives a total no number that goes by a key which it lacks',
  `kagg 'if(k = "a", 0, sum(v)) as n, if(p = "x", 0, sum(v)) as m' -k k,p --totals`,
  'k,p,v\nb,x,1\nb,y,2\n',
  'k,p,n,m\nb,x,1,0\nb,y,2,2\nb,(total),3,\n(total),(total),,\n',
);

for (const [sort, result] of [
  ['dept,month', 'dept,Jan,Feb,Mar\nOps,,1,2\nSales,3,4,\n'],
  ['month,dept', 'dept,Jan,Feb,Mar\nOps,,1,2\nSales,3,4,\n'],
  ['-dept,-month', 'dept,Mar,Feb,Jan\nSales,,4,3\nOps,2,1,\n'],
]) {
  const sparse = 'dept,month,v\nOps,Feb,1\nOps,Mar,2\nSales,Jan,3\nSales,Feb,4\n';
  prints(`sorts both ways of a pivot by ${sort}`, `kagg sum -v v -k dept --pivot month --sort ${sort}`, sparse, result);
}
