editor_sources += files('pictures.c', 'thumbnail.c')
