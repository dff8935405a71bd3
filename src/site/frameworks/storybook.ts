import { posix } from 'node:path';
import { isStorybook } from '../routers/stories.ts';
import type { Framework } from './framework.ts';
import type { Project } from './project.ts';

const STARTER_TEXT =
  /(Edit|editing)(\s|\{["'] ["']\})*<code[^>]*>\s*(src|app|pages|components)\/|To get started, edit the page/;

/** Whether the app is still the one page that its starter made. */
export function isPlaceholder(project: Project): boolean {
  const home = '{src/App,src/components/HelloWorld,{,src/}app/page,{,src/}pages/index}.*';
  const hasOtherPages = project.list('{,src/}{app/*/**/page.*,pages/!(index|_*).*}').length > 0;
  return !hasOtherPages && project.list(home).some((file) => STARTER_TEXT.test(project.read(file)));
}

export const storybook: Framework = {
  name: 'Storybook',
  detect: (project) => project.list('.storybook/main.*').length > 0,
  builder: {
    pattern: /\bstorybook build\b|(^|&& |\n)build-storybook\b/,
    command: 'storybook build',
    isSideline: true,
  },
  async serving(project) {
    const frames = [
      ...project.list('storybook-static/iframe.html'),
      ...project.list('**/iframe.html'),
    ];
    const dir = frames
      .map((frame) => project.locate(posix.dirname(frame)))
      .find((each) => isStorybook(project.folder, each));
    return dir === undefined ? undefined : { dir };
  },
};
