engine_sources += files('learned.c', 'modules.c', 'project.c', 'type-sources.c', 'types-file.c')
