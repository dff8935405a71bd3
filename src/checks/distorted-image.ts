import { isVisible } from '../browser/content.ts';
import { nameOf, sentence } from '../browser/naming.ts';
import { type Candidate, px, type SceneCheck } from './check.ts';

/** Nobody sees less than this. */
const MIN_STRETCH = 1.08;
/** Smaller files are spacers and gradients, which are made to be stretched. */
const MIN_SIDE_PX = 8;
/** On a small icon, rounding alone is several percent. */
const MIN_OFF_PX = 3;

export const distortedImage: SceneCheck = {
  id: 'distorted-image',
  summary: 'a stretched image',
  severity: 'warning',
  tolerance: (before) => before * 0.15,
  find({ boxes }) {
    return boxes.flatMap((box): Candidate[] => {
      if (!box.image || box.style.objectFit !== 'fill' || !isVisible(box)) return [];
      const { url, width, height, naturalWidth, naturalHeight } = box.image;
      // An SVG keeps its shape inside whatever box it is given.
      if (/\.svg(\?|#|$)|^data:image\/svg/.test(url)) return [];
      if (Math.min(width, height, naturalWidth, naturalHeight) < MIN_SIDE_PX) return [];

      const ratio = width / height / (naturalWidth / naturalHeight);
      const amount = Math.max(ratio, 1 / ratio);
      const pixelsOff = Math.min(width, height) * (amount - 1);
      if (amount < MIN_STRETCH || pixelsOff < MIN_OFF_PX) return [];
      const stretch = `${Math.round((amount - 1) * 100)}% too ${ratio > 1 ? 'wide' : 'tall'}`;
      const sizes = `${naturalWidth} × ${px(naturalHeight)} drawn at ${Math.round(width)} × ${px(height)}`;
      return [
        {
          box,
          amount,
          message: `${sentence(nameOf(box))} is ${stretch}: ${sizes}`,
          advice: 'Set one side to auto, or add object-fit: cover',
          marks: [{ area: box.rect, note: `${stretch}: ${sizes}` }],
        },
      ];
    });
  },
};
