site_name: fastnono
site_dir: build/site
theme:
  name: readthedocs
  highlightjs: false  # it would come from another site
hooks: [docs/hooks.py]
extra_css: [site.css]
exclude_docs: "*.py"
validation:
  anchors: warn
markdown_extensions: [def_list]
nav:
  - index.md
  - tutorial.md
  - Play a puzzle: play.html
  - lines.md
  - counting.md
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
