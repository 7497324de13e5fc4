export { assembleRows } from './assemble';
export { countLevel, listPrefixed, numberRows, passRows, spreadCodes, spreadEntries } from './entries';
export { gatherFloats, scaleDoubles } from './floats';
export { decodeIntegers } from './integers';
export { decodeMoments } from './moments';
export { decodeRuns } from './runs';
export { codecsOfChunks, findField, listStructs } from './thrift';
