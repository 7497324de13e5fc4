import { prints } from '../support/command.js';

prints(
  'reads as a number the first value of a key that has none',
  "kagg 'first(x), last(x) + 1 as next' -k k --sort first_x",
  'k,x\na,\nb,10\nc,9\n',
  'k,first_x,next\nc,9,10\nb,10,11\na,,\n',
);

prints(
  'lets each output use the names of all before it',
  `kagg 'sum(x) as a, a * 2 as b, B + 1 as c' -k k --having 'c > 3'`,
  'k,x\na,1\nb,10\n',
  'k,a,b,c\nb,10,20,21\n',
);

prints(
  'sorts by a text that is made from a share',
  `kagg "if(share(sum(x)) > 0.5, 'most', 'some') as part" -k k --sort part`,
  'k,x\na,1\nb,10\n',
  'k,part\nb,most\na,some\n',
);
