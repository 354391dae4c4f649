site_name: fastnono
site_dir: build/site
theme:
  name: readthedocs
  highlightjs: false  # it would come from another site
hooks: [docs/hooks.py]
exclude_docs: "*.py"
validation:
  anchors: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: numpy
            docstring_section_style: list
            force_inspection: true  # many names are compiled
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            filters: ["!^_"]
nav:
  - index.md
  - tutorial.md
  - Play a puzzle: play.html
  - lines.md
  - solving.md
  - playing.md
  - files.md
  - drop-in.md
  - command-line.md
  - api.md
  - limits.md
  - platforms.md
  - comparing.md
  - performance.md
  - architecture.md
