// Reads the routes that one file declares: as objects, as JSX or as Svelte's tags.

import { parse, type SgNode } from '@ast-grep/napi';
import { Parser } from 'htmlparser2';

export interface Declaration {
  /** '' for an index route or a layout, and undefined where only running the code would tell. */
  path: string | undefined;
  /** It shows something itself: it is not only a redirect or a parent. */
  isPage: boolean;
  parent?: Declaration;
  /** The variable that holds it. */
  variable?: string;
  /** The names and modules in which its children may be declared. */
  childNames: string[];
  childModules: string[];
}

const VIEW_KEYS = ['element', 'component', 'Component', 'components', 'lazy', 'loadComponent'];
const CHILD_KEYS = ['children', 'loadChildren'];
const REDIRECT = /^\(?\s*\{?\s*<(Navigate|Redirect)\b/;

function findKinds(node: SgNode, ...kinds: string[]): SgNode[] {
  return node.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });
}

function literalOf(code: string): string | undefined {
  return /^\{?\s*(['"`])([^'"`]*)\1\s*\}?$/.exec(code.replaceAll('${', '"'))?.[2];
}

function openingOf(node: SgNode): SgNode | undefined {
  const tag = node.is('jsx_element') ? node.children()[0] : node;
  return tag?.field('name')?.text().endsWith('Route') ? tag : undefined;
}

/** An object's properties or a `<Route>`'s attributes, each as the code of its value. */
function propertiesOf(node: SgNode): Map<string, string> {
  const holder = node.is('object') ? node : openingOf(node);
  const properties = new Map<string, string>();
  for (const child of holder?.children() ?? []) {
    const [key = child, , value = key] = child.children();
    properties.set(literalOf(key.text()) ?? key.text(), value.text());
  }
  return properties;
}

function declare(properties: Map<string, string>, hasContent: boolean): Declaration | undefined {
  const views = VIEW_KEYS.flatMap((key) => properties.get(key) ?? []);
  const children = CHILD_KEYS.flatMap((key) => properties.get(key) ?? []);
  const hasView = views.length > 0 || hasContent;
  if (!hasView && children.length === 0) return undefined;
  const code = properties.get('path');
  const path = code === undefined ? '' : literalOf(code);
  const redirects =
    properties.has('redirect') ||
    properties.has('redirectTo') ||
    views.some((view) => REDIRECT.test(view));
  // Under `admin/*`, the view may hold a router of its own.
  const below = [
    ...children.filter((text) => !text.includes('{')),
    ...(path?.includes('/*') ? views : []),
  ].join(' ');
  const isAddressed = code !== undefined || properties.has('index');
  return {
    path,
    isPage: hasView && isAddressed && !redirects && children.every((text) => text === '[]'),
    childNames: below.match(/[\w$]+/g) ?? [],
    childModules: [...below.matchAll(/import\(\s*['"]([^'"]+)/g)].map(([, name = '']) => name),
  };
}

/** svelte-spa-router's `{ '/about': About }`. */
function readPathMaps(root: SgNode): Declaration[] {
  return findKinds(root, 'pair').flatMap((pair) => {
    const path = literalOf(pair.field('key')?.text() ?? '');
    const isView = /^([A-Z]|wrap\()/.test(pair.field('value')?.text() ?? '');
    if (!path?.startsWith('/') || !isView) return [];
    return { path, isPage: true, childNames: [], childModules: [] };
  });
}

function readScript(code: string, grammar: string, hasPathMaps: boolean): Declaration[] {
  const root = parse(grammar, code).root();
  const tags = grammar === 'Tsx' ? ['jsx_element', 'jsx_self_closing_element'] : [];
  const found = new Map<number, Declaration>();
  for (const node of findKinds(root, 'object', ...tags)) {
    const content = node.is('jsx_element') ? node.children().slice(1, -1) : [];
    const hasContent = content.some(
      (child) => child.text().trim() !== '' && !REDIRECT.test(child.text()),
    );
    const properties = propertiesOf(node);
    const declaration = properties.size > 0 ? declare(properties, hasContent) : undefined;
    if (!declaration) continue;
    const around = node.ancestors();
    declaration.parent = around.map((each) => found.get(each.id())).find(Boolean);
    if (declaration.parent) declaration.parent.isPage = false;
    declaration.variable = around
      .find((each) => each.is('variable_declarator'))
      ?.field('name')
      ?.text();
    found.set(node.id(), declaration);
  }
  return [...found.values(), ...(hasPathMaps ? readPathMaps(root) : [])];
}

function readSvelteTags(text: string): Declaration[] {
  const found: Declaration[] = [];
  const open: (Declaration | undefined)[] = [];
  const handlers = {
    onopentag(name: string, { path, component = '' }: Record<string, string>): void {
      if (name !== 'Route') return;
      const properties = new Map([
        ['path', `"${path?.replace('{', '${') ?? ''}"`],
        ['component', component],
      ]);
      const declaration = declare(properties, true);
      const parent = open.at(-1);
      if (parent) parent.isPage = false;
      if (declaration) found.push(Object.assign(declaration, { parent }));
      open.push(declaration);
    },
    onclosetag(name: string): void {
      if (name === 'Route') open.pop();
    },
  };
  new Parser(handlers, { lowerCaseTags: false, recognizeSelfClosing: true }).end(text);
  return found;
}

export function readDeclarations(file: string, text: string, hasPathMaps: boolean): Declaration[] {
  if (!file.endsWith('.svelte')) {
    return readScript(text, file.endsWith('.ts') ? 'TypeScript' : 'Tsx', hasPathMaps);
  }
  const scripts = [...text.matchAll(/<script[^>]*>(.*?)<\/script>/gs)].map(([, code]) => code);
  return [...readScript(scripts.join('\n'), 'TypeScript', hasPathMaps), ...readSvelteTags(text)];
}
