"""The page that `wordswipe serve` serves."""
