// Which ids and classes outlast an edit. Node and the in-page script both ask.

const PLAIN_NAME = /^[a-z_][\w-]*$/i;
/** Made by a bundler or a counter, and so different after any edit. */
const GENERATED =
  /^(css|sc|jsx|svelte|astro|emotion|ember|radix|headlessui|mui|ng)-|\d{3,}|^_|[_-](?=[a-z]*\d[a-z])[a-z\d]{5,}$/i;
export const STATE =
  /^(is-|has-)|^(active|open|show|shown|selected|current|toggled|collapsed|focus|even|odd)$/;
/** Says how an element looks, not what it is. */
export const UTILITY =
  /^(flex|grid|block|inline|hidden|relative|absolute|fixed|sticky|row|col|container|clearfix|small|shadow|border|rounded|truncate|fa[srb]?)$|^([mp][trblxyse]?|[whdz]|col|min|max|gap|space|text|font|bg|border|rounded|shadow|flex|grid|inline|items|justify|align|overflow|float|pull|leading|tracking|order|position|whitespace)-/;

export const isStable = (name: string): boolean => PLAIN_NAME.test(name) && !GENERATED.test(name);
