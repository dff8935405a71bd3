import { posix } from 'node:path';

const MAX_LENGTH = 60;

/** What every file system and every link can hold. */
export function safeName(name: string): string {
  const plain = name.replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, '-').replace(/^[^\p{L}\p{N}_]+/u, '');
  return [...plain].slice(0, MAX_LENGTH).join('') || 'poster';
}

/** A name for each spec's picture: its own, with its folder's where several specs share that. */
export function pictureNames(paths: string[]): string[] {
  // Some file systems take P and p for one name.
  const keyOf = (name: string): string => name.normalize().toLowerCase();
  const stems = paths.map((path) => keyOf(safeName(posix.parse(path).name)));
  const taken = new Set<string>();
  return paths.map((path, index) => {
    const { dir, name } = posix.parse(path);
    const isShared = stems.some((stem, other) => other !== index && stem === stems[index]);
    const wanted = safeName(isShared ? `${posix.basename(dir)}-${name}` : name);
    let free = wanted;
    for (let number = 2; taken.has(keyOf(free)); number += 1) {
      free = `${wanted.slice(0, MAX_LENGTH - 6)}-${number}`;
    }
    taken.add(keyOf(free));
    return free;
  });
}
