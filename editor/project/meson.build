editor_sources += files('module-offer.c', 'project-dialog.c', 'project-follower.c')
editor_sources += gnome.compile_resources('project-resources', 'project.gresource.xml', c_name: 'dio_project')
