import { z } from 'zod';

/** A commit's whole id, in SHA-1 or SHA-256. */
export const commitSchema = z.string().regex(/^[0-9a-f]{40,64}$/);
