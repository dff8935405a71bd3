export const CSS = 'dist/assets/main-v4-DB_ReeJG.css';

export const html = (name) => `dist/production/${name}.html`;
