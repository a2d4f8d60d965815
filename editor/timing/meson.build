editor_sources += files('timing-panel.c')
