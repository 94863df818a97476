# Stands in for the Pico SDK's platform, which has no shared libraries and yet sets UNIX.
include(Platform/UnixPaths)
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS OFF)
