version: 1
styles:
  bold: { weight: 700 }
  bold_left: { weight: 700, align: left }
  bold_center: { weight: 700, align: center }
  bold_right: { weight: 700, align: right }
  regular: { weight: 400 }
  regular_left: { weight: 400, align: left }
  regular_center: { weight: 400, align: center }
  regular_right: { weight: 400, align: right }
  light: { weight: 300 }
  light_left: { weight: 300, align: left }
  light_center: { weight: 300, align: center }
  light_right: { weight: 300, align: right }
  accent: { colour: accent }
  muted: { colour: muted }
  eyebrow: { face: sans, size: 2.6, weight: 600, colour: accent, tracking: 0.18, uppercase: true }
  pill: { colour: onAccent, fill: accent, radius: 1.2 }
  outline: { colour: accent, border: accent, radius: 1.2 }
  old_price: { face: sans, size: 4.6, weight: 500, colour: muted, strike: true }
  small_print: { face: sans, size: 2.1, weight: 500, colour: muted }
