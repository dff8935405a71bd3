import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import type { Format, Problem } from '../config/problems.ts';
import { FileMistake, parseYaml, readFrom, readText } from '../config/yaml.ts';
import { PACKAGE_ROOT } from '../report/package-root.ts';
import { isInside } from '../site/routes.ts';
import { type Layer, type Looks, looksSchema, type Template } from './format/looks.ts';
import { checkName } from './format/names.ts';

export type { Looks } from './format/looks.ts';

const LOOKS_FOLDER = '.lookgate/posters';

const LOOKS_FORMAT: Format<typeof looksSchema> = { name: 'the looks', schema: looksSchema };
const NO_LOOKS: Looks = { styles: {}, palettes: {}, motifs: {}, templates: {}, files: [] };

function findBrokenLinks(name: string, template: Template, looks: Looks): Problem[] {
  const motifs = Object.keys(looks.motifs);
  const path = ['templates', name];
  const checkLayers = (layers: Layer[], parent: string[]): Problem[] =>
    layers.flatMap(({ motif }, index) =>
      checkName('motif', motif, motifs, [...parent, 'layers', index, 'motif']),
    );
  return [
    ...checkName('palette', template.palette, Object.keys(looks.palettes), [...path, 'palette']),
    ...checkName('motif', template.figure.motif, motifs, [...path, 'figure', 'motif']),
    ...checkLayers(template.layers, path),
    ...checkLayers(template.withPicture?.layers ?? [], [...path, 'withPicture']),
  ];
}

async function readInside(root: string, file: string): Promise<string> {
  if (!isInside(await realpath(root), await realpath(join(root, file)))) {
    const message = `${file} leads outside the project. Put the file itself there, not a link.`;
    throw new FileMistake(file, undefined, message);
  }
  return readText(readFrom(root), file);
}

async function extend(base: Looks, root: string, folder: string): Promise<Looks> {
  const files = (await glob(`${folder}/*.{yml,yaml,json}`, { cwd: root })).sort();
  const parsed = await Promise.all(
    files.map(async (file) => parseYaml(await readInside(root, file), file, LOOKS_FORMAT)),
  );
  const looks = { ...base, files };
  for (const { data } of parsed) {
    looks.styles = { ...looks.styles, ...data.styles };
    looks.palettes = { ...looks.palettes, ...data.palettes };
    looks.motifs = { ...looks.motifs, ...data.motifs };
    looks.templates = { ...looks.templates, ...data.templates };
  }
  for (const { data, errorFor } of parsed) {
    const problems = Object.entries(data.templates).flatMap(([name, template]) =>
      findBrokenLinks(name, template, looks),
    );
    if (problems.length > 0) throw errorFor(problems);
  }
  return looks;
}

let builtIn: Promise<Looks> | undefined;

/** The built-in looks and the project's. A project's name replaces a built-in one. */
export async function loadLooks(projectRoot: string): Promise<Looks> {
  builtIn ??= extend(NO_LOOKS, PACKAGE_ROOT, 'posters');
  return extend(await builtIn, projectRoot, LOOKS_FOLDER);
}
