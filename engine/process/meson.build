process_sources = files('process.c')
