// npm runs this after an install from a clone or from git, and before it packs.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

function npm(...args) {
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: ['ignore', 2, 2] });
}

// Under `npm install -g` npm leaves out the dev dependencies, though the build needs them.
if (!existsSync('node_modules/assemblyscript')) {
  npm('ci', '--ignore-scripts', '--global=false', '--location=project', '--include=dev', '--prefix', '.');
}
npm('run', '--silent', 'build');
