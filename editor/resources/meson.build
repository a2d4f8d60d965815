editor_sources += files('resource-panel.c', 'sections.c')
