import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import yazl from 'yazl';
import { output, prints, refusesCommand, refusesData, run } from '../support/command.js';
import { pathOf } from '../support/folder.js';

const LOGS = { 'logs/mon.log': 'k,v\na,1\n' };
const QUERY = 'kagg sum,collect -k k -v v';
const UPDATE = `${QUERY} logs --state all.state --no-output-header`;
const QUIETLY = `${UPDATE} > /dev/null`;
const add = (name, value) => `printf 'k,v\\na,${value}\\n' > logs/${name}`;

test('takes each file once, and then changes nothing', () => {
  expect(output(`${UPDATE}; ${add('a.log', 2)}; ${UPDATE}`, LOGS)).toBe('a,1,[1]\na,3,"[1,2]"\n');
  const before = readFileSync(pathOf('all.state'));
  expect(output(`${UPDATE}; rm logs/*; ${UPDATE} --having 'sum_v > 3'`)).toBe('a,3,"[1,2]"\n');
  expect(readFileSync(pathOf('all.state'))).toEqual(before);
});

prints(
  'takes a new file with the rows of one that is gone',
  `${QUIETLY}; rm logs/mon.log; ${add('tue.log', 1)}; ${UPDATE}`,
  LOGS,
  'a,2,"[1,1]"\n',
);
prints(
  'knows a log that is touched, rotated and compressed',
  `${QUIETLY}; touch logs/mon.log; mv logs/mon.log logs/mon.log.1; ${add('mon.log', 2)}; ${QUIETLY}
  gzip logs/mon.log.1; ${add('wed.log', 4)}; ${QUIETLY}; mv logs/mon.log.1.gz logs/mon.log.2.gz; ${UPDATE}`,
  LOGS,
  'a,7,"[1,2,4]"\n',
);
prints(
  'knows a log that is compressed as it is rotated',
  `${QUIETLY}; mv logs/mon.log logs/mon.log.1; gzip logs/mon.log.1; ${add('mon.log', 2)}; ${UPDATE}`,
  LOGS,
  'a,3,"[1,2]"\n',
);
prints(
  'knows a log that is compressed under another name, but not a later one with its rows',
  `${QUIETLY}; mv logs/mon.log logs/01.log; gzip logs/01.log; ${UPDATE}
  rm all.state logs/*; ${add('mon.log', 1)}; ${QUIETLY}; rm logs/*; sleep 0.05; ${add('02.log', 1)}; gzip logs/02.log; ${UPDATE}`,
  LOGS,
  'a,1,[1]\na,2,"[1,1]"\n',
);
prints(
  'may be copied along with its inputs, or moved alone',
  `${QUIETLY}; mkdir copy; cp -r logs all.state copy; (cd copy; ${UPDATE}); mv all.state copy/moved; ${UPDATE.replace('all.state', 'copy/moved')}`,
  LOGS,
  'a,1,[1]\na,1,[1]\n',
);
prints(
  'may lie among its inputs, and leaves an empty file for later',
  `s() { ${UPDATE.replace('all.state', 'logs/all')} -q; }; : > logs/tue.log; s; ${add('tue.log', 2)}; s`,
  LOGS,
  'a,1,[1]\na,3,"[1,2]"\n',
);
prints(
  'goes on from --save-state',
  `${QUERY} logs --save-state all.state; ${add('tue.log', 2)}; ${UPDATE}`,
  LOGS,
  'a,3,"[1,2]"\n',
);
prints(
  'reads new files by the marks and kinds of the old',
  `s() { kagg 'sum(v), count_distinct(id)' "$1" --state s --no-output-header; }; s 1.tsv; s 2.tsv`,
  { '1.tsv': 'id\tv\nx\t1.234,5\n', '2.tsv': 'id\tv\n7\t1.200\n' },
  '1234.5,1\n2434.5,2\n',
);

refusesData('refuses a file that has grown', `${QUIETLY}; echo a,2 >> logs/mon.log; ${UPDATE}`, LOGS, 'has changed');
refusesData(
  'refuses a file that was changed and given its old time',
  `${QUIETLY}; cp -p logs/mon.log old; ${add('mon.log', 2)}; touch -r old logs/mon.log; ${UPDATE}`,
  LOGS,
  'has changed',
);
refusesData(
  'refuses another query',
  `${QUIETLY}; kagg max -v v logs --state all.state`,
  LOGS,
  'it holds sum,collect --key k --value v',
);
refusesData(
  'refuses a version 1 state, whose files are unknown',
  `cp $FIXTURES/states/totals.state all.state; ${UPDATE}`,
  LOGS,
  'which files',
);
refusesData(
  'refuses a file that has moved to another partition',
  `mv logs day=1; mkdir logs; mv day=1 logs; ${QUIETLY}; mv logs/day=1 logs/day=2; ${UPDATE}`,
  LOGS,
  'other columns',
);
refusesData(
  'refuses a lookup table that has changed, though no file is new',
  `s() { kagg sum -v rate --lookup t.csv --on k logs --state s; }; s > /dev/null; s > /dev/null; sed -i s/2/3/ t.csv; s`,
  { ...LOGS, 't.csv': 'k,rate\na,2\n' },
  /^kagg: s was made with a lookup table[^\n]*\n {2}hint: if the table changes[^\n]*\n$/,
);
refusesCommand('refuses a pipe', `cat logs/* | ${QUERY} --state all.state`, LOGS, 'standard input');
prints(
  'keeps the old state when a new file is refused',
  `${QUIETLY}; ${add('tue.log', 'x')}; ${UPDATE}; ${add('tue.log', 2)}; ${UPDATE}`,
  LOGS,
  'a,3,"[1,2]"\n',
  /not a number/,
);

