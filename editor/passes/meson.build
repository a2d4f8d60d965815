editor_sources += files('corrections.c', 'passes-panel.c')
