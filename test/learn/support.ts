export const SHOP = {
  'src/cart.js': "console.log('a');\nconsole.log('b', 2);\n",
  'src/pay.js': "logger.info('paid');\n",
  'vendor/lib.js': "console.log('theirs');\n",
};

/** What a model might answer to "use the logger". */
export const DRAFT = {
  kind: 'pattern',
  id: 'use-logger',
  paths: ['src/**/*.js'],
  why: 'Only the logger reaches our dashboards.',
  advice: 'Call logger.info',
  matcher: 'console.log($$$)',
  bad: ["console.log('paid')"],
  good: ["logger.info('paid')"],
};
