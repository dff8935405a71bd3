export const MIN_VIEWPORT_PX = 200;
export const MAX_VIEWPORT_PX = 3840;

export function isViewportSize(pixels: number): boolean {
  return Number.isInteger(pixels) && pixels >= MIN_VIEWPORT_PX && pixels <= MAX_VIEWPORT_PX;
}
