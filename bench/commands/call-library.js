// A program that imports the library and makes one call.

const lookgate = await import('../../dist/index.js');

const [name, options] = process.argv.slice(2);
const result = await lookgate[name](JSON.parse(options));
if (result.verdict) process.exitCode = lookgate.exitCodeOf(result);
