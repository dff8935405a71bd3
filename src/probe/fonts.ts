import type { RequestFact } from '../browser/log.ts';
import type { Box, Scene } from '../browser/scene.ts';
import type { Tab } from '../browser/tab.ts';
import { unanswered } from '../checks/shared/problems.ts';
import { experiment } from './camera.ts';

const ON_EVERY_MACHINE =
  /^"?(serif|sans-serif|monospace|system-ui|ui-\w+|-apple-system|arial|helvetica( neue)?|times( new roman)?|georgia|verdana|courier( new)?)"?(,|$)/i;
/** About the difference between a wide fallback font and a narrow web font. */
const NARROWER = '-0.08em';

export const isFontRequest = ({ type, url }: RequestFact): boolean =>
  type === 'Font' || (type === 'Stylesheet' && /font|typekit|typography|icon|\/inter\b/i.test(url));

const isIconName = ({ element, style }: Box): boolean =>
  /material[- ](icons|symbols)/i.test(`${element.classes.join(' ')} ${style.fontFamily}`);

export const missingFont = (scene: Scene): RequestFact | undefined =>
  unanswered(scene.log).find(isFontRequest);

/** The page as it might be had its outside fonts loaded: letters narrower, icon names as icons. */
export function sceneWithFonts(tab: Tab, scene: Scene): Promise<Scene> {
  const changes = scene.boxes.flatMap((box) => {
    if (box.lines.length === 0) return [];
    const icon = { 'font-size': '0' };
    const narrow = ON_EVERY_MACHINE.test(box.style.fontFamily ?? '')
      ? undefined
      : { 'letter-spacing': NARROWER };
    const declarations = isIconName(box) ? icon : narrow;
    return declarations ? [{ element: box.index, declarations }] : [];
  });
  return experiment(tab, async () => {
    await tab.call('restyle', changes);
    return tab.scene();
  });
}
