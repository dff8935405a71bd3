import { mat4, vec3 } from 'gl-matrix';
import { messageOf } from '../../report/errors.ts';
import { type Accessor, type Gltf, type GltfNode, readGltf } from './gltf.ts';
import { badRequest, type RequestOf } from './request.ts';

type Point = [number, number, number];

export interface ModelMeasurement {
  kind: 'model';
  min: Point;
  max: Point;
  size: Point;
  centre: Point;
  /** Of the sphere around the bounds. */
  radius: number;
  /** From the centre: the whole model is in view from any direction. */
  distance: number;
  /** From the centre, along +Z: the bounds just fill the view. */
  frontDistance: number;
  /** What the bounds do not account for. */
  notes: string[];
}

/** The value that stands for 1 in quantised positions, by component type. */
const FULL_SCALE: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 };

// gl-matrix's own arrays have single precision.
const identity = (): mat4 => mat4.identity(new Array(16));
const pointOf = (along: (axis: 0 | 1 | 2) => number): Point => [along(0), along(1), along(2)];
const tidy = (value: number): number => Number(value.toFixed(9)) + 0;

function itemOf<Item>(items: Item[], index: number, name: string): Item {
  const item = items[index];
  if (item === undefined) throw new Error(`it has no ${name} ${index}`);
  return item;
}

function transformOf({ matrix, rotation, translation, scale }: GltfNode): mat4 {
  return matrix ?? mat4.fromRotationTranslationScale(identity(), rotation, translation, scale);
}

function cornersOf({ min, max, normalized, componentType }: Accessor): Point[] {
  if (min?.length !== 3 || max?.length !== 3) {
    throw new Error('a POSITION accessor lacks the min and max that glTF requires');
  }
  const unit = normalized ? (FULL_SCALE[componentType] ?? 1) : 1;
  return Array.from({ length: 8 }, (_, corner) =>
    pointOf((axis) => ((corner & (1 << axis) ? max : min)[axis] as number) / unit),
  );
}

function boundsOf(gltf: Gltf): Pick<ModelMeasurement, 'min' | 'max' | 'notes'> {
  const min = pointOf(() => Infinity);
  const max = pointOf(() => -Infinity);
  const notes = new Set<string>();
  const seen = new Set<number>();
  const roots = itemOf(gltf.scenes, gltf.scene, 'scene').nodes;
  const waiting = roots.map((index) => ({ index, parent: identity() }));
  // The list grows while it is read.
  for (const { index, parent } of waiting) {
    if (seen.has(index)) throw new Error(`node ${index} occurs twice in its scene`);
    seen.add(index);
    const node = itemOf(gltf.nodes, index, 'node');
    const world = mat4.multiply(identity(), parent, transformOf(node));
    for (const child of node.children) waiting.push({ index: child, parent: world });
    if (node.mesh === undefined) continue;
    if (node.skin !== undefined) notes.add('A skinned mesh is measured without its skeleton.');
    if (node.extensions.EXT_mesh_gpu_instancing) notes.add('An instanced mesh is measured once.');
    for (const { attributes, targets } of itemOf(gltf.meshes, node.mesh, 'mesh').primitives) {
      if (attributes.POSITION === undefined) continue;
      if (targets.length > 0) notes.add('Morph targets are not applied.');
      for (const corner of cornersOf(itemOf(gltf.accessors, attributes.POSITION, 'accessor'))) {
        vec3.transformMat4(corner, corner, world);
        vec3.min(min, min, corner);
        vec3.max(max, max, corner);
      }
    }
  }
  if (!min.every(Number.isFinite)) throw new Error('its scene has no mesh');
  return { min, max, notes: [...notes] };
}

function frame(gltf: Gltf, { fov, aspect }: RequestOf<'model'>): ModelMeasurement {
  const { min, max, notes } = boundsOf(gltf);
  const size = pointOf((axis) => tidy(max[axis] - min[axis]));
  const [width, height, depth] = size;
  const radius = Math.hypot(...size) / 2;
  const verticalSlope = Math.tan((fov * Math.PI) / 360);
  const narrowerHalfAngle = Math.atan(verticalSlope * Math.min(1, aspect));
  return {
    kind: 'model',
    min: pointOf((axis) => tidy(min[axis])),
    max: pointOf((axis) => tidy(max[axis])),
    size,
    centre: pointOf((axis) => tidy((min[axis] + max[axis]) / 2)),
    radius: tidy(radius),
    distance: tidy(radius / Math.sin(narrowerHalfAngle)),
    frontDistance: tidy(depth / 2 + Math.max(height, width / aspect) / 2 / verticalSlope),
    notes,
  };
}

export async function measureModel(
  request: RequestOf<'model'>,
  cwd: string,
  projectRoot: string,
): Promise<ModelMeasurement> {
  try {
    return frame(await readGltf(request.file, cwd, projectRoot), request);
  } catch (error) {
    throw badRequest(`Cannot measure ${request.file}: ${messageOf(error)}.`);
  }
}
