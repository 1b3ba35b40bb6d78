"""The games that the mock phone can host, and their referees."""
