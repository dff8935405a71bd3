import escapeHtml from 'escape-html';
import { plainLines } from './plain.ts';

/** HTML that is known to be safe. Anything else that goes into a template is escaped. */
export interface Markup {
  html: string;
}

type Content = Markup | string | number | false | undefined | Content[];

function render(content: Content): string {
  if (content === false || content === undefined) return '';
  if (Array.isArray(content)) return content.map(render).join('');
  if (typeof content === 'object') return content.html;
  return escapeHtml(plainLines(String(content)).join('\n'));
}

/** A template tag that escapes its values, so that a user's text cannot become markup. */
export function markup(template: TemplateStringsArray, ...values: Content[]): Markup {
  return { html: template.map((part, index) => part + render(values[index])).join('') };
}
