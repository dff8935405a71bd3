version: 1
templates:
  botanical:
    palette: fresh_spring
    padding: { portrait: [27, 9], square: [22, 12], wide: [7, 27] }
    layers:
      - { inset: 3.5, radius: 2, stroke: leaf, width: 0.16 }
      - { motif: garland, at: [0, 0], shift: [30, 30], size: 60 }
      - { motif: garland, at: [100, 100], shift: [-30, -30], size: 60, turn: 180 }
    figure: { frame: rounded, share: 0.46 }
    text:
      title: { face: serif, weight: 700, size: 12 }
      subtitle: { size: 4.4, colour: muted }
      price: { face: serif }
      badge: { weight: 600, tracking: 0.04 }
motifs:
  garland:
    size: [120, 120]
    paths:
      - { d: M0 0H104C96 18 76 12 62 24S44 34 34 44S20 70 0 84z, fill: soft }
      - { d: M-17 0a17 17 0 1 0 34 0a17 17 0 1 0-34 0z, fill: pop, copies: [[27, 23]] }
      - d: &sprig >-
          M0 0Q30-3 58 0Q30-2 0 1z M56 0q8-7 18-1q-9 6-18 1z
          M44-1q2-11 15-12q-3 11-15 12z M38-1q11 0 16 11q-12 1-16-11z
          M28-1q1-13 16-15q-2 13-16 15z M21-1q13 0 18 13q-14 1-18-13z
          M11-1q0-13 15-17q-1 14-15 17z M4 0q13 0 18 14q-14 0-18-14z
        fill: leaf
        copies: [[30, -4, 17], [-4, 22, 72, 0.85]]
      - { d: *sprig, fill: accent, copies: [[-4, 0, 29, 0.92]] }
      - { d: M-1.4 0a1.4 1.4 0 1 0 2.8 0a1.4 1.4 0 1 0-2.8 0z, fill: pop, copies: [[84, 27], [90, 31, 0, 0.7], [108, 14], [12, 92], [8, 99, 0, 0.7]] }