for (const name of ['mon.log', 'mon.log-20240517', 'mon-20240517.log'])
  refusesData(
    `refuses a log that grew and was then compressed as ${name}.gz`,
    `${QUIETLY}; echo a,2 >> logs/mon.log; gzip < logs/mon.log > logs/${name}.gz; rm logs/mon.log; ${UPDATE}`,
    LOGS,
    'has changed since it went into',
  );
test('knows a file that has been put in a zip', async () => {
  const zip = new yazl.ZipFile();
  zip.addBuffer(Buffer.from(LOGS['logs/mon.log']), 'mon.log');
  zip.end();
  const files = { ...LOGS, 'old.zip': await buffer(zip.outputStream) };
  expect(output(`${QUIETLY}; mv old.zip logs; rm logs/mon.log; ${UPDATE}`, files)).toBe('a,1,[1]\n');
});
prints(
  'notes a rotation that brings no rows',
  `${QUIETLY}; mv logs/mon.log logs/mon.log.1; ${QUIETLY}; rm logs/mon.log.1; ${add('mon.log', 4)}; ${UPDATE}`,
  LOGS,
  'a,5,"[1,4]"\n',
);
test('keeps the rejected rows of earlier runs', () => {
  const update = `${UPDATE} --rejects bad.jsonl > /dev/null`;
  const rejects = output(`${add('a.log', 'x')}; ${update}; ${add('b.log', 'y')}; ${update}; cat bad.jsonl`, LOGS);
  expect(rejects.match(/a,[xy]/g)).toEqual(['a,x', 'a,y']);
});

prints(
  'a file that was only a header is not the start of the next',
  `echo k,v > logs/m.log; ${QUIETLY}; rm logs/m.log; ${add('m2.log', 2)}; gzip logs/m2.log; ${UPDATE}`,
  LOGS,
  'a,3,"[1,2]"\n',
);
prints(
  'noting a new name leaves the saved shaping alone',
  `${QUIETLY}; mv logs/mon.log logs/old.log; ${UPDATE} --having 'sum_v > 5'; kagg merge all.state --no-output-header`,
  LOGS,
  'a,1,[1]\n',
);

refusesData(
  'a compressed copy of a file that it has, and that is still there',
  `${QUIETLY}; gzip -k logs/mon.log; ${QUERY} logs/mon.log.gz --state all.state`,
  LOGS,
  'looks like a copy',
);

prints(
  'stays as it was if the result is refused',
  `s() { kagg 'cumsum(sum(v))' -k d "$1" --state s --no-output-header; }; s 1.csv; s 2.csv 2> /dev/null || s 1.csv`,
  { '1.csv': 'd,v\n2024-01-01,1\n', '2.csv': 'd,v\n2024-02-30,1\n' },
  '2024-01-01,1\n2024-01-01,1\n',
);
refusesData(
  'knows a log that grew, and was copied and emptied',
  `kagg count app.log --state s > /dev/null; echo b,2 >> app.log; cp app.log app.1.log; : > app.log
  kagg count app.1.log --state s`,
  { 'app.log': `k,v\n${'a,1\n'.repeat(300)}` },
  'app.1.log has changed',
);
refusesCommand(
  'refuses a flag that would read its files otherwise',
  'kagg sum -v v a.csv --decimal point --state s > /dev/null; kagg sum -v v a.csv --decimal comma --state s',
  { 'a.csv': 'k;v\na;1.200\n' },
  'as --decimal point reads it',
);

for (const [first, second, way] of [
  ['', '--footer 1', 'without --footer'],
  ['--na 1', '', 'with --na'],
  ['--total-rows keep', '--total-rows drop', 'with another --total-rows'],
]) {
  const command = `${QUIETLY} ${first}; ${UPDATE} ${second}`;
  refusesCommand(`refuses a file that it read ${way}`, command, LOGS, `logs/mon.log as it was read ${way}`);
}
prints(
  'takes a flag that only a new file needs',
  `${QUIETLY}; ${add('tue.log', 2)}; ${UPDATE} --total-rows drop --na tbd --footer 0`,
  LOGS,
  'a,3,"[1,2]"\n',
);

