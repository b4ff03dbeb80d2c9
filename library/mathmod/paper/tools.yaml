# What build-paper needs, and how to install it.
pandoc: >-
  Debian: apt-get install pandoc. conda-forge: micromamba install -c conda-forge pandoc. macOS: brew install pandoc.
libreoffice-writer: >-
  Debian: apt-get install libreoffice-writer. macOS: brew install --cask libreoffice. soffice must be on PATH.
libreoffice-math: >-
  Debian: apt-get install libreoffice-math. Without it, equations are missing from the PDF.
cjk-fonts: >-
  Debian: apt-get install fonts-noto-cjk. Without them, Chinese text is missing from the PDF.
