// Runs the command with the arguments given, and then caches all the bytecode that has been compiled so far.
const { writeFileSync } = require('node:fs');
const { cli, script, cache } = require('../dist/lib/launcher.cjs');

process.on('exit', () => writeFileSync(cache, script.createCachedData()));
cli();
