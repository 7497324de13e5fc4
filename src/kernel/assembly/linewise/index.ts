export { scanAccess } from './access';
export { scanAligned } from './aligned';
export { lineCells } from './cells';
export { scanLogfmt } from './logfmt';
export { prepareLines, scanWholeLines } from './split';
