editor_sources += files('journal.c', 'offer.c', 'store.c')
