"""Rooms: tables on a WebSocket server, with everyone on their own device."""
