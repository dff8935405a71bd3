import { all, missing, one } from '../../lib/deviations.js';

export const pages = [
  {
    page: 'login.html',
    width: 1280,
    cases: [
      one('card-width', '.auth-card', 'width', '400px', '396px'),
      all('label-margin', '.form-label', 'margin-bottom', '6px', '7px'),
      one('brand-gap', '.auth-brand', 'column-gap', '10px', '8px'),
      one('title-weight', '.auth-title', 'font-weight', '600', '400'),
      one('title-indent', '.auth-title', 'margin-left', '0px', '3px'),
    ],
  },
  {
    page: 'login.html',
    width: 375,
    cases: [
      one('button-height', '.btn-primary', 'height', '38px', '36px'),
      all('field-radius', '.form-control', 'border-radius', '4px', '6px'),
    ],
  },
  {
    page: 'pricing_tables.html',
    width: 1280,
    cases: [
      one('tier-gap', '.row.col-3', 'column-gap', '16px', '14px'),
      all('feature-gap', '.pricing-tier ul', 'row-gap', '8px', '10px'),
      one('tier-padding', '.pricing-tier', 'padding-left', '24px', '21px', 2),
      all('feature-colour', '.pricing-tier li', 'color', '#626d7d', '#7e8896'),
      one('name-size', '.pricing-tier .name', 'font-size', '14px', '15px', 1),
      one('tier-background', '.pricing-tier', 'background-color', '#ffffff', '#f5f7fb'),
      missing('no-tier-button', '.pricing-tier .btn-primary'),
    ],
  },
];
