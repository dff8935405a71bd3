import type { Report } from '../../src/index.ts';
import { page } from '../support/pages.ts';

const PHOTO = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 272 120"><path d="M0 0h272v120H0z" fill="#c89f7b"/></svg>')}`;

const CSS = `
  body { margin: 0; background: #f3f4f6; font: 16px/24px Arial, sans-serif; color: #111827 }
  .card { box-sizing: border-box; width: 320px; margin: 40px; padding: 23px; display: flex; flex-direction: column;
    gap: 16px; background: #fff; border: 1px solid #d1d5db; border-radius: 12px }
  img { width: 100%; height: 120px }
  h2 { margin: 0; font-size: 20px; line-height: 28px }
  .rating { display: flex; gap: 8px; color: #4b5563 }
  .buy { align-self: start; padding: 8px 16px; border-radius: 6px; background: #2563eb; color: #fff }`;

export const cardPage = (css = '', title = 'Stone mug'): string =>
  page(
    `<div class="card"><img src="${PHOTO}" alt=""><h2>${title}</h2>
    <div class="rating"><svg width="24" height="24" fill="#2563eb"><circle cx="12" cy="12" r="10"/></svg><span>Five stars</span></div>
    <div class="buy">Order</div></div>`,
    CSS + css,
  );

export const messages = ({ findings }: Report): string[] => findings.map(({ message }) => message);
