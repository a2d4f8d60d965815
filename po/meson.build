# "./dev generate" makes the template, and merges it into the translations.
i18n.gettext('diorama', preset: 'glib')
