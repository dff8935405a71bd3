import { create } from './dom.ts';

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A part of a loaded picture, and how far from the slider's left edge it lies. */
export interface Side {
  image: HTMLImageElement;
  area: Area;
  left: number;
}

const MAX_HEIGHT_PX = 560;

const percent = (part: number, whole: number): string => `${(100 * part) / whole}%`;

function layer(className: string, { image, area, left }: Side, stage: Area): HTMLElement {
  const picture = create('img', { src: image.src, alt: '', draggable: false });
  picture.style.width = percent(image.naturalWidth, area.width);
  picture.style.left = percent(-area.x, area.width);
  picture.style.top = percent(-area.y, area.height);
  const frame = create('div', { className: 'side' }, picture);
  frame.style.left = percent(left, stage.width);
  frame.style.width = percent(area.width, stage.width);
  frame.style.height = percent(area.height, stage.height);
  return create('div', { className }, frame);
}

export function createSlider(before: Side, after: Side): HTMLElement {
  const width = Math.max(before.left + before.area.width, after.left + after.area.width);
  const height = Math.max(before.area.height, after.area.height);
  const whole = { x: 0, y: 0, width, height };
  const range = create('input', { type: 'range', min: '0', max: '100', step: '2', value: '50' });
  range.setAttribute('aria-label', 'Line between before and after');
  const stage = create(
    'div',
    { className: 'stage' },
    layer('after', after, whole),
    layer('before', before, whole),
    create('div', { className: 'handle' }),
    range,
  );
  stage.style.aspectRatio = `${width} / ${height}`;

  function split(at: number): void {
    range.valueAsNumber = at;
    range.setAttribute('aria-valuetext', `${range.value}% before`);
    stage.style.setProperty('--split', `${at}%`);
  }

  // On a phone a range follows only a finger on its thumb, so the whole picture takes the drag.
  function follow({ clientX }: PointerEvent): void {
    const box = stage.getBoundingClientRect();
    split(Math.min(100, Math.max(0, (100 * (clientX - box.left)) / box.width)));
  }

  range.addEventListener('input', () => split(range.valueAsNumber));
  stage.addEventListener('pointerdown', (event) => {
    stage.setPointerCapture(event.pointerId);
    follow(event);
  });
  stage.addEventListener('pointermove', (event) => {
    if (stage.hasPointerCapture(event.pointerId)) follow(event);
  });
  stage.addEventListener('click', () => range.focus({ preventScroll: true }));
  split(range.valueAsNumber);

  const labels = create('p', {}, create('span', {}, 'Before'), create('span', {}, 'After'));
  const slider = create('div', { className: 'slider' }, labels, stage);
  slider.style.maxWidth = `${width * Math.min(1.25, MAX_HEIGHT_PX / height)}px`;
  return slider;
}
