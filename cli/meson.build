# The aglar command.
cli_sources = []
