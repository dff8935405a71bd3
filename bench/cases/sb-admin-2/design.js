import { all, extra, missing, one } from '../../lib/deviations.js';

export const pages = [
  {
    page: 'login.html',
    width: 1280,
    cases: [
      one('title-margin', 'h1', 'margin-bottom', '24px', '20px'),
      one('title-size', 'h1', 'font-size', '24px', '22px'),
      one('button-background', '.btn-primary', 'background-color', '#4e73df', '#2e59d9'),
      all('field-borders', '.form-control', 'border-color', '#d1d3e2', '#b7b9cc'),
      missing('no-google-button', '.btn-google'),
    ],
  },
  {
    page: 'register.html',
    width: 375,
    cases: [
      one('form-padding', '.p-5', 'padding-top', '48px', '44px'),
      one('field-height', '#exampleInputEmail', 'height', '50px', '54px'),
      one('button-margin', '.btn-facebook', 'margin-top', '8px', '10px'),
      one('title-alignment', 'h1', 'text-align', 'center', 'left'),
    ],
  },
  {
    page: 'cards.html',
    width: 1280,
    cases: [
      all('card-padding', '.card-body', 'padding-left', '20px', '16px'),
      all('heading-weight', 'h6.font-weight-bold', 'font-weight', '700', '400'),
      one('card-radius', '.card.border-left-success', 'border-radius', '5.6px', '8px'),
      one('title-colour', 'h1', 'color', '#5a5c69', '#3a3b45'),
      one('body-line-height', '.col-lg-6 .card-body', 'line-height', '24px', '26px'),
      extra('extra-button', 'h1', '<a class="btn btn-sm btn-primary" href="#">Export</a>'),
    ],
  },
];
