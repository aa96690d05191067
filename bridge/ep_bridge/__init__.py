"""The bridge: server, journal and command line."""
