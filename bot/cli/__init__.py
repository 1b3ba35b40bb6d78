"""The `wordswipe` command: one thin module per subcommand."""
