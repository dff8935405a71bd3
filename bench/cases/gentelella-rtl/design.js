import { all, extra, missing, one } from '../../lib/deviations.js';

export const pages = [
  {
    page: 'login.html',
    width: 1280,
    cases: [
      all('field-margin', '.login_form .form-control', 'margin-bottom', '20px', '17px'),
      one('field-height', '.login_form .form-control', 'height', '34px', '36px', 1),
      all('field-radius', '.login_form .form-control', 'border-radius', '3px', '6px'),
      one('button-border', '.login_form .submit', 'border-color', '#cccccc', '#adadad'),
      missing('no-button', '.login_form .submit'),
    ],
  },
  {
    page: 'page_404.html',
    width: 375,
    cases: [
      one('number-size', '.error-number', 'font-size', '90px', '86px'),
      one('heading-colour', 'h2', 'color', '#73879c', '#5a738e'),
      one('heading-line-height', 'h2', 'line-height', '33px', '36px'),
      one('search-margin', 'h3', 'margin-bottom', '10px', '14px'),
      extra('extra-button', 'h2', '<a class="btn btn-primary" href="#">خانه</a>'),
    ],
  },
  {
    page: 'pricing_tables.html',
    width: 1280,
    cases: [
      all('features-padding', '.pricing_features', 'padding-top', '20px', '16px'),
      one('title-background', '.pricing .title', 'background-color', '#1abb9c', '#169f85', 2),
      all('price-size', '.pricing .title h1', 'font-size', '30px', '28px'),
      all('feature-weight', '.pricing_features strong', 'font-weight', '700', '400'),
      one('button-width', '.pricing_footer .btn', 'width', '166px', '162px'),
    ],
  },
  {
    page: 'form_upload.html',
    width: 1280,
    cases: [
      one('panel-padding', '.x_panel', 'padding-right', '17px', '20px'),
      one('panel-border', '.x_panel', 'border-color', '#e6e9ed', '#ccd1d9'),
      one('text-indent', '.x_content p', 'margin-right', '0px', '4px'),
      one('avatar-margin', '.profile_img', 'margin-top', '20px', '22px'),
    ],
  },
];
