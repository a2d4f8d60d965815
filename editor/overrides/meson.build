editor_sources += files('overrides-panel.c', 'sieve.c', 'wording.c')
