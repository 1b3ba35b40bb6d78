"""What `bot.api` and `bot.testing` share: one rule for each argument, and `Words`."""
