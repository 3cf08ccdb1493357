// Loaded before a script, so that what it writes to stdout and stderr keeps its order. Two pipes would lose that.
process.stderr.write = process.stdout.write.bind(process.stdout);
// The processes that it forks keep their streams apart.
process.execArgv = process.execArgv.filter((flag) => !flag.endsWith('merge-output.mjs'));

export {};
