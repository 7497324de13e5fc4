// script(1) of util-linux gives the command a real terminal.
import { describe, expect, test } from 'vitest';
import { output } from '../support/command.js';

const onTerminal = (command, files) =>
  output(`TERM=xterm SHELL=$BASH script -qec '${command}' /dev/null`, files).replaceAll('\r', '');
const FILES = { 'in.csv': 'k,v\na,100\nb,-30\n' };

describe.runIf(process.platform === 'linux')('on a terminal', () => {
  test('prints the table, in colour unless NO_COLOR is set', () => {
    expect(onTerminal('kagg sum -k k in.csv', FILES)).toContain('\x1b[');
    expect(onTerminal('NO_COLOR=1 kagg sum -k k in.csv')).toBe(output('kagg sum -k k in.csv --to table'));
  });

  test.each(['--to json', '-o /dev/tty', '-v v --rejects /dev/tty'])('shows control characters with %s', (flags) => {
    const shown = onTerminal(`kagg count -k k -w "v > 0" --skip-bad ${flags} in.csv`, {
      'in.csv': 'k,v\n\x9ba,1\n\x9bb,x\n',
    });
    expect(shown).not.toContain('\x9b');
    expect(shown).toContain(flags.startsWith('-o') ? '\\x9b' : '\\u009b');
  });

  test('fits a chart into a narrow window', () => {
    const chart = onTerminal('stty cols 30; NO_COLOR=1 kagg sum -k k --chart in.csv', FILES);
    expect(chart).toContain('█');
    expect(Math.max(...chart.split('\n').map((line) => line.length))).toBeLessThanOrEqual(30);
  });

  test('does not wait for rows to be typed', () => {
    expect(onTerminal('kagg count; echo status $?')).toMatch(/Examples:[^]*--help[^]*no input[^]*status 2/);
  });

  test('shows progress while a slow pipe is read', () => {
    const feed = '(echo k; seq 400000; until grep -q /s shown; do echo 1; sleep 0.1; done)';
    const command = `TERM=xterm SHELL=$BASH timeout 30 script -qfec '${feed} | kagg count --to csv' shown`;
    expect(output(command)).toMatch(/ read .*\/s[^]*count\r\n4\d{5}\r\n$/);
  });
});
