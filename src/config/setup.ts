import { z } from 'zod';
import { text } from './fields.ts';

/** A step is one action. `value` belongs to `fill` and `select`. */
const stepSchema = z
  .strictObject({
    goto: text.optional().describe('Opens a route'),
    fill: text.optional().describe('Types `value` into the field with this selector or label'),
    select: text.optional().describe('Chooses `value` in the list with this selector or label'),
    click: text.optional().describe('Clicks the element with this selector or text'),
    press: text.optional().describe('Presses a key, such as Enter'),
    wait: text.optional().describe('Waits for a route, or an element with this selector or text'),
    value: z.union([z.string(), z.number()]).optional().describe('For fill and select'),
  })
  .superRefine(({ value, ...actions }, context) => {
    const refuse = (message: string): void => context.addIssue({ code: 'custom', message });
    const [action, another] = Object.keys(actions);
    const takesValue = action === 'fill' || action === 'select';
    if (!action || another) refuse('a step needs one of goto, fill, select, click, press and wait');
    else if (takesValue && value === undefined) refuse(`${action} needs a value`);
    else if (!takesValue && value !== undefined) refuse(`${action} takes no value`);
  });

export const setupSchema = z.array(stepSchema);

export type SetupStep = z.infer<typeof stepSchema>;
