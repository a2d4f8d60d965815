editor_sources += files('overrides-panel.c', 'retarget.c')
