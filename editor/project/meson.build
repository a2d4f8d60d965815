editor_sources += files('module-offer.c', 'project-dialog.c', 'project-follower.c')
