import { create, find, findAll } from './dom.ts';
import { type Area, createSlider, type Side } from './slider.ts';

/** A view's `sides`. */
interface Sides {
  before: Area;
  after: Area;
  shift: number;
}

/** Never, for a picture whose file is missing. */
function whenLoaded(image: HTMLImageElement): Promise<unknown> {
  if (image.complete && image.naturalWidth > 0) return Promise.resolve();
  return new Promise((resolve) => image.addEventListener('load', resolve, { once: true }));
}

/** The still pictures stay, since a slider always hides a part of each side. */
function addSlider(still: HTMLElement, before: Side, after: Side): void {
  const both = create('div', { className: 'compare' });
  still.replaceWith(both);
  both.append(still, createSlider(before, after));
}

/** An annotated picture holds both sides, so the slider cuts them out of it. */
async function slideAnnotated(figure: HTMLElement): Promise<void> {
  const image = find<HTMLImageElement>('img', figure);
  const { before, after, shift }: Sides = JSON.parse(figure.dataset.sides ?? '');
  await whenLoaded(image);
  addSlider(
    figure,
    { image, area: before, left: Math.max(0, shift) },
    { image, area: after, left: Math.max(0, -shift) },
  );
}

async function slidePair(pair: HTMLElement): Promise<void> {
  const images = findAll<HTMLImageElement>('img', pair);
  await Promise.all(images.map(whenLoaded));
  const [before, after] = images.map((image) => {
    const area = { x: 0, y: 0, width: image.naturalWidth, height: image.naturalHeight };
    return { image, area, left: 0 };
  });
  if (before && after) addSlider(pair, before, after);
}

function offerZoom(image: HTMLImageElement): void {
  const button = create('button', { className: 'zoom', title: 'Show at full size' });
  image.replaceWith(button);
  button.append(image);
  button.addEventListener('click', () => {
    find('#viewer div').replaceChildren(create('img', { src: image.src, alt: image.alt }));
    find<HTMLDialogElement>('#viewer').showModal();
  });
}

export function startPictures(): void {
  findAll<HTMLImageElement>('figure img').forEach(offerZoom);
  findAll('[data-sides]').forEach(slideAnnotated);
  findAll('.pair').forEach(slidePair);
}
