tool_sources = files()
