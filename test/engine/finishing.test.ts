import { prints } from '../support/command.js';

prints(
  'reads as a number the first value of a key that has none',
  "kagg 'first(x), last(x) + 1 as next' -k k --sort first_x",
  'k,x\na,\nb,10\nc,9\n',
  'k,first_x,next\nc,9,10\nb,10,11\na,,\n',
);

prints(
  'sorts by a text that is made from a share',
  `kagg "if(share(sum(x)) > 0.5, 'most', 'some') as part" -k k --sort part`,
  'k,x\na,1\nb,10\n',
  'k,part\nb,most\na,some\n',
);
