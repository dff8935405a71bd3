// Each command's arguments for the CLI, and its options for the library and the MCP server.

const both = (options) => ({ library: options, mcp: options });

/** `prepare` runs the CLI first, untimed. `exits` are the codes of a run that did its work. */
export function casesFor({ routes, posters, requests }, { origin, model }) {
  const [page] = routes;
  const review = ['check', '--only', 'review', '--out', '../reviewed'];
  const lesson = ['--id', 'no-alert', '--bad', 'alert("a")', '--good', 'notify("a")'];
  return {
    check: { cli: [], ...both({}), exits: [1] },
    review: { cli: [], library: {}, env: model, exits: [1] },
    fix: { cli: [], library: {}, exits: [0, 1] },
    scan: { cli: [...routes, '--root', '.'], ...both({ targets: routes, root: '.' }), exits: [1] },
    verify: {
      cli: ['contract.json', '--url', page],
      ...both({ contracts: ['contract.json'], url: page }),
      exits: [0, 1],
    },
    compare: { cli: [page, page], ...both({ design: page, page }) },
    inspect: { cli: [page], ...both({ target: page }) },
    measure: { cli: ['requests.json'], library: requests, mcp: { requests } },
    poster: { cli: posters, ...both({ specs: posters }) },
    generate: { cli: ['A summer sale'], library: { brief: 'A summer sale' }, env: model },
    record: { cli: [origin] },
    merge: {
      prepare: review,
      cli: ['../reviewed'],
      library: { folders: ['../reviewed'], out: '../merged' },
      exits: [1, 3],
    },
    rules: { cli: ['--test'], mcp: { test: true } },
    graph: { cli: [] },
    learn: { cli: ['Never call alert', ...lesson] },
    init: { cli: [] },
    doctor: { cli: [], isSizeless: true },
    demo: { cli: [], isSizeless: true, exits: [0, 1] },
  };
}
