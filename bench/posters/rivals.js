// Neither library reads our HTML. Each gets less to do: the texts, already placed, on one colour.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

const FONT = '@fontsource/manrope/files/manrope-latin-700-normal.woff';
const readFont = () => readFile(createRequire(import.meta.url).resolve(FONT));

function treeOf({ width, height, spec, result }, node) {
  const texts = result.elements
    .filter(({ fontSize }) => fontSize)
    .map(({ index, box, fontSize }) => {
      const style = { position: 'absolute', left: box.x, top: box.y, width: box.width, fontSize };
      return node(style, spec.elements[index].content);
    });
  const backgroundColor = result.colours[0].hex;
  return node({ display: 'flex', width, height, backgroundColor, fontFamily: 'Manrope' }, texts);
}

/** Each loads its library, and gives a function from a scene to a PNG. */
export const RIVALS = {
  async 'satori + resvg'() {
    const { default: satori } = await import('satori');
    const { renderAsync } = await import('@resvg/resvg-js');
    const fonts = [{ name: 'Manrope', data: await readFont() }];
    const node = (style, children) => ({ type: 'div', props: { style, children } });
    return async (scene) => {
      const { width, height } = scene;
      const svg = await satori(treeOf(scene, node), { width, height, fonts });
      return (await renderAsync(svg, { font: { loadSystemFonts: false } })).asPng();
    };
  },
  async takumi() {
    const { Renderer } = await import('@takumi-rs/core');
    const renderer = new Renderer();
    await renderer.registerFont({ name: 'Manrope', data: await readFont() });
    const node = (style, content) =>
      typeof content === 'string'
        ? { type: 'text', style, text: content }
        : { type: 'container', style, children: content };
    return (scene) =>
      renderer.render(treeOf(scene, node), { width: scene.width, height: scene.height });
  },
};
