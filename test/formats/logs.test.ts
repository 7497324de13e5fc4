import { describe } from 'vitest';
import { lines, prints, refusesCommand, refusesData } from '../support/command.js';

describe('an access log', () => {
  const entry = (rest, user = '-') => `10.1.1.1 - ${user} [02/Mar/2024:09:15:00 +0100] ${rest}\n`;
  const home = entry('"GET / HTTP/1.1" 200 512 "-" "curl/8.5"');

  prints(
    'is known by its content, and has ten columns',
    'kagg top -v bytes --to jsonl',
    home + entry('"POST /a b?c=1 HTTP/2.0" 201 900 "http://x/" "say \\"hi\\" \\x1b" "10.0.0.9" 0.004', 'ann lee'),
    '{"ip":"10.1.1.1","user":"ann lee","time":"02/Mar/2024:09:15:00 +0100","method":"POST","path":"/a b?c=1",' +
      '"protocol":"HTTP/2.0","status":201,"bytes":900,"referer":"http://x/","agent":"say \\"hi\\" \\\\x1b"}\n',
  );
  prints(
    'may be in the common format, and hold requests that are none',
    'kagg count,sum -k method,path,protocol -v bytes',
    entry('"-" 408 -') + entry('"\\x16\\x03 x" 400 7') + entry('"GET /old" 200 3'),
    'method,path,protocol,count_bytes,sum_bytes\n,,,0,0\n,\\x16\\x03 x,,1,7\nGET,/old,,1,3\n',
  );
  refusesData('refuses a cut line', 'kagg count', home + home + home.slice(0, -4), 'stdin:3', 'agent');
  refusesData('refuses fields that have shifted', 'kagg count --from access', `host:80 ${home}`, '--pattern');
});

describe('logfmt', () => {
  const TIMES = 'time=2024-01-01 10:00:00 n=1\nn=2 time=2024/01/01 11:00:00\n';
  prints('keeps the time after a date', "kagg sum -v n -k 'hour_of_day(time) as h'", TIMES, 'h,sum_n\n10,1\n11,2\n');
  prints('keeps it in whole rows', 'kagg bottom -v n', TIMES, 'time,n\n2024-01-01 10:00:00,1\n');
  prints(
    'has quotes, escapes, and words that are no pair',
    'kagg sum -k msg -v ms',
    'web[1]: msg="a \\"b\\" ms=9" ms=2 cached\n\nms=3\tmsg="a \\u0022b\\" ms=9" ms=3\r\nmsg= ms=4\nother=1',
    'msg,sum_ms\n"a ""b"" ms=9",5\n,4\n',
  );
  prints('gives whole rows', 'kagg top -v n --to jsonl', 'a=1 n=2\nn=7 b="x y"\n', '{"n":"7","b":"x y"}\n');
  prints(
    'may follow a banner',
    'kagg count --skip-bad',
    'now starting\na=1\na=2\n',
    'count\n2\n',
    /stdin:1: .*no key=/,
  );
  prints('is not taken from a CSV', 'kagg count -k id', 'id,m\n1,x a=1 b=2 c=3\n1,y a=1 b=2 c=3\n', 'id,count\n1,2\n');
  prints('is not taken from aligned text', 'kagg count -k id', 'id  m\n1   a=1 b=2\n1   a=1 b=3\n', 'id,count\n1,2\n');
  prints('may have a long prefix', 'kagg sum -v ms', '2024-01-01 10:00:00 INFO got it path=/a ms=3\n', 'sum_ms\n3\n');
  refusesData('refuses two values for a key', 'kagg sum -v a', 'a=1 b=1\na=1 a=2\n', ':2', '"a" comes twice');
  refusesData('refuses an open quote', 'kagg sum -v a', 'a=1 b=1\na=1 b="x\na=2 b="y"\n', ':2', 'never closes');
});

describe('plain lines', () => {
  prints(
    'are taken as written, blank ones too',
    'kagg count -k line --from lines --to jsonl',
    ' a,"\n\n a,"\r\n',
    '{"line":" a,\\"","count":2}\n{"line":"","count":1}\n',
  );
  prints(
    'have a column for each named group, whatever the name of the file',
    `kagg sum -k who -v n --pattern '(?P<who>\\p{L}+)? owes (?<n>\\d+)' --comment '#' in.csv`,
    { 'in.csv': '# debts\n→ zoë owes 3\n\n? owes 4\nzoë owes 10\n' },
    'who,sum_n\nzoë,13\n,4\n',
  );
  refusesData(
    'are bad rows where the pattern does not match',
    `kagg sum -v n --pattern 'n=(?<n>\\d+)' -p 7`,
    lines(500, (index) => (index === 400 ? 'oops' : `n=${index}`)),
    'stdin:401',
  );
  refusesCommand('need a named group', `kagg count --pattern '(a)'`, 'a\n', 'named group');
});

