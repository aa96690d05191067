"""The websocket server: connections, pairing, leases, starting and stopping."""
