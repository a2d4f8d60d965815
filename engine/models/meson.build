engine_sources += files('entities.c', 'held.c', 'material.c', 'resources.c', 'writer.c')
