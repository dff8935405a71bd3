canvas: { width: 1200, height: 630 }
template: event
palette: midnight
constraints: { maxLines: 2, safeArea: 40 }
elements:
  - { type: badge, content: Live music }
  - { type: title, content: Jazz on the rooftop }
  - { type: subtitle, content: "Friday 14 June, 8 pm" }
  - type: text
    content: |
      Pier 9, Harbour Street
      Scan for tickets
  - { type: qr, content: "https://example.com/jazz" }
