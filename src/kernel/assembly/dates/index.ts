export { parseDates } from './parse';
