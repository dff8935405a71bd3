version: 1
templates:
  editorial:
    palette: linen
    padding: { portrait: [9, 10], square: [8.5, 10], wide: [8, 9] }
    layers:
      - { inset: 3.2, stroke: accent, width: 0.14 }
    figure: { frame: arch, motif: hills, share: 0.5 }
    text:
      title: { face: elegant, weight: 500, size: 10, tracking: -0.015, lineHeight: 1.12 }
      subtitle: { face: serif, weight: 400, size: 4, colour: muted }
      text: { size: 2.9 }
      price: { face: elegant, weight: 500, size: 7 }
      badge: { size: 2.4, weight: 600, colour: accent, tracking: 0.22, uppercase: true }
motifs:
  hills:
    size: [120, 100]
    paths:
      - { d: M0 0h120v100H0z, fill: soft }
      - { d: M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0z, fill: pop, copies: [[66, 46]] }
      - { d: M-20 0a20 20 0 1 0 40 0a20 20 0 1 0-40 0z, stroke: background, width: 0.35, copies: [[66, 46], [66, 46, 0, 1.3], [66, 46, 0, 1.65]] }
      - { d: M0 55C20 42 36 46 56 56S98 62 120 50V100H0z, fill: leaf }
      - { d: M0 72C26 76 48 66 72 60S108 58 120 63V100H0z, fill: accent }
      - { d: M0 66C22 60 40 70 62 77S102 82 120 76V100H0z, fill: ink }
      - { d: M0 72C22 66 40 76 62 83S102 88 120 82, stroke: background, width: 0.25, opacity: 0.5, copies: [[0, 0], [0, 5], [0, 10], [0, 15], [0, 20]] }
