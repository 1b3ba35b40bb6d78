"""Lets `python -m bot` stand in for the `wordswipe` command."""

from bot.cli.main import main

main()
