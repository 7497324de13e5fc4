// Runs the bundle, as the command or as a worker, from the bytecode that the build cached beside it. V8 ignores the cache of
// another version of itself, but does not check the platform or the processor, so those are in the cache's name.
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');
const { compiledKernel, restoredKernel } = require('./machine-code.cjs');

const filename = join(__dirname, 'kagg.bundle.js');
const cache = `${filename}.${process.platform}-${process.arch}.cache`;
const script = new Script(readFileSync(filename, 'latin1'), {
  filename,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});

function entriesWith(kernel) {
  return script.runInThisContext()(require, (specifier) => import(specifier), pathToFileURL(filename), kernel);
}

module.exports = {
  cli: (worker) => entriesWith(restoredKernel() ?? compiledKernel()).cli(worker),
  worker: () => entriesWith(compiledKernel()).worker(),
  script,
  cache,
};
