// Builds dist/: the kernel and the parser are generated into src/, and then each entry point becomes one bundle.
import { rmSync } from 'node:fs';
import { buildBundles } from './build-bundles.js';
import { buildKernel } from './build-kernel.js';
import { buildParser } from './build-parser.js';
import { buildTypes } from './build-types.js';

rmSync('dist', { recursive: true, force: true });
await buildKernel();
buildParser();
await buildBundles();
buildTypes();
