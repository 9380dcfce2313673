- id: symeig
  name: symeig
  description: Check the mathematics in LaTeX, Markdown and notebooks.
  entry: symeig check
  language: python
  files: \.(tex|md|ipynb)$
  require_serial: true
