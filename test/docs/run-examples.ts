// A `console` block is a run of `$ command` lines, each followed by all that it prints.
// A `js` block whose first line is a comment with a file's name is that file.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

function blocksOf(page, language) {
  const blocks = [...readFileSync(page, 'utf8').matchAll(/^```(.*)\n([^]*?)^```$/gm)];
  return blocks.filter(([, info]) => info === language).map(([, , text]) => text);
}

export function examplesOf(page, language = 'console') {
  const sessions = blocksOf(page, language).flatMap((block) => block.split(/^\$ /m).slice(1));
  return sessions.map((session) => {
    const end = session.indexOf('\n');
    return { command: session.slice(0, end), output: session.slice(end + 1) };
  });
}

/** Runs a page's examples one after another, in a folder of the fixtures where kagg is installed. */
export function runExamples(page, language = 'console') {
  const folder = mkdtempSync(join(tmpdir(), 'docs-'));
  try {
    cpSync('fixtures', folder, { recursive: true });
    const bin = join(folder, 'node_modules/.bin');
    mkdirSync(bin, { recursive: true });
    symlinkSync(resolve('.'), join(folder, 'node_modules/kagg'));
    symlinkSync(resolve('bin/kagg.js'), join(bin, 'kagg'));
    for (const source of blocksOf(page, 'js')) writeFileSync(join(folder, /^\/\/ (\S+)/.exec(source)[1]), source);

    const env = { ...process.env, PATH: `${bin}:${process.env.PATH}`, FORCE_COLOR: '0' };
    return examplesOf(page, language).map(({ command }) => {
      const { stdout } = spawnSync('bash', ['-c', `exec 2>&1; ${command}`], { cwd: folder, env, encoding: 'utf8' });
      return { command, output: stdout };
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
