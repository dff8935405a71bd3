// Faults that the judge must catch before its word counts.

export const HEALTHY = {
  canvas: { width: 800, height: 600 },
  template: 'product',
  background: '#ffffff',
  elements: [
    { type: 'title', content: 'Spring jumpers\nhalf price' },
    { type: 'subtitle', content: 'New harvest 春茶 today' },
  ],
};

const styled = (index, rules) => (scene) => ({
  ...scene,
  css: `${scene.css} [data-element="${index}"] { ${rules} }`,
});

export const PLANTS = [
  {
    name: 'past the edge',
    fault: /title cut: .* outside/,
    plant: styled(0, 'position: fixed; left: 180px; top: 210px'),
  },
  {
    name: 'descenders clipped',
    fault: /title cut: the picture lacks/,
    plant: styled(0, 'clip-path: inset(0 0 0.2em 0)'),
  },
  {
    name: 'the last letter dropped',
    fault: /subtitle cut: the picture lacks/,
    plant: (scene) => ({ ...scene, body: scene.body.replace('today', 'toda') }),
  },
  { name: 'not drawn', fault: /subtitle missing/, plant: styled(1, 'opacity: 0') },
  { name: "in the ground's colour", fault: /subtitle missing/, plant: styled(1, 'color: #fff') },
  {
    name: 'a font left out',
    fault: /no glyph for 春茶/,
    plant: (scene) => ({ ...scene, fonts: scene.fonts.filter(({ family }) => !/SC/.test(family)) }),
  },
  {
    name: 'one text on another',
    fault: /overlap: .* with the title/,
    plant: styled(1, 'margin-top: -1.3em'),
  },
  { name: 'lines too close', fault: /own lines/, plant: styled(0, 'line-height: 0.7 !important') },
];
