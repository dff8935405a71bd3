version: 1
templates:
  event:
    palette: midnight
    align: start
    padding: { portrait: [6.5, 7], square: [6, 7], wide: [6, 7] }
    figure: { frame: bleed, motif: tiles, share: 0.46 }
    text:
      title: { weight: 800, size: 12.5, tracking: -0.035, lineHeight: 1.04 }
      subtitle: { weight: 600, size: 4.2, colour: accent }
      price: { size: 7.5, colour: ink, tracking: -0.02 }
      badge: { size: 2.4, radius: 0.15, tracking: 0.14, uppercase: true }
motifs:
  tiles:
    size: [100, 100]
    paths:
      - { d: M0 0h100v100H0z, fill: soft }
      - { d: M0 0h25v25H0z, fill: pop, copies: [[0, 50], [75, 75], [50, 25], [25, 0]] }
      - { d: M0 0h25v25H0z, fill: leaf, copies: [[50, 50], [0, 75], [75, 0], [0, 25]] }
      - d: &quarter M0 0h25A25 25 0 0 1 0 25z
        fill: accent
        # Closes the hairline between two quarters.
        stroke: accent
        width: 0.1
        copies: [[50, 75, 180], [50, 75, 90], [75, 50, 270], [25, 0, 90]]
      - { d: *quarter, fill: ink, copies: [[50, 75, 270], [25, 50, 180], [75, 0]] }
      - { d: *quarter, fill: pop, copies: [[50, 75]] }
      - d: &dot M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0z
        fill: background
        copies: [[12.5, 62.5], [62.5, 37.5], [37.5, 12.5], [50, 75]]
      - { d: *dot, stroke: ink, width: 0.7, copies: [[37.5, 37.5], [37.5, 37.5, 0, 0.55]] }
      - d: M0 0a12.5 12.5 0 0 0 25 0z
        fill: accent
        copies: [[75, 50], [75, 62.5], [50, 0], [50, 12.5]]
      - { d: M0 25L12.5 0L25 25z, fill: soft, copies: [[75, 75]] }
      - { d: M0 0L25 25H0z, fill: ink, copies: [[0, 75]] }
