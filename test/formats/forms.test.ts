import { gzipSync } from 'node:zlib';
import { lines, prints } from '../support/command.js';

const SUM = 'kagg sum -k k -v v --to csv';
const CLEAN = 'k,sum_v\na,5\nb,2\n';

for (const [form, flags, input, notice] of [
  ['a BOM', '', '\ufeffk,v\na,1\nb,2\na,4\n'],
  ['mixed line ends, blank rows and no final newline', '', 'k,v\r\na,1\n\r\n\nb,2\ra,4'],
  ['carriage returns alone', '', 'k,v\ra,1\rb,2\ra,4\r'],
  ['spaces and trailing separators', '', 'k , v,\n a, 1 ,\n"b", "2",\na ,4,\n'],
  ['semicolons', '', 'k;v\na;1\nb;2\na;4\n'],
  ['tabs', '', 'k\tv\na\t1\nb\t2\na\t4\n'],
  ['pipes', '', 'k|v\na|1\nb|2\na|4\n'],
  ['a sep= line', '', 'sep=;\nk;v\na;1\nb;2\na;4\n'],
  ['a sep= line that comes again', '', 'sep=;\nk;v\na;1\nb;2\nsep=;\na;4\n'],
  ['borders', '', '+---+---+\n| k | v |\n+===+===+\n| a | 1 |\n| b | 2 |\n+---+---+\n| a | 4 |\n+---+---+\n'],
  ['crossed rules', '', '| k | v |\n|---+---|\n| a | 1 |\n| b | 2 |\n|---+---|\n| a | 4 |\n'],
  ['a given delimiter', '-d :', 'k:v\na:1\nb:2\na:4\n'],
  ['a quote inside an unquoted field', '', 'k,n,v\na,7" pan,1\nb,x,2\na,9" pan,4\n'],
  ['quotes as plain text', '--quote none', 'k,n,v\na,"x,1\nb,y,2\na,z",4\n'],
  ['another quote character', `--quote "'"`, "k,n,v\n'a','x,y',1\nb,y,2\na,z,4\n"],
  ['rows of bare separators', '', 'k,v\na,1\n,\nb,2\na,4\n,\n', /separators/],
  ['title rows', '', 'Stock report\nMade,2020-01-01\n\nk,n,v\na,x,1\nb,y,2\na,z,4\n', /title|above/],
  ['a repeated header', '', 'k,v\na,1\nk,v\nb,2\na,4\n', /header/],
  ['a repeated header in silence', '-q', 'k,v\na,1\nk,v\nb,2\na,4\n'],
  ['skipped lines', '--skip 2', '1,2\n3,4\nk,v\na,1\nb,2\na,4\n'],
  ['comments', `--comment '#'`, '# "top\nk,v\na,1\n#b,9\nb,2\na,4\n'],
  ['short rows', '--ragged', 'k,v,n\na,1\nb,2,x\nb\na,4,y\n'],
  ['a total that is dropped', '--footer 1', 'k,v\na,1\nb,2\na,4\nTotal,7\n'],
  ['named columns', '--no-header --columns k,v', 'a,1\nb,2\na,4\n'],
  ['gzip of several members', '', Buffer.concat([gzipSync('k,v\na,1\nb,'), gzipSync('2\na,4\n')])],
  ['UTF-16', '--encoding utf-16', Buffer.from('\ufeffk,v\na,1\nb,2\na,4\n', 'utf16le')],
  ['invalid UTF-8 in an unused cell', '', Buffer.from('k,n,v\na,\xff,1\nb,x,2\na,y,4\n', 'latin1')],
  ['a JSON array', '', '[{"k":"a","v":1},\n {"k":"b","v":"2"}, {"k":"a","v":4}]'],
  ['pretty-printed objects', '', '{\n "k": "a",\n "v": 5\n}\n{\n "k": "b",\n "v": 2\n}\n'],
  [
    'an array inside an object',
    '--records data.rows',
    '{"n":[{"v":9}],"data":{"rows":[{"k":"a","v":5},{"k":"b","v":2}]},"z":1}',
  ],
]) {
  prints(`reads ${form} as a clean file`, `${SUM} ${flags}`, input, CLEAN, notice);
}

