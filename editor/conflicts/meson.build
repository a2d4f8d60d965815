editor_sources += files('conflicts-panel.c')
