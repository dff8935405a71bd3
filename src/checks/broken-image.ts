import { isVisible } from '../browser/content.ts';
import type { Box } from '../browser/scene.ts';
import { anyIncrease, type Candidate, type SceneCheck } from './check.ts';
import { normaliseAddress } from './shared/problems.ts';

/** A tracking pixel shows nothing when it works, either. */
const isPixel = ({ rect }: Box): boolean => rect.width <= 1 && rect.height <= 1;

export const brokenImage: SceneCheck = {
  id: 'broken-image',
  summary: 'an image does not show',
  severity: 'error',
  steady: true,
  tolerance: anyIncrease,
  find({ boxes, log }) {
    const found = new Map<string, Candidate>();
    for (const box of boxes) {
      if (!box.image?.broken || !isVisible(box) || isPixel(box)) continue;
      const { url } = box.image;
      const request = log.requests.findLast((candidate) => candidate.url === url);
      if (request?.outside && request.status === undefined) continue;

      const identity = normaliseAddress(url, log.origin);
      const address = url.startsWith('data:')
        ? 'written into the page'
        : url.replace(log.origin, '');
      const reason =
        (request?.status ?? 0) >= 400
          ? `HTTP ${request?.status}`
          : (request?.failure ?? 'not a readable image');
      if (found.has(identity)) continue;
      found.set(identity, {
        box,
        identity,
        signature: box.element.attributes.src,
        amount: 1,
        message: `The image ${address} does not show (${reason})`,
        advice: 'Correct the address, or add the image that it names',
        marks: [{ area: box.rect, note: `${address}: ${reason}` }],
        doubt: request?.outside ? `it is on ${new URL(url).host}` : undefined,
      });
    }
    return [...found.values()];
  },
};
