// The command's bundle has its launcher's module in place of this one. See scripts/machine-code.cjs.
import { KERNEL } from './binary.generated.js';

export const kernelModule = new WebAssembly.Module(Buffer.from(KERNEL, 'base64'));
