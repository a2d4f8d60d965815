editor_sources += files('consent.c', 'crashes.c', 'modules.c', 'questions.c', 'unit.c')
