import { describe, expect, test } from 'vitest';
import { BUILT_INS } from '../../src/aggregates/registry.js';
import { FUNCTIONS } from '../../src/query/functions/registry.js';
import { output, prints, refusesCommand } from '../support/command.js';

describe('help', () => {
  test('is short with no arguments', () => {
    expect(output('kagg')).toMatch(/Examples:[^]*kagg --help lists the options/);
  });

  test('puts examples before options', () => {
    expect(output('kagg --help')).toMatch(/Examples:[^]*--key[^]*--spark-conf/);
  });

  test.each([
    ['aggregates', BUILT_INS],
    ['functions', FUNCTIONS],
  ])('lists all %s', (topic, registry) => {
    const help = output(`kagg help ${topic}`);
    for (const { usage } of registry.values()) expect(help).toContain(usage);
  });

  refusesCommand('offers the nearest option', 'kagg sum --valeu v', 'v\n1\n', '--value');
  refusesCommand('refuses zero partitions', 'kagg sum -p 0', 'v\n1\n', '--partitions');
  refusesCommand('notices a file in place of the aggregates', 'kagg in.csv sum', { 'in.csv': 'v\n1\n' }, 'in.csv');
});

describe('describe', () => {
  prints(
    'gives the kind, counts, range and an example of each column',
    'kagg describe',
    's;n;d\nb;1,5;2020-03-01\na;NA;2019-01-31\nb;10;\n',
    'column,kind,missing,distinct,min,max,example,position\ns,text,0,2,a,b,b,1\nn,number,1,2,1.5,10,"1,5",2\nd,date,1,2,2019-01-31,2020-03-01,2020-03-01,3\n',
    /semicolon.*decimal comma[^]*3 rows/,
  );
  prints(
    'gives nested members as paths',
    'kagg describe -q --to csv',
    '{"a":{"b":2}}\n{"a":{"b":7},"c":"x"}\n',
    'column,kind,missing,distinct,min,max,example,position\na.b,number,0,2,2,7,2,1\nc,text,1,1,x,x,x,2\n',
  );
  prints(
    'gives the paths into arrays',
    "kagg describe -q --to csv | grep -F '[].'",
    '{"a":[]}\n{"a":[{"n":2,"b":[{"c":"x"}]}]}\n',
    'a[].n,number,,,,,2,\na[].b[].c,text,,,,,x,\n',
  );
});

describe('slips', () => {
  refusesCommand("names the option for another tool's", 'kagg count --group-by k', 'k\na\n', '--key');
  refusesCommand('knows SQL when it sees it', "kagg 'select count(*)'", 'k\na\n', 'not SQL');
});

describe('completion', () => {
  const FILES = { 'in.csv': 'price,place,qty,p$(touch run)\n1,a,2,3\n' };
  const inBash = (index, words) =>
    `source <(kagg completion bash); COMP_WORDS=(${words}); COMP_CWORD=${index}; _kagg; printf '%s\\n' "\${COMPREPLY[@]}"`;

  prints('offers commands and aggregates', inBash(1, 'kagg me'), '', 'merge\nmean\nmedian\n');
  prints('offers flags', inBash(2, 'kagg sum --dec'), '', '--decimal\n--decimals\n');
  prints("offers a flag's choices", inBash(3, 'kagg sum --to t'), '', 'tsv\ntable\n');
  prints(
    'offers the columns of a file on the line, quoted',
    inBash(3, 'kagg sum -k p in.csv'),
    FILES,
    'price\nplace\np\\$\\(touch\\ run\\)\n',
  );
  prints('offers functions where no column fits', inBash(3, 'kagg sum -k sq in.csv'), FILES, 'sqrt\n');
  prints("offers a lookup table's columns", inBash(5, 'kagg sum --lookup in.csv -k q'), FILES, 'qty\n');
  prints('goes on with a list', inBash(4, 'kagg sum in.csv -v price,q'), FILES, 'price,qty\n');

  test.each([
    ['zsh', 'compdef _kagg kagg'],
    ['fish', 'complete -c kagg'],
  ])('has a script for %s', (shell, hook) => {
    expect(output(`kagg completion ${shell}`)).toContain(hook);
  });
  refusesCommand('refuses another shell', 'kagg completion tcsh', '', 'bash');
});
