engine_sources += files('entities.c', 'material.c', 'resources.c', 'writer.c')
