editor_sources += files('problems-panel.c')