describe('a JSON log', () => {
  for (const first of ['> app@2 start', '[watch] waiting', '{cut', 'l":3}'])
    prints(
      `may start with ${first}`,
      'kagg count -k l --skip-bad',
      `${first}\n{"l":1}\n{"l":1}\n`,
      '{"l":1,"count":2}\n',
      /1 bad row/,
    );

  const nonFinite = '{"v":1,"w":-Infinity,"x":[NaN,Infinity]}\n{"v":NaN,"w":2}\n';
  prints('has NaN for missing', 'kagg count,sum -v v', nonFinite, '{"count_v":1,"sum_v":1}\n');
  prints(
    'prints as strict JSON',
    'kagg top -v v --limit 1',
    nonFinite,
    '{"v":1,"w":"-Infinity","x":[null,"Infinity"]}\n',
  );
  prints('has strict JSON in a key', 'kagg count -k x --limit 1', nonFinite, '{"x":[null,"Infinity"],"count":1}\n');
  refusesData('has no infinite number', 'kagg sum -v w', nonFinite, 'Infinity');
});

prints(
  'a comma and a space part pairs',
  `kagg 'min(loss) as loss, last(tags) as tags' -k note --to csv`,
  'note="a, b", loss=2.302, tags=x,y\nnote="a, b", loss=1.875, tags=x,z,\n',
  'note,loss,tags\n"a, b",1.875,"x,z"\n',
);
refusesData(
  'a comma after a number makes no thousands of it',
  `kagg sum -v ms --pattern 'took (?<ms>\\S+)'`,
  'took 1.250, ok\n',
  '"1.250,"',
);

const syslog = 'Mar 30 10:00:00 h a\nApr  3 10:00:00 h b\n';
const stamped = String.raw`--pattern '^(?<ts>\w{3} +\d+ [\d:]+)' --to csv`;
refusesData(
  "syslog's times are not compared as text",
  `kagg count -w "ts >= 'Mar 31 00:00:00'" ${stamped}`,
  syslog,
  'would be ordered as text',
);
prints(
  "syslog's times sort by month, day and clock",
  'kagg count -k t --sort t --no-output-header | cut -d, -f1',
  't,n\nApr  3 09:59:59,1\nMar 30 10:00:00,1\nJan 1 00:00:00,1\nApr 3,1\nApr  3 10:00:01,1\nMar 4 23:00:00,1\n',
  'Jan 1 00:00:00\nMar 4 23:00:00\nMar 30 10:00:00\nApr 3\nApr  3 09:59:59\nApr  3 10:00:01\n',
);
prints(
  '%d reads a day that is padded with a space',
  `kagg "max(date(concat('2024 ', ts), '%Y %b %d %T')) as t" ${stamped}`,
  syslog,
  't\n2024-04-03T10:00:00\n',
);

prints(
  'logfmt has values in single quotes, and apostrophes that are text',
  'kagg count -k msg,year',
  "msg='user login' year='99 n=1\nmsg='C:\\temp x', year=it's n=2\n",
  "msg,year,count\nuser login,'99,1\nC:\\temp x,it's,1\n",
);

prints(
  'a stack trace does not hide logfmt',
  'kagg sum -v took --skip-bad',
  'level=info took=1\nlevel=info took=4\npanic: no\n\tmain.go:1\n\tmain.go:2\n',
  'sum_took\n5\n',
  /3 bad rows/,
);

const IIS =
  '#Software: IIS\n#Version: 1.0\n#Fields: date cs-method sc-bytes\n2024-03-01 GET 5000\n2024-03-01 POST 300\n';
const AS_IIS = "--comment '#' --no-header --columns date,cs-method,sc-bytes --from aligned";
refusesData('a directive is no name of a column', 'kagg sum -v sc-bytes -k cs-method --ragged', IIS, AS_IIS);
prints(
  'a log with directives is read as its refusal says',
  `kagg sum -v sc-bytes -k cs-method ${AS_IIS} --no-output-header`,
  IIS + IIS,
  'GET,10000\nPOST,600\n',
);

refusesData('a coloured key is not lost', 'kagg sum -v ms', 'a=1 ms=7\na=1 ms=7\na=1 \x1b[36mms\x1b[0m=5\n', 'colour');
prints(
  'a request is read without its colours',
  'kagg count -k method,path,protocol --no-output-header',
  '::1 - - [17/May/2015 10:05:03] "\x1b[31m\x1b[1mGET /a HTTP/1.1\x1b[0m" 404 -\n',
  'GET,/a,HTTP/1.1,1\n',
);
prints('a column of CSV may be named #fields', 'kagg sum -v n', '#fields,n\n3,1\n4,2\n', 'sum_n\n3\n');
