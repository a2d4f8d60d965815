# "meson compile -C build diorama-pot" makes the template, and "diorama-update-po" merges it.
i18n.gettext('diorama', preset: 'glib')
