// glTF requires each mesh to state its extent, so no buffer is read and compression is no obstacle.

import { open, realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { z } from 'zod';
import { isInside } from '../../site/routes.ts';

const GLB_MAGIC = 'glTF';
/** The file's header, then the length and type of its first chunk, which is the JSON. */
const GLB_HEADER_BYTES = 20;
const GLB_JSON_LENGTH_AT = 12;
const MAX_JSON_MEGABYTES = 256;

const index = z.int().nonnegative();
const numbers = (length: number) => z.array(z.number()).length(length);

const nodeSchema = z.object({
  children: z.array(index).default([]),
  mesh: index.optional(),
  matrix: numbers(16).optional(),
  translation: numbers(3).default([0, 0, 0]),
  rotation: numbers(4).default([0, 0, 0, 1]),
  scale: numbers(3).default([1, 1, 1]),
  skin: index.optional(),
  extensions: z.record(z.string(), z.unknown()).default({}),
});

const primitiveSchema = z.object({
  attributes: z.object({ POSITION: index.optional() }),
  targets: z.array(z.unknown()).default([]),
});

const accessorSchema = z.object({
  componentType: z.int(),
  normalized: z.boolean().default(false),
  min: z.array(z.number()).optional(),
  max: z.array(z.number()).optional(),
});

const gltfSchema = z.object({
  asset: z.object({ version: z.string().startsWith('2.') }),
  scene: index.default(0),
  scenes: z.array(z.object({ nodes: z.array(index).default([]) })).default([]),
  nodes: z.array(nodeSchema).default([]),
  meshes: z.array(z.object({ primitives: z.array(primitiveSchema) })).default([]),
  accessors: z.array(accessorSchema).default([]),
});

export type Gltf = z.infer<typeof gltfSchema>;
export type GltfNode = z.infer<typeof nodeSchema>;
export type Accessor = z.infer<typeof accessorSchema>;

async function locate(file: string, cwd: string, projectRoot: string): Promise<string> {
  const root = await realpath(projectRoot);
  const path = resolve(await realpath(cwd), file);
  const real = await realpath(path).catch(() => undefined);
  // Before "no such file", which would tell what exists outside.
  if (!isInside(root, real ?? path)) throw new Error('it is outside the project. Copy it in');
  if (!real || !(await stat(real)).isFile()) throw new Error('there is no such file');
  return real;
}

async function readJsonPart(path: string): Promise<string> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const header = Buffer.alloc(GLB_HEADER_BYTES);
    await file.read(header, 0, header.length, 0);
    const isBinary = header.toString('latin1').startsWith(GLB_MAGIC);
    const start = isBinary ? GLB_HEADER_BYTES : 0;
    const length = isBinary ? header.readUInt32LE(GLB_JSON_LENGTH_AT) : size;
    if (start + length > size) throw new Error('it is cut short');
    if (length > MAX_JSON_MEGABYTES * 2 ** 20) {
      throw new Error(`its JSON is over ${MAX_JSON_MEGABYTES} MB. Save it as a .glb`);
    }
    const { buffer } = await file.read(Buffer.alloc(length), 0, length, start);
    return new TextDecoder().decode(buffer);
  } finally {
    await file.close();
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the file, which may be any file of the project.
    throw new Error('it is neither glTF nor GLB');
  }
}

/** Reads a .gltf or .glb of the project. An error's message is the plain reason. */
export async function readGltf(file: string, cwd: string, projectRoot: string): Promise<Gltf> {
  const text = await readJsonPart(await locate(file, cwd, projectRoot));
  const result = gltfSchema.safeParse(parseJson(text));
  if (result.success) return result.data;
  const place = result.error.issues[0]?.path.join('.') || 'its top';
  throw new Error(`it is not valid glTF 2 at ${place}`);
}
