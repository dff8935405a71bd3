import type { Ruler } from '../../ruler-facts.ts';
import { measureHtml } from './html.ts';
import { readShownTexts } from './shown.ts';
import { measureText } from './text.ts';

const ruler: Ruler = { text: measureText, html: measureHtml, shown: readShownTexts };

Object.defineProperty(window, '__ruler', { value: ruler });
