// A table of attributes and values, whose value column holds numbers, dates and words.
import { prints, refusesCommand } from '../support/command.js';

const NOTES = 'note,a,b\n'.repeat(8);
const LIMITS = `attr,val,lim\nhr,72,100\nhr,9,100\nhr,110.5,20\n${NOTES}`;

prints(
  'two numbers in columns of text compare as numbers',
  `kagg count -k val -w "attr = 'hr' and val > lim"`,
  LIMITS,
  'val,count\n110.5,1\n',
);
prints(
  'unless text is asked for',
  `kagg count -k val -w "attr = 'hr' and text(val) > text(lim)"`,
  LIMITS,
  'val,count\n72,1\n9,1\n',
);
prints(
  'so do two outputs',
  `kagg 'first(val) as v, first(lim) as l, first(greatest(val, lim)) as g' -k 'val as k' -w "attr = 'hr'" --having 'v < l'`,
  LIMITS,
  'k,v,l,g\n72,72,100,100\n9,9,100,100\n',
);
refusesCommand(
  'max names the functions that read the picked rows',
  `kagg "max(val where attr = 'hr')"`,
  LIMITS,
  'number(val) or date(val)',
);

prints(
  'the dates that a condition picks from a column of text sort as dates',
  `kagg count -k val -w "attr = 'born'" --sort val | cut -d, -f1`,
  `attr,val,lim\nborn,03/04/1980,\nborn,25/12/1975,\nborn,01/02/1990,\n${NOTES}`,
  'val\n25/12/1975\n03/04/1980\n01/02/1990\n',
);
prints(
  'the numbers in a column of dates sort as numbers, between the dates and the words',
  'kagg count -k val --sort val in.csv | cut -d, -f1 | xargs; kagg count -k val --sort -val in.csv | cut -d, -f1 | xargs',
  { 'in.csv': `attr,val\n${'on,2024-01-02\non,2023-01-02\n'.repeat(5)}hr,72\nhr,9\nx,word\nhr,110\n` },
  'val 2023-01-02 2024-01-02 9 72 110 word\nval 2024-01-02 2023-01-02 110 72 9 word\n',
);
prints(
  'versions that could be dates stay text',
  `kagg count -k val -w "attr = 'v'" --sort -val --limit 1`,
  `attr,val,lim\nv,1.13.11,\nv,2.1.10,\n${NOTES}`,
  'val,count\n2.1.10,1\n',
);
