// What --spark says when Spark cannot run. A shell script stands in for spark-submit.
import { refusesCommand, refusesData } from '../support/command.js';

const JOB = `kagg sum -v v --spark 'local[1]'`;
const FAKE = 'chmod +x spark/bin/*; export SPARK_HOME=$PWD/spark JAVA_HOME=$PWD/spark;';
const given = (script) => ({
  'in.csv': 'v\n1\n',
  'spark/bin/java': '',
  'spark/bin/spark-submit': `#!/bin/sh\n${script}\n`,
});

refusesData(
  'says to install Spark',
  `SPARK_HOME= PATH=nowhere ${JOB} in.csv`,
  given(''),
  'spark-submit',
  'install',
  'SPARK_HOME',
);
refusesData('says to install Java', `${FAKE} JAVA_HOME= PATH=nowhere ${JOB} in.csv`, given(''), 'install Java');
refusesData(
  'says to install Python',
  `${FAKE} ${JOB} in.csv`,
  given(`echo 'java.io.IOException: Cannot run program "python3"'; exit 1`),
  'install Python',
);
refusesData(
  'gives the cause of a failure without the Java trace',
  `${FAKE} ${JOB} in.csv`,
  given(`printf 'org.apache.spark.SparkException: no room\\n\\tat org.apache.X(X.scala:1)\\n'; exit 1`),
  /^kagg: Spark failed: no room\n$/,
);
refusesData(
  'passes settings on as data',
  `${FAKE} ${JOB} --spark-conf 'a.b=$(echo c) d' in.csv`,
  given(`printf '<%s>' "$@"; exit 1`),
  '<--conf><a.b=$(echo c) d>',
);
refusesCommand('refuses a setting with no value', `${JOB} --spark-conf oops in.csv`, given(''), 'KEY=VALUE');
refusesCommand('refuses standard input', `${FAKE} cat in.csv | ${JOB}`, given(''), 'standard input');
