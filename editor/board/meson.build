editor_sources += files('board.c', 'control.c', 'preset-bar.c')
