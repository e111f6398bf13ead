"""All that a room keeps, with no sockets and no time: people, seats, matches and standings."""
