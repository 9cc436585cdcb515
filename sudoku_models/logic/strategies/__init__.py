"""The strategies, one module a family. `registry.ladder` imports them all."""
