import { expect, test } from 'vitest';
import { consultPeers } from '../../src/pages/inherit.ts';

test('peers that were never opened are consulted only while the budget has room', async () => {
  const defect = { route: '/new', status: 'new', severity: 'error', likenesses: ['wide'] };
  const peer = (route, isUntouched) => ({
    job: { route, base: route, isUntouched },
    defects: [],
    isUnchanged: true,
  });
  const visits = [
    { job: { route: '/new' }, defects: [defect] },
    ...['/a', '/b', '/c', '/d', '/news'].map((route) => peer(route, true)),
    peer('/opened', false),
  ];
  const consulted = [];
  const check = async ({ job }) => {
    consulted.push(job.route);
    return { job, defects: [] };
  };
  await consultPeers(visits, { wouldBlock: () => true }, check, 2);
  expect(consulted).toEqual(['/news', '/a', '/opened']);
});
