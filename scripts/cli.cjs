// What the command runs first. It is bundled with the head start, and leaves the launcher to be loaded after that.
const { headStart } = require('../src/cli/head-start.ts');

const worker = headStart(process.argv.slice(2));
require('./launcher.cjs').cli(worker);