prints(
  'knows a rotated log whose time bzip2 has cut to seconds',
  `touch -d @1700000000.25 logs/mon.log; ${QUIETLY}; mv logs/mon.log logs/mon.log.1; bzip2 logs/mon.log.1; ${UPDATE}`,
  LOGS,
  'a,1,[1]\n',
);
refusesData(
  'refuses a short log that grew and was then copied and emptied',
  `${QUIETLY}; echo a,2 >> logs/mon.log; cp logs/mon.log logs/mon.log.1; : > logs/mon.log
  ${QUERY} 'logs/*.1' --state all.state`,
  LOGS,
  'mon.log.1 has changed',
);
refusesData(
  'says what a new state would lack',
  `${add('tue.log', 2)}; ${QUIETLY}; rm logs/mon.log; echo a,3 >> logs/tue.log; ${UPDATE}`,
  LOGS,
  /mon.log, which is no longer there$/m,
);
refusesData(
  'refuses a pattern whose folder is not there',
  `${QUIETLY}; ${QUERY} 'logs/*.csv' --state all.state > /dev/null && ${QUERY} 'lgos/*.log' --state all.state`,
  LOGS,
  'lgos/*.log: no file matches',
);
prints(
  'lets a folder that it has read be removed',
  `${QUIETLY}; rm -r logs; ${QUERY} 'logs/*.log' --state all.state --no-output-header`,
  LOGS,
  'a,1,[1]\n',
);
test.each(['--save-state', '--output', '--rejects'])('is not replaced by %s', (option) => {
  output(QUIETLY, LOGS);
  const before = readFileSync(pathOf('all.state'));
  expect(run(`${QUERY} logs ${option} all.state`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching('would replace'),
  });
  expect(readFileSync(pathOf('all.state'))).toEqual(before);
});
prints(
  "does not hand one run's result options on to merge",
  'kagg sum -k k in.csv --state all.state --limit 1 > /dev/null; kagg merge all.state',
  { 'in.csv': 'k,v\na,1\nb,9\n' },
  'k,sum_v\na,1\nb,9\n',
);
prints(
  'leaves a copy the result options that it is saved with',
  'kagg sum -k k in.csv --state a > /dev/null; kagg merge a --limit 1 --save-state b; kagg merge b',
  { 'in.csv': 'k,v\na,1\nb,9\n' },
  'k,sum_v\na,1\n',
);

for (const [way, change] of [
  ['unpacked', 'gunzip logs/mon.log.gz'],
  ['packed anew', 'zcat logs/mon.log.gz | gzip -1 > new; mv new logs/mon.log.gz'],
  ['packed in another way', 'zcat logs/mon.log.gz | bzip2 > logs/mon.log.bz2; rm logs/mon.log.gz'],
]) {
  prints(`knows a file that is ${way}`, `gzip logs/mon.log; ${QUIETLY}; ${change}; ${UPDATE}`, LOGS, 'a,1,[1]\n');
}
refusesData(
  'refuses a file that was edited and then compressed',
  `${QUIETLY}; ${add('mon.log', 7)}; gzip logs/mon.log; ${UPDATE}`,
  LOGS,
  'mon.log.gz has changed',
);
test('asks about a copy of a file that is gone, and its hint settles it', () => {
  const { status, stderr } = run(
    `${QUIETLY}; mkdir logs/old; cp logs/mon.log logs/old; rm logs/mon.log; ${UPDATE}`,
    LOGS,
  );
  expect(status).toBe(1);
  expect(output(`${/touch -d \S+/.exec(stderr)[0]} logs/old/mon.log; ${UPDATE}`)).toBe('a,1,[1]\n');
});
test('says how to undo a touch of a file from --save-state', () => {
  const { stderr } = run(`${QUERY} logs --save-state all.state; touch logs/mon.log; ${UPDATE}`, LOGS);
  expect(output(`${/touch -d \S+/.exec(stderr)[0]} logs/mon.log; ${UPDATE}`)).toBe('a,1,[1]\n');
});
for (const [query, first, later] of [
  ["'count(c)'", '1', 'NA\nUS\nDE'],
  ['count -k c --sort c', 'tbd', '9\n10\n8\n7\n6'],
]) {
  refusesData(
    `refuses ${query} when most rows show another kind`,
    `s() { kagg ${query} "$1" --state s --header-rows 1; }; s 1.csv > /dev/null; s 2.csv`,
    { '1.csv': `c\n${first}\n`, '2.csv': `c\n${later}\n` },
    'is of kind',
  );
}
