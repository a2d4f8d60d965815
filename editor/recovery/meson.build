editor_sources += files('journal.c', 'store.c')
