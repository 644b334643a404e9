site_name: micrograd_pure
site_description: Automatic differentiation and neural networks, on the standard library alone

theme:
  name: material
  font: false
  features: [navigation.footer, navigation.sections, content.code.copy, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: indigo
      toggle: { icon: material/weather-night, name: Dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: indigo
      toggle: { icon: material/weather-sunny, name: Light mode }

extra_css: [assets/site.css]
extra_javascript: [assets/cells.js, assets/exact.js]
extra:
  polyfills: [assets/iframe-worker.js] # or the offline plugin would fetch one from a CDN
exclude_docs: |
  tools/
  diagrams/
  node_modules/
  package*.json
  __pycache__/

validation:
  omitted_files: warn
  anchors: warn

hooks: [docs/tools/hook.py]

plugins:
  - search: { separator: '[\s\-–,:.()`]+' }
  - offline

markdown_extensions:
  - tables
  - attr_list
  - toc: { permalink: true }
  - pymdownx.highlight
  - pymdownx.superfences
  - admonition
  - pymdownx.details

nav:
  - Home: index.md
  - Course:
      - tutorial/01-slopes.md
      - tutorial/02-one-neuron.md
      - tutorial/03-order.md
      - tutorial/04-your-own-value.md
      - tutorial/05-by-hand.md
      - tutorial/06-training.md
      - tutorial/07-tensors.md
      - tutorial/08-classifier.md
      - tutorial/09-failures.md
      - tutorial/10-compiling.md
  - Derivations:
      - derivations/index.md
      - derivations/arithmetic.md
      - derivations/powers.md
      - derivations/trigonometry.md
      - derivations/activations.md
      - derivations/special.md
      - derivations/choices.md
      - derivations/sums.md
      - derivations/shapes.md
      - derivations/matrices.md
      - derivations/factorisations.md
      - derivations/normalising.md
      - derivations/cross-entropy.md
      - derivations/norm-layers.md
      - derivations/convolution.md
      - derivations/attention.md
      - derivations/through-time.md
      - derivations/composed.md
  - How to:
      - how-to/check-a-gradient.md
      - how-to/hunt-a-nan.md
      - how-to/add-an-op.md
      - how-to/classify-a-table.md
      - how-to/fit-a-curve.md
      - how-to/save-and-resume.md
      - how-to/run-a-large-model.md
      - how-to/train-a-head.md
      - how-to/compile-and-export.md
      - how-to/vendor.md
      - how-to/switch.md
  - Examples:
      - examples/digits.md
      - examples/cnn.md
      - examples/gpt.md
      - examples/oscillator.md
      - examples/gaussian-process.md
      - examples/search.md
      - examples/complete.md
      - examples/sensor.md
      - examples/pytorch.md
  - Reference:
      - reference/values.md
      - reference/operations.md
      - reference/gradients.md
      - reference/layers.md
      - reference/functional.md
      - reference/training.md
      - reference/seeing.md
      - reference/numerics.md
  - Inside:
      - performance.md
      - architecture.md
      - long-integers.md