prints('keeps a total with --footer 0', 'kagg sum -v v --footer 0', 'k,v\na,1\nb,2\nTotal,3\n', 'sum_v\n6\n');
prints(
  'takes Total as a key where several rows have it',
  SUM,
  'k,v\nTotal,1\nb,2\nTotal,3\n',
  'k,sum_v\nTotal,4\nb,2\n',
);
prints(
  'lets a flag outrank the extension',
  `${SUM} --from jsonl in.csv`,
  { 'in.csv': '{"k":"a","v":1}\n' },
  'k,sum_v\na,1\n',
);
prints(
  'lets the extension outrank the content',
  `kagg count -k 1 in.tsv`,
  { 'in.tsv': 'a,b,c\tn\nx,y,z\t1\n' },
  '"a,b,c",count\n"x,y,z",1\n',
);
prints(
  'matches files by column name, each in its own form',
  `echo '{"k":"a","v":4}' | ${SUM} 1.csv 2.csv.gz -`,
  { '1.csv': 'k,v\na,1\n', '2.csv.gz': gzipSync('v;k\n2;b\n') },
  CLEAN,
);
prints(
  'expands a quoted glob, sorted',
  `kagg sum --no-header -k 1 -v c2 'in/*.tsv'`,
  { 'in/b.tsv': 'y\t2\n', 'in/a.tsv': 'x\t1\n', 'in/c.csv': 'z,3\n' },
  'c1,sum_c2\nx,1\ny,2\n',
);
prints('expands a folder, sorted', `${SUM} in`, { 'in/2.csv': 'k,v\nb,2\n', 'in/1.csv': 'k,v\na,5\n' }, CLEAN);
prints('reads a named pipe', `${SUM} <(cat in.csv)`, { 'in.csv': 'k,v\na,5\nb,2\n' }, CLEAN);
prints(
  'decodes Windows-1252',
  'kagg count -k k --encoding windows-1252',
  Buffer.from('k\n\x80\xe5\n', 'latin1'),
  'k,count\n€å,1\n',
);
prints('decodes GBK', 'kagg count -k k --encoding gbk', Buffer.from('k\n\xd6\xd0\n', 'latin1'), 'k,count\n中,1\n');
prints(
  'keeps quotes and line breaks inside a key',
  'kagg count -k k --to jsonl',
  'k,v\n"say ""x""",1\n"a\r\nb",2\n',
  '{"k":"say \\"x\\"","count":1}\n{"k":"a\\r\\nb","count":1}\n',
);
prints(
  'never takes quoted text for rows, wherever partitions fall',
  'for p in 1 5 61 700; do kagg count,sum -k k -v v -p $p -j 2 --no-output-header in.csv; done',
  { 'in.csv': `k,n,v\n${lines(200, () => 'a,"\nz,y,500\nz,"""",500\n",2')}` },
  'a,200,400\n'.repeat(4),
);
prints('gives the header alone for no rows', SUM, 'k,v\n', 'k,sum_v\n');
prints(
  'gives zeros and empties for no rows and no key',
  'kagg count,sum,max -v v',
  'v\n',
  'count_v,sum_v,max_v\n0,0,\n',
);
prints('gives the header and a notice for an empty input', SUM, '', 'k,sum_v\n', /empty/);
prints(
  'is not misled by a semicolon in every row',
  'kagg sum --no-header -k 1 -v 3',
  'a,"Mozilla (X11; Linux)",1\na,"Mozilla (iPad; CPU)",2\n',
  'c1,sum_c3\na,3\n',
);
prints(
  'is not misled by decimal commas in every row',
  'kagg sum --no-header',
  '1,5;2,5\n3,5;4,5\n',
  'sum_c1,sum_c2\n5,7\n',
);
