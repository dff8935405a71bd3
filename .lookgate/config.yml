# yaml-language-server: $schema=../schema/config.schema.json

# The demo's shop must be sound, or the demo would blame its change for old defects.
app: { dir: examples/shop }
posters: [examples/posters/*]
