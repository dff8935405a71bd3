// The skills that `init --agents` installs, and how it tells its own copy from an edited one.

import { hash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../report/package-root.ts';
import { type Edit, Kept, withLineEndsOf } from './edits.ts';
import { readOwnText } from './files.ts';

/** The folder that agents share, and Claude Code's own. */
const SKILL_FOLDERS = ['.agents/skills', '.claude/skills'];
const STAMP = /\n<!-- Installed by Lookgate: [0-9a-f]+ -->\n$/;

function stamped(skill: string): string {
  const stamp = hash('sha256', skill).slice(0, 12);
  return `${skill}\n<!-- Installed by Lookgate: ${stamp} -->\n`;
}

/** Replaces only a copy that is still as some version of Lookgate wrote it. */
export function installSkill(skill: string): Edit {
  return (text) => {
    if (text === undefined) return stamped(skill);
    const copy = text.replaceAll('\r\n', '\n');
    if (stamped(copy.replace(STAMP, '')) !== copy) {
      throw new Kept(
        "you edited it, or it is your own. To get Lookgate's, delete it and run again",
      );
    }
    return withLineEndsOf(text, stamped(skill));
  };
}

export async function skillEdits(): Promise<[string, Edit][]> {
  const entries = await readdir(join(PACKAGE_ROOT, 'skills'), { withFileTypes: true });
  const edits: [string, Edit][] = [];
  for (const { name } of entries.filter((entry) => entry.isDirectory())) {
    const edit = installSkill(await readOwnText(`skills/${name}/SKILL.md`));
    for (const folder of SKILL_FOLDERS) edits.push([`${folder}/${name}/SKILL.md`, edit]);
  }
  return edits;
}
