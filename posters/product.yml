version: 1
templates:
  product:
    palette: fresh_spring
    align: start
    padding: { portrait: [5.5, 6], square: [5.5, 6], wide: [5, 6] }
    figure: { frame: rounded, motif: pebbles, share: 0.62 }
    text:
      title: { weight: 700, size: 9, tracking: -0.03 }
      subtitle: { size: 3.8, colour: muted }
      text: { size: 2.9 }
      price: { size: 8, tracking: -0.03 }
      badge: { size: 2.4, weight: 600 }
motifs:
  pebbles:
    size: [120, 100]
    paths:
      - { d: M0 0h120v100H0z, fill: soft }
      - { d: M-30 0a30 30 0 1 0 60 0a30 30 0 1 0-60 0z, fill: pop, copies: [[78, 40]] }
      - { d: M-6 100V62a36 36 0 0 1 72 0v38z, fill: leaf }
      - { d: M6 100V62a24 24 0 0 1 48 0v38M14 100V62a16 16 0 0 1 32 0v38M22 100V62a8 8 0 0 1 16 0v38, stroke: background, width: 0.6 }
      - { d: M54 62h72a36 36 0 0 1-72 0z, fill: accent }
      - { d: M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0z, fill: background, copies: [[92, 55]] }
