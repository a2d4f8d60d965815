editor_sources += files('parameters-panel.c')
