editor_sources += files('log-panel.c')
