export const CSS = 'build/css/custom.min.css';
export const JS = 'build/js/custom.min.js';

export const html = (name) => `public/${name}.html`;
