import { type Framework, START_SCRIPT } from './framework.ts';

/** Remix, and React Router used as a framework. */
export const remix: Framework = {
  name: 'React Router',
  detect: (project) =>
    project.uses('@remix-run/dev', '@react-router/dev') && project.list('app/root.*').length > 0,
  builder: { pattern: /\b(react-router |remix (vite:)?)build\b/ },
  async serving(project, findOutput) {
    const hasServer = project.list('build/{,server/}index.*js').length > 0;
    if (!hasServer) return findOutput(['build/client']);
    return project.manifest.scripts.start ? { start: START_SCRIPT } : undefined;
  },
};
