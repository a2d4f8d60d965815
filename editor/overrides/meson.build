editor_sources += files('applying.c', 'overrides-panel.c', 'sieve.c', 'wording.c')
