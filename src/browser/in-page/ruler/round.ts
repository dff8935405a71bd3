export const round = (pixels: number): number => Math.round(pixels * 100) / 100;
