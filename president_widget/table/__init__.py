"""The card table, without a host: `intents` come in, and the `controller` publishes snapshots."""
