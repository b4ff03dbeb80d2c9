"""A stand-in for UCAgent, with just what plugins and the pack need of it."""
