editor_sources += files('asset.c', 'browser.c', 'listing.c', 'previews.c')
