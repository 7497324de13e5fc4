import { prints, refusesCommand, refusesData } from '../support/command.js';

prints(
  'finds the highest score of each student',
  'kagg max --key name --value score "$FIXTURES/grades.csv"',
  '',
  'name,max_score\n张三,97\n李四,93\n王五,91\n',
);
prints('makes one group when there is no key', 'kagg count,sum -v v', 'k,v\na,1\nb,2\n', 'count_v,sum_v\n2,3\n');
prints(
  'applies bare names to each value in turn',
  'kagg min+max -k a -k b -v x -v y',
  'a,b,x,y\np,q,1,8\np,r,2,7\np,q,3,6\n',
  'a,b,min_x,max_x,min_y,max_y\np,q,1,3,6,8\np,r,2,2,7,7\n',
);
prints(
  'takes every number column when there is no value, and names the rest',
  'kagg count,sum -k k',
  'k,x,memo,y\na,1,hi,5\na,2,ho,6\n',
  'k,count,sum_x,sum_y\na,2,3,11\n',
  /memo/,
);
prints(
  'keeps the parts of a compound key apart',
  'kagg count -k a,b',
  'a,b\n1,23\n12,3\n"1,2",3\n1,"2,3"\n,1\n1,\n',
  'a,b,count\n1,23,1\n12,3,1\n"1,2",3,1\n1,"2,3",1\n,1,1\n1,,1\n',
);
prints(
  'tries an argument whole before it splits it',
  `kagg sum -k 'Town, Land' -v 'Net $'`,
  '"Town, Land",Town,Land,Net $\nx,y,z,4\n',
  '"Town, Land",sum_Net $\nx,4\n',
);
prints(
  'finds a column in another case or by position',
  `kagg sum -k ' TOWN ' -v 2 --no-output-header`,
  'Town,n\nx,4\n',
  'x,4\n',
);
prints('prefers the literal name to another case', 'kagg sum -v V', 'v,V\n1,2\n', 'sum_V\n2\n');
prints('prefers the literal name to a position', 'kagg sum -v 1 --skip 0', 'k,1,z\n5,7,x\n', 'sum_1\n7\n');
refusesCommand('refuses two columns of one name', 'kagg sum -v n', 'k,n,n\na,1,2\n', '"n"');
refusesCommand(
  'offers the nearest name for an unknown column',
  'kagg sum -v amuont',
  'k,amount\na,1\n',
  'amuont',
  'amount',
);
refusesCommand('offers the nearest name for an unknown aggregate', 'kagg meadian -v v', 'v\n1\n', 'median');
prints(
  'never reads a key as a number or a marker',
  'kagg count -k k',
  'k\n01\n1\n2.50\n2.5\nNA\n__proto__\ntoString\n01\n',
  'k,count\n01,2\n1,1\n2.50,1\n2.5,1\nNA,1\n__proto__,1\ntoString,1\n',
);
prints(
  'trims unquoted keys only',
  'kagg count -k k --to jsonl',
  'k,v\n a ,1\na,1\n" a ",1\n',
  '{"k":"a","count":2}\n{"k":" a ","count":1}\n',
);
prints(
  'joins canonically equal keys and prints NFC',
  'kagg count -k k',
  'k\nZoe\u0308\nZo\u00eb\n',
  'k,count\nZo\u00eb,2\n',
);
prints(
  'keeps cases apart, with a notice',
  'kagg count -k k',
  'k\nOslo\nOSLO\n',
  'k,count\nOslo,1\nOSLO,1\n',
  /--ignore-case/,
);
prints(
  'names the same two keys that differ in case, in whatever order they come',
  'kagg count -k k,g',
  'k,g\nzoë,1\nZOË,1\nÉté,2\nété,1\nété,2\nÉTÉ,2\nZoë,1\n',
  'k,g,count\nzoë,1,1\nZOË,1,1\nÉté,2,1\nété,1,1\nété,2,1\nÉTÉ,2,1\nZoë,1,1\n',
  /such as "ZOË, 1" and "Zoë, 1" differ only in case/,
);
prints('joins cases under the first spelling with -i', 'kagg count -k k -i', 'k\nÉté\néTÉ\n', 'k,count\nÉté,2\n');
prints(
  'reads JSON paths and keeps long ids whole',
  `kagg sum -k 'u.id,tags[1]' -v n`,
  '{"u":{"id":18014398509481985},"tags":["a","b"],"n":1}\n{"n":"2","tags":[0,"b"],"u":{"id":"18014398509481985"}}\n{"u":{"id":18014398509481984},"n":4}\n',
  '{"u.id":18014398509481985,"tags[1]":"b","sum_n":3}\n{"u.id":18014398509481984,"tags[1]":null,"sum_n":4}\n',
);
prints(
  'prefers a literal member to a path, record by record',
  'kagg collect -v a.b',
  '{"a":{"b":1},"a.b":2}\n{"a":{"b":3}}\n{"a.b":4,"a":{"b":5}}\n',
  '{"collect_a.b":[2,3,4]}\n',
);
prints(
  'is not misled by a name inside a string or an object',
  'kagg sum -k k -v n',
  '{"k":"\\u00e5","s":"\\"n\\":9","o":{"n":9},"n":1}\n{"k":"å","N":9,"\\u006e":2}\n',
  '{"k":"å","sum_n":3}\n',
);
prints(
  'makes one group of empty, null and absent keys',
  'kagg count -k k --to csv',
  '{"k":""}\n{"k":null}\n{"z":1}\n{"k":"a"}\n',
  'k,count\n,3\na,1\n',
);
refusesCommand('refuses a member that no record has', 'kagg sum -v Size', '{"size":1}\n', 'Size', 'size');
prints(
  'finds a member that first comes after the head',
  `(yes '{"a":1}' | head -150000 || true; echo '{"late":5}') | kagg sum -v late`,
  '',
  '{"sum_late":5}\n',
);
prints(
  'names calls by column, by text or by as',
  `kagg 'count(), max(v), sum(v*2), min(v) as low'`,
  'v\n1\n2\n',
  'count,max_v,sum(v*2),low\n2,2,6,1\n',
);
refusesCommand('refuses two outputs of one name', `kagg 'min(v) as twin, max(v) as twin'`, 'v\n1\n', 'twin');
refusesData(
  'keeps a column of numbers a number column despite one odd cell',
  'kagg sum -k k',
  'k,v\na,1\na,3 m\na,2\na,4\n',
  '3 m',
);

prints(
  'a space in a name stands for a line break',
  "kagg 'sum(`Amount (USD)`) as n'",
  'k,"Amount\n(USD)"\na,1\nb,2\n',
  'n\n3\n',
);
