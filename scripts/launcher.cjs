// Runs a bundle from the bytecode that the build cached beside it. Another version of V8 ignores that cache.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');

module.exports = function launch(name) {
  const filename = join(__dirname, `${name}.bundle.js`);
  const script = new Script(readFileSync(filename, 'latin1'), {
    filename,
    cachedData: readFileSync(`${filename}.cache`),
  });
  script.runInThisContext()(require, (specifier) => import(specifier), pathToFileURL(filename));
};
