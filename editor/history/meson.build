editor_sources += files('history-panel.c')
