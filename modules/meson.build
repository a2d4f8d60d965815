# The modules that come with Diorama. Every library that is built below this folder is loaded.
shipped_modules = []
