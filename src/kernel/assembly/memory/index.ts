export { allocate, fillDoubles, keepText, memoryPages, reallocate, release } from './allocation';
