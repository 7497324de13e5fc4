import { prints, refusesCommand } from '../support/command.js';

prints(
  'sums without rounding or overflow',
  'kagg sum -k k -v v',
  'k,v\na,0.7\na,0.1\nb,18446744073709551615\nb,1\nc,1e30\nc,1e-9\nc,-1e30\nd,1.50\nd,2.50\n',
  'k,sum_v\na,0.8\nb,18446744073709551616\nc,0.000000001\nd,4\n',
);
prints(
  'skips missing values, and starts no extreme at zero',
  'kagg count,missing,sum,min,max,range,avg -k k -v v',
  'k,v\na,-8\na,NA\na,-3\nb,\n',
  'k,count_v,missing_v,sum_v,min_v,max_v,range_v,avg_v\na,2,1,-11,-8,-3,5,-5.5\nb,0,1,0,,,,\n',
);
prints(
  'gives null over no values in JSON',
  'kagg count_distinct,sum,mean,median,first,mode,var -v v',
  '{"v":null}\n',
  '{"count_distinct_v":0,"sum_v":0,"mean_v":null,"median_v":null,"first_v":null,"mode_v":null,"var_v":null}\n',
);
prints(
  'interpolates quantiles',
  `kagg 'p0(v), p25(v), median(v), quantile(v, 0.9) as q, p100(v), iqr(v)'`,
  'v\n40\n10\n20\n80\n',
  'p0_v,p25_v,median_v,q,p100_v,iqr_v\n10,17.5,30,68,80,32.5\n',
);
refusesCommand('refuses a quantile outside 0 to 1', `kagg 'quantile(v, 95)'`, 'v\n1\n', 'quantile');
prints(
  'gives the sample spread unless _pop',
  'kagg var,var_pop,stddev,stddev_pop -v v',
  'v\n2\n4\n4\n4\n5\n5\n7\n9\n',
  'var_v,var_pop_v,stddev_v,stddev_pop_v\n4.571428571428571,4,2.138089935299395,2\n',
);
prints(
  'keeps the spread of large, close values',
  'kagg mean,var,stddev -v v',
  'v\n70000000000.1\n70000000000.2\n70000000000.3\n',
  'mean_v,var_v,stddev_v\n70000000000.2,0.01,0.1\n',
);
prints(
  'pairs only the rows that have both values',
  `kagg 'cov(x, y) as c, corr(x, y) as r, weighted_mean(x, y) as w'`,
  'x,y\n1,6\n2,3\n3,0\n9,\n,9\n',
  'c,r,w\n-3,-1,1.3333333333333333\n',
);
prints(
  'lets the earliest win a tie',
  `kagg 'first(s), last(s), mode(s), argmax(s, n) as hi, argmin(s, n) as lo'`,
  's,n\n,3\nx,1\ny,5\ny,1\nx,5\nz,2\n,2\n',
  'first_s,last_s,mode_s,hi,lo\nx,z,x,y,x\n',
);
prints(
  "leaves argmax empty if the winner's cell is",
  `kagg 'count(), argmax(s, n) as s'`,
  's,n\nx,1\n,2\n',
  'count,s\n2,\n',
);
prints(
  'writes lists as JSON arrays in CSV too',
  'kagg collect,distinct,count_distinct -v s',
  's\nb\na\nb\n',
  'collect_s,distinct_s,count_distinct_s\n"[""b"",""a"",""b""]","[""b"",""a""]",2\n',
);
prints(
  'compares distinct values as keys',
  `kagg 'count_distinct(n), count_distinct(s)' -i`,
  'n,s\n1,é\n1.0,e\u0301\n01,É\n',
  'count_distinct_n,count_distinct_s\n3,1\n',
);
prints(
  'ranks text by code point when asked',
  `kagg 'min(text(s)) as lo, max(text(s)) as hi'`,
  's\na\nZ\n😀\nﬁ\n',
  'lo,hi\nZ,😀\n',
);
refusesCommand('refuses the maximum of plain text', 'kagg max -v s', 's\nx\ny\n', 'text(');
prints(
  'gives shares of all groups and of a key',
  `kagg 'share(sum(v)) as whole, share(sum(v), a) as part' -k a,b`,
  'a,b,v\nx,p,1\nx,q,3\ny,p,4\n',
  'a,b,whole,part\nx,p,0.125,0.25\nx,q,0.375,0.75\ny,p,0.5,1\n',
);
