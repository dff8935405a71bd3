// Values that many keys of the config take.

import { z } from 'zod';
import { MAX_VIEWPORT_PX, MIN_VIEWPORT_PX } from './viewport.ts';

export const text = z.string().min(1);

export const viewportSize = z.int().min(MIN_VIEWPORT_PX).max(MAX_VIEWPORT_PX);
