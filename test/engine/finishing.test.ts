import { prints } from '../support/command.js';

prints(
  'reads as a number the first value of a key that has none',
  "kagg 'first(x), last(x) + 1 as next' -k k --sort first_x",
  'k,x\na,\nb,10\nc,9\n',
  'k,first_x,next\nc,9,10\nb,10,11\na,,\n',
);
