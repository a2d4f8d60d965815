editor_sources += files('overrides-panel.c', 'retarget.c', 'sieve.c', 'wording.c')
