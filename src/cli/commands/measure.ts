import { type Command, InvalidArgumentError } from 'commander';
import { parseText } from '../options.ts';

const DEFAULT_PORT = 7413;
const MAX_PORT = 65_535;

function parseNumber(text: string): number {
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number, with no unit.');
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new InvalidArgumentError(`Give a port up to ${MAX_PORT}, or 0 for any free one.`);
}

const load = () => import('../run/measure.ts');

function addKinds(measure: Command): void {
  const print = async (request: object): Promise<void> => (await load()).printMeasured(request);
  measure
    .command('text')
    .description("the width and lines of a text in the posters' fonts, and the size that fits")
    .argument('<text>')
    .option('--font <name>', "one of the posters' faces (default: sans)", parseText)
    .option('--size <px>', 'the font size (default: 16)', parseNumber)
    .option('--weight <number>', 'from 100 to 900 (default: 400)', parseNumber)
    .option('--line-height <factor>', 'times the size (default: 1.2)', parseNumber)
    .option('--letter-spacing <em>', 'added to each character', parseNumber)
    .option('--language <tag>', 'such as ja, which chooses among Han forms', parseText)
    .option('--max-width <px>', 'the width at which it wraps', parseNumber)
    .option('--max-height <px>', 'the height that it must fit', parseNumber)
    .option('--max-lines <count>', 'the lines that it must fit', parseNumber)
    .action((text, options) => print({ kind: 'text', text, ...options }));
  measure
    .command('contrast')
    .description('the WCAG contrast of two CSS colours')
    .argument('<foreground>')
    .argument('<background>')
    .action((foreground, background) => print({ kind: 'contrast', foreground, background }));
  measure
    .command('colour')
    .alias('color')
    .description('the colour that translucent layers make')
    .argument('<layer...>', 'CSS colours, from the bottom up')
    .action((layers) => print({ kind: 'colour', layers }));
  measure
    .command('html')
    .description('the boxes and overflow of [data-measure] elements')
    .argument('<file>', 'an HTML file, or - for standard input')
    .option('--width <px>', "the viewport's width (default: 1280)", parseNumber)
    .option('--height <px>', "the viewport's height (default: 800)", parseNumber)
    .option('--timeout <seconds>', 'how long it may take (default: 5)', parseNumber)
    .action(async (file, options) => {
      const html = await (await load()).readInput(file);
      await print({ kind: 'html', html, ...options });
    });
  measure
    .command('model')
    .description("a glTF model's bounds, and the camera distance that frames it")
    .argument('<file>', 'a .gltf or .glb file in the project')
    .option('--fov <degrees>', "the camera's vertical field of view (default: 50)", parseNumber)
    .option('--aspect <ratio>', "the view's width over its height (default: 1)", parseNumber)
    .action((file, options) => print({ kind: 'model', file, ...options }));
}

export function addMeasure(program: Command): void {
  const measure: Command = program
    .command('measure')
    .description('measure text, colours, HTML or a 3D model, and print JSON')
    .argument('[file]', 'JSON with a request or a list of them (default: standard input)')
    .option('--serve', 'answer POST /measure on loopback')
    .option('--port <number>', `the port to serve on (default: ${DEFAULT_PORT})`, parsePort)
    .hook('preSubcommand', () => {
      const { serve, port } = measure.opts();
      if (serve || port !== undefined) measure.error('error: --serve and --port take no request.');
    })
    .action(async (file, { serve, port }) => {
      if (serve && file) measure.error('error: --serve takes no file. POST it to the server.');
      if (!serve && port !== undefined) measure.error('error: --port needs --serve.');
      if (!serve && !file && process.stdin.isTTY) measure.help({ error: true });
      const { runMeasureFile, runMeasureServer } = await load();
      await (serve ? runMeasureServer(port ?? DEFAULT_PORT) : runMeasureFile(file ?? '-'));
    });
  addKinds(measure);
}
