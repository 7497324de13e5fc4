export { assembleRows } from './assemble';
export { gatherFloats, scaleDoubles } from './floats';
export { decodeIntegers } from './integers';
export { decodeMoments } from './moments';
