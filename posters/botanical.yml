version: 1
templates:
  botanical:
    palette: fresh_spring
    padding: { portrait: [32, 8], square: [24, 9], wide: [7, 24] }
    layers:
      - &frame { inset: 3.5, radius: 2, stroke: leaf, width: 0.16 }
      - { motif: garland, shapes: [portrait], at: [0, 0], size: 146 }
      - { motif: garland, shapes: [portrait], at: [100, 100], size: 146, turn: 180 }
      - { motif: garland, shapes: [square], at: [0, 0], size: 110 }
      - { motif: garland, shapes: [square], at: [100, 100], size: 110, turn: 180 }
      - { motif: garland, shapes: [wide], at: [100, 0], size: 110, turn: 90 }
      - { motif: garland, shapes: [wide], at: [0, 100], size: 110, turn: 270 }
    withPicture:
      padding: { portrait: [15, 10], square: [12, 12], wide: [7, 13] }
      layers:
        - *frame
        - { motif: garland, shapes: [portrait], at: [0, 0], size: 130 }
        - { motif: garland, shapes: [portrait], at: [100, 100], size: 68, turn: 180 }
        - { motif: garland, shapes: [square], at: [0, 0], size: 110 }
        - { motif: garland, shapes: [square], at: [100, 100], size: 54, turn: 180 }
        - { motif: garland, shapes: [wide], at: [100, 0], size: 58, turn: 90 }
        - { motif: garland, shapes: [wide], at: [0, 100], size: 58, turn: 270 }
    figure: { frame: rounded, share: 0.5 }
    text:
      title: { face: serif, weight: 700, size: 12 }
      subtitle: { size: 4.4, colour: muted }
      price: { face: serif }
      badge: { weight: 600, tracking: 0.04 }
motifs:
  # Its centre lies on a corner of the canvas, so only the lower right quarter is drawn.
  garland:
    size: [240, 104]
    paths:
      - { d: M0 0H112C102 20 80 16 62 30S24 50 0 50z, fill: soft, copies: [[120, 52]] }
      - { d: M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0z, fill: pop, copies: [[158, 76]] }
      - d: &sprig >-
          M0 0Q30-3 58 0Q30-2 0 1z M56 0q8-7 18-1q-9 6-18 1z
          M44-1q2-11 15-12q-3 11-15 12z M38-1q11 0 16 11q-12 1-16-11z
          M28-1q1-13 16-15q-2 13-16 15z M21-1q13 0 18 13q-14 1-18-13z
          M11-1q0-13 15-17q-1 14-15 17z M4 0q13 0 18 14q-14 0-18-14z
        fill: leaf
        copies: [[154, 48, 19, 0.9], [112, 72, 42, 0.58]]
      - { d: *sprig, fill: accent, copies: [[117, 52, 28, 0.92]] }
      - d: M-1.3 0a1.3 1.3 0 1 0 2.6 0a1.3 1.3 0 1 0-2.6 0z
        fill: pop
        copies: [[198, 84], [204, 88, 0, 0.7], [229, 66], [160, 99, 0, 0.7]]
