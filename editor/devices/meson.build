editor_sources += files('learn-banner.c', 'monitor-panel.c')
