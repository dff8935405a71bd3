version: 1
templates:
  sale:
    palette: cherry
    padding: { portrait: [13, 13], square: [12, 13.5], wide: [10, 13.5] }
    layers:
      - { fill: accent }
      - { motif: rays }
      - { inset: 6.5, radius: 3.5, fill: pop, shift: [1.2, 1.2] }
      - { inset: 6.5, radius: 3.5, fill: background }
      - { motif: seal, at: [100, 0], shift: [-7, 7], size: 12, turn: 10 }
      - { motif: sparkles, at: [0, 100], shift: [6.5, -8], size: 12 }
    figure: { frame: rounded, share: 0.46 }
    text:
      title: { face: condensed, weight: 700, size: 17, lineHeight: 1.08, uppercase: true }
      subtitle: { weight: 600, size: 4.4 }
      price: { face: display, weight: 800, size: 15, lineHeight: 1.05, tracking: -0.02 }
      badge: { colour: background, fill: ink, tracking: 0.1, uppercase: true }
motifs:
  rays:
    size: [100, 100]
    paths:
      - d: M0 0L-7-80H7zM0 0L-7 80H7zM0 0L80-7V7zM0 0L-80-7V7z
        fill: background
        opacity: 0.15
        copies: [[50, 50, 0], [50, 50, 22.5], [50, 50, 45], [50, 50, 67.5]]
  seal:
    size: [100, 100]
    paths:
      - d: M-35-35h70v70h-70z
        fill: pop
        copies: [[50, 50, 0], [50, 50, 22.5], [50, 50, 45], [50, 50, 67.5]]
      - { d: M0-25Q3-3 25 0Q3 3 0 25Q-3 3-25 0Q-3-3 0-25z, fill: background, copies: [[50, 50]] }
  sparkles:
    size: [100, 100]
    paths:
      - d: M0-40Q5-5 40 0Q5 5 0 40Q-5 5-40 0Q-5-5 0-40z
        fill: pop
        copies: [[48, 58], [25, 8, 0, 0.45]]
